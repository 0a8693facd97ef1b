import type { Point } from "gamestruct";
import { building, finding, loadOurs, navcat, ours, recast } from "../contenders/meshes";
import { addedBytes, faster, timeOf } from "../harness/targets";
import { type Contender, type Mode, type Results, type Scene, type Suite, TS, trial } from "../harness/types";
import { generatedTown, type MeshLevel, readMeshLevel, repeated } from "../scenes/meshes";
import { realFile } from "./sizes";

const PREPARED = " prepared";
const CRATE = 1.5;

/** Each time, the crate is put down half-way along the trip's own path. The answers are those of a mesh built anew. */
const movingCrate: Contender<MeshLevel> = {
  name: TS,
  role: "ours",
  async start(level) {
    const { trips } = level;
    const make = await loadOurs(level);
    const mesh = make();
    const middleOf = (path: Point[]): Point => {
      const [a, b] = path.slice(Math.floor(path.length / 2) - 1);
      return { x: (a.x + b.x - CRATE) / 2, y: (a.y + b.y - CRATE) / 2 };
    };
    const places = trips.map(({ start, goal }) => middleOf(mesh.findPath(start, goal).path));
    const crate = { ...places[places.length - 1], width: CRATE, height: CRATE };
    mesh.insert(crate);
    mesh.prepare();
    const costs: number[] = [];
    return trial({
      cases: trips.length,
      run(index) {
        mesh.update(Object.assign(crate, places[index]));
        return mesh.findPath(trips[index].start, trips[index].goal);
      },
      check({ cost }, index) {
        if (costs[index] === undefined) {
          const anew = make();
          anew.insert({ ...crate, ...places[index] });
          costs[index] = anew.findPath(trips[index].start, trips[index].goal).cost;
        }
        return cost === costs[index];
      },
    });
  },
};

export function navmeshSuite(mode: Mode): Suite {
  const { side, trips } = {
    full: { side: 16, trips: 2000 },
    quick: { side: 8, trips: 100 },
    toy: { side: 2, trips: 10 },
  }[mode];
  const file = realFile(mode, "meshes", "scene_mp_2p_01.mesh");
  const place = file ? "Iron Harvest" : "a generated town";
  const levelWith = (count: number): MeshLevel => (file ? readMeshLevel(file, count) : generatedTown(side, count));
  const scene = (
    work: string,
    unit: string,
    contenders: Contender<MeshLevel>[],
    build = () => levelWith(trips),
  ): Scene => ({
    name: `${work}, ${place}`,
    unit,
    build,
    // A build is a lot of code that runs a few times, so compilers need long to warm to it.
    patience: 3,
    contenders,
    isNew: true,
    isShown: true,
  });

  const paths = scene("A new path", "query", [finding(ours(true), true), finding(recast), finding(navcat)]);
  const libraries = [ours(false), ours(true, PREPARED), recast, navcat];
  const first = scene("From shapes to the first answer", "level", libraries.map(building));
  const edit = scene("Moving a crate and the next answer", "edit", [movingCrate], () => levelWith(Math.min(trips, 50)));
  const [one, ten, oneMemory, tenMemory] = [false, true].flatMap((measuresMemory) =>
    [1, 10].map((copies) => {
      const work = `${measuresMemory ? "Memory: a" : "A"} whole build of ${copies} × the shapes`;
      return {
        ...scene(work, "level", [building(ours(true))], () => repeated(levelWith(1), copies)),
        measuresMemory,
        isShown: measuresMemory && copies === 1,
      };
    }),
  );
  const ratio = (of: typeof addedBytes, a: Scene, b: Scene) => (results: Results) =>
    of(results, a, TS) / of(results, b, TS);
  return {
    title: "Navigation meshes",
    note: "The body has no radius, and new paths are on a prepared mesh. The peers bake cells of 0.2 from ready triangles, and their paths need only arrive.",
    scenes: [paths, first, edit, one, ten, oneMemory, tenMemory],
    targets: [
      faster("A new path over recast-navigation", [paths], [recast], { ours: TS, atLeast: 1, aim: 4 }),
      faster("The first answer over recast-navigation", [first], [recast], { ours: TS, atLeast: 3, aim: 10 }),
      { label: "A moved crate over a whole build", figure: ratio(timeOf, one, edit), unit: "×", atLeast: 20, aim: 100 },
      { label: "Time for ten times the shapes", figure: ratio(timeOf, ten, one), unit: "×", atMost: 15 },
      {
        label: "Memory for ten times the shapes",
        figure: ratio(addedBytes, tenMemory, oneMemory),
        unit: "×",
        atMost: 15,
      },
    ],
  };
}
