import { overRelease } from "../harness/targets";
import { type Contender, type Mode, onBothBackends, type Scene, type Suite, trial } from "../harness/types";
import { type LevelFile, type LevelFormat, levelFile } from "../scenes/level-files";

const ours = onBothBackends<LevelFile>(async ({ text, walls }, backend) => {
  const { readTiled } = await import("gamestruct/levels");
  return trial({
    cases: 1,
    run: async () => (await readTiled(text)).toGrid({ solid: "walls", backend }),
    check: (grid) =>
      walls.every((wall, cell) => grid.isWall(cell % grid.width, Math.floor(cell / grid.width)) === wall > 0),
  });
});

const parsing: Contender<LevelFile> = {
  name: "JSON.parse alone",
  role: "baseline",
  start: async ({ text, walls }) =>
    trial({ cases: 1, run: () => JSON.parse(text), check: ({ width, height }) => width * height === walls.length }),
};

export function levelsSuite(mode: Mode): Suite {
  const largeSide = { full: 1024, quick: 256, toy: 32 }[mode];
  const scene = (side: number, format: LevelFormat, measuresMemory = false): Scene => ({
    name: `${measuresMemory ? "Memory: load" : "Load"} ${side}×${side}, ${format}`,
    unit: "level",
    build: () => levelFile(side, format),
    contenders: format === "JSON" ? [...ours, parsing] : ours,
    measuresMemory,
    isShown: side === largeSide && format === "JSON",
  });
  const [small, large, smallMemory, largeMemory] = [false, true].flatMap((measuresMemory) =>
    [largeSide / 2, largeSide].map((side) => scene(side, "JSON", measuresMemory)),
  );
  const formats = [large, scene(largeSide, "XML with CSV"), scene(largeSide, "XML with zlib")];
  return {
    title: "Level files",
    note: "A Tiled map of four layers of random tiles, from its text to a grid.",
    scenes: [small, ...formats, smallMemory, largeMemory],
    targets: formats.map((each) => overRelease(each.name, [each], { aim: 2 })),
  };
}
