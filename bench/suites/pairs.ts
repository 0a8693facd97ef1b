import { boxIntersect, flatbush, ourLoad, ourRefusal, ourUpdate, rbush } from "../contenders/pairs";
import { uniformGrid } from "../contenders/uniform-grid";
import { addedBytes, faster, medianMs, noDearer } from "../harness/targets";
import {
  type Contender,
  type Mode,
  type Scene,
  type Suite,
  type Target,
  TS,
  WASM,
  withRelease,
} from "../harness/types";
import { nativeUniformGrid } from "../native/contenders";
import { type BoxFrames, freshFrames, HARD_LAYOUTS, movingFrames, readFrames, scattered } from "../scenes/boxes";
import { whole } from "../support/format";
import { joined, type Part } from "./parts";
import { itemsFor, realFile } from "./sizes";

const fastIndexes = [flatbush, boxIntersect];
const indexes = [...fastIndexes, rbush];
const grids = [uniformGrid, nativeUniformGrid];

function loads(name: string, build: () => BoxFrames, rivals: Contender<BoxFrames>[]): Scene {
  return { name: `Load and pairs, ${name}`, unit: "frame", build, contenders: [...withRelease(ourLoad), ...rivals] };
}

function scatter(count: number, rivals: Contender<BoxFrames>[]): Scene {
  return loads(`${whole(count)} scattered`, () => freshFrames(count, scattered), rivals);
}

function usual(mode: Mode, scatters: Scene[]): Part {
  const real = ["manaworld-tiles", "monaco-mixed"].flatMap((name) => {
    const file = realFile(mode, "rects", `${name}.json`);
    return file ? [loads(name, () => readFrames(file), indexes)] : [];
  });
  const scenes = [...scatters, ...real];
  const best = { scenes, rivals: fastIndexes };
  const overBest = "over the best of flatbush and box-intersect";
  const overGrid = { scenes: scatters, ours: WASM, rivals: [uniformGrid], atLeast: 1.5 };
  const headline = { work: "Load 10,000 boxes and find all pairs", scenes: [scatters[1]] };
  return {
    scenes,
    headlines: [
      { ...headline, rivals: [uniformGrid], rival: "a hand-written uniform grid" },
      { ...headline, work: "The same", rivals: indexes, rival: "flatbush, box-intersect or rbush" },
    ],
    targets: [
      faster(`wasm ${overBest}, ${scatters.length} scatters and ${real.length} real sets`, {
        ...best,
        ours: WASM,
        atLeast: 10,
      }),
      faster("The same, on 10,000 scattered", { ...best, scenes: [scatters[1]], ours: WASM, atLeast: 8 }),
      faster(`TypeScript ${overBest}`, { ...best, ours: TS, atLeast: 2.5 }),
      faster("wasm over a typed-array uniform grid, scatters", overGrid),
    ],
  };
}

function hard(mode: Mode): Part[] {
  const count = { full: 10_000, quick: 5000, toy: 500 }[mode];
  return Object.entries(HARD_LAYOUTS).map(([name, layout]) => {
    const scene = loads(`${whole(count)}, ${name}`, () => freshFrames(count, layout, 4), indexes);
    const scenes = [{ ...scene, group: `Load and pairs, ${whole(count)} in six hard layouts` }];
    const terms = { scenes, ours: WASM, rivals: indexes, atLeast: 2 };
    return { scenes, targets: [faster(`wasm over the best peer, ${name}`, terms)] };
  });
}

/** box-intersect and rbush, which are behind flatbush at 100,000, would take too long here. */
function million(mode: Mode, base: Scene): Part {
  const count = itemsFor(mode, 1_000_000);
  const scene = scatter(count, [flatbush, ...grids]);
  const moving: Scene = {
    name: `updateAll and pairs, ${whole(count)} moving`,
    unit: "frame",
    build: () => movingFrames(count),
    contenders: [...withRelease(ourUpdate), ...grids],
  };
  const memory: Scene = {
    name: `Memory: load and pairs, ${whole(count)} scattered`,
    unit: "run",
    build: () => freshFrames(count, scattered, 1),
    contenders: withRelease(ourLoad),
    measuresMemory: true,
  };
  const bytesPerBox = ({ name }: Contender<never>): Target => ({
    label: `Memory for each box, ${name}`,
    figure: (results) => addedBytes(results, memory, name) / count,
    unit: " bytes",
    bound: { atMost: 200 },
  });
  return {
    scenes: [scene, moving, memory],
    targets: [
      noDearer("wasm's time for 1,000,000 boxes over 100,000", { scene, base, ours: WASM, atMost: 15 }),
      {
        label: "A million moving boxes in a 60 Hz frame, wasm",
        figure: (results) => medianMs(results, moving, WASM),
        unit: " ms",
        bound: { atMost: 16.7 },
        isAim: true,
      },
      ...ourLoad.map(bytesPerBox),
    ],
  };
}

function refusal(mode: Mode): Part {
  // Even the toy count is past the limit on pairs.
  const count = mode === "toy" ? 10_000 : 100_000;
  const scene: Scene = {
    name: `Refusing the pairs of ${whole(count)} coincident boxes`,
    unit: "refusal",
    build: () => ({ count }),
    contenders: withRelease(ourRefusal),
    measuresMemory: true,
  };
  const targets = ourRefusal.flatMap(({ name }): Target[] => [
    {
      label: `Time to refuse, ${name}`,
      figure: (results) => medianMs(results, scene, name) / 1000,
      unit: " s",
      bound: { atMost: 5 },
    },
    {
      label: `Memory to refuse, ${name}`,
      figure: (results) => addedBytes(results, scene, name) / 1e6,
      unit: " MB",
      bound: { atMost: 1000 },
    },
  ]);
  return { scenes: [scene], targets };
}

export function pairsSuite(mode: Mode): Suite {
  const counts = mode === "quick" ? [1000, 10_000] : [1000, 10_000, 100_000];
  const scatters = counts.map((count) => scatter(itemsFor(mode, count), [...indexes, ...grids]));
  const large = mode === "quick" ? [] : [million(mode, scatters[2])];
  return joined("Collision: all pairs", [usual(mode, scatters), ...hard(mode), ...large, refusal(mode)]);
}
