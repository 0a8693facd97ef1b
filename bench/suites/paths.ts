import {
  A_STAR,
  easystar,
  fastAstar,
  l1PathFinder,
  ngraphAStar,
  ourAStar,
  ourDefault,
  ourUncached,
  pathFindingAStar,
  pathFindingJumps,
} from "../contenders/paths";
import { faster, worst } from "../harness/targets";
import { type Contender, type Mode, type Scene, type Suite, TS, WASM } from "../harness/types";
import { nativeAStar } from "../native/contenders";
import { generatedQueries, publishedQueries } from "../scenes/grid-queries";
import { MAP_KINDS, REAL_MAPS } from "../scenes/maps";
import type { Diagonals, PathQueries } from "../scenes/path-oracle";
import { MAP_SIDE, QUERIES_PER_MAP, realFile } from "./sizes";

/** Which of the six kinds of map a mode runs. */
const KEPT_MAPS = { full: [0, 1, 2, 3, 4, 5], quick: [0, 3], toy: [2] };

const pathFindingJs = [pathFindingAStar, pathFindingJumps];

/**
 * The targets are `judged` on the real maps where we have them. To save time, the generated ones then shrink, and are
 * run by the `core` contenders alone.
 */
function mapScenes(mode: Mode, diagonals: Diagonals, core: Contender<PathQueries>[], others: Contender<PathQueries>[]) {
  const count = QUERIES_PER_MAP[mode];
  const scene = (name: string, isJudged: boolean, build: () => PathQueries): Scene => ({
    name: `${diagonals === "never" ? 4 : 8}-way, ${name}`,
    unit: "query",
    build,
    contenders: isJudged ? [...core, ...others] : core,
  });
  const isKept = (_: unknown, index: number) => KEPT_MAPS[mode].includes(index);

  const real = REAL_MAPS.filter(isKept).flatMap((name) => {
    const file = realFile(mode, "movingai", `${name}.map`);
    return file ? [scene(name, true, () => publishedQueries(file, diagonals, count))] : [];
  });
  const hasReal = real.length > 0;
  const side = hasReal ? MAP_SIDE[mode] / 2 : MAP_SIDE[mode];
  const generated = Object.entries(MAP_KINDS)
    .filter(isKept)
    .map(([kind, make]) =>
      scene(`generated ${kind} ${side}×${side}`, !hasReal, () =>
        generatedQueries(make(side), diagonals, hasReal ? count / 2 : count),
      ),
    );

  const judged = hasReal ? real : generated;
  const maps = `${judged.length} ${hasReal ? "real" : "generated"} maps`;
  return { scenes: hasReal && mode === "quick" ? real : [...real, ...generated], judged, maps };
}

export function pathsSuite(mode: Mode): Suite {
  const rivals = [...pathFindingJs, ngraphAStar];
  const core = [...ourDefault, ourUncached, ...ourAStar, ...pathFindingJs];
  const others = [ngraphAStar, easystar, fastAstar, nativeAStar];
  const { scenes, judged, maps } = mapScenes(mode, "noCornerCutting", core, others);
  const best = { scenes: judged, rivals };
  const aStar = { scenes: judged, rivals: [pathFindingAStar] };
  const overBest = "over the best of PathFinding.js and ngraph.path";
  return {
    title: "Pathfinding, 8-way",
    scenes,
    targets: [
      faster(`wasm ${overBest}, ${maps}`, { ...best, ours: WASM, atLeast: 100 }),
      faster("The same, as an aim", { ...best, ours: WASM, atLeast: 1000, isAim: true }),
      faster("The same, on the worst map", { ...best, ours: WASM, atLeast: 15 }, worst),
      faster(`TypeScript ${overBest}`, { ...best, ours: TS, atLeast: 25 }),
      faster("wasm over the best of PathFinding.js", {
        scenes: judged,
        rivals: pathFindingJs,
        ours: WASM,
        atLeast: 50,
      }),
      faster("wasm A* over PathFinding.js A*", { ...aStar, ours: WASM + A_STAR, atLeast: 15 }),
      faster("TypeScript A* over PathFinding.js A*", { ...aStar, ours: TS + A_STAR, atLeast: 6 }),
    ],
  };
}

export function fourWaySuite(mode: Mode): Suite {
  const { scenes, judged, maps } = mapScenes(
    mode,
    "never",
    [...ourDefault, ourUncached, ...pathFindingJs],
    [l1PathFinder],
  );
  const terms = { scenes: judged, ours: WASM, rivals: pathFindingJs, atLeast: 30 };
  return {
    title: "Pathfinding, 4-way",
    scenes,
    targets: [faster(`wasm over the best of PathFinding.js, ${maps}`, terms)],
  };
}
