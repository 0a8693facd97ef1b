import { plainAStar } from "../contenders/hand-written";
import { ourAStar, ourDefault, ourFirstQueries } from "../contenders/our-paths";
import {
  easystar,
  fastAstar,
  l1PathFinder,
  ngraphAStar,
  pathFindingAStar,
  pathFindingJumps,
} from "../contenders/paths";
import { overRelease } from "../harness/targets";
import { type Contender, type Mode, type Scene, type Suite, type Target, TS, WASM } from "../harness/types";
import { nativeAStar } from "../native/contenders";
import { afterOtherTrips, generatedQueries, publishedQueries } from "../scenes/grid-queries";
import { MAP_KINDS, REAL_MAPS } from "../scenes/maps";
import type { Diagonals, PathQueries } from "../scenes/path-oracle";
import { EARLIER_TRIPS, MAP_SIDE, QUERIES_PER_MAP, realFile } from "./sizes";

/** Which of the six kinds of map a mode runs. */
const KEPT_MAPS = { full: [0, 1, 2, 3, 4, 5], quick: [0, 3], toy: [2] };

export interface BenchmarkMap {
  name: string;
  queries(diagonals: Diagonals, count: number): PathQueries;
}

/** The real maps if we have them, and otherwise generated ones of the same kinds. */
export function benchmarkMaps(mode: Mode, kept = KEPT_MAPS[mode]): BenchmarkMap[] {
  const side = MAP_SIDE[mode];
  return kept.map((index): BenchmarkMap => {
    const name = REAL_MAPS[index];
    const file = realFile(mode, "movingai", `${name}.map`);
    if (file) return { name, queries: (diagonals, count) => publishedQueries(file, diagonals, count) };
    const [kind, make] = Object.entries(MAP_KINDS)[index];
    return {
      name: `generated ${kind} ${side}×${side}`,
      queries: (diagonals, count) => generatedQueries(make(side), diagonals, count),
    };
  });
}

function mapScenes(mode: Mode, diagonals: Diagonals, contenders: Contender<PathQueries>[]): Scene[] {
  const ways = `${diagonals === "never" ? 4 : 8}-way`;
  return benchmarkMaps(mode).map(({ name, queries }, _, maps) => ({
    name: `${ways}, ${name}`,
    group: `${ways} paths on ${maps.length} maps`,
    unit: "query",
    isCore: diagonals !== "never",
    build: () => afterOtherTrips(queries(diagonals, QUERIES_PER_MAP[mode]), EARLIER_TRIPS[mode]),
    contenders: [...contenders],
  }));
}

function plainTargets(scenes: Scene[]): Target[] {
  return [WASM, TS].map((ours) => overRelease("A plain path", scenes, { ours, aim: 1.5 }));
}

export function pathsSuite(mode: Mode): Suite {
  const rivals = [pathFindingAStar, pathFindingJumps];
  const ours = [...ourDefault, ...ourFirstQueries, ...ourAStar];
  const scenes = mapScenes(mode, "noCornerCutting", [...ours, plainAStar, ...rivals, nativeAStar]);
  // One map is enough to show these: the first is always behind PathFinding.js, and the others are often wrong.
  scenes[0].contenders.push(ngraphAStar, easystar, fastAstar);
  return {
    title: "Pathfinding, 8-way",
    note: 'Game, city, room, noise and maze maps with even costs. "First queries" are those of a grid that has answered none, and "A\\*" is `algorithm: "astar"`.',
    scenes,
    headlines: [
      { work: "A new 8-way path, on even ground", scenes, rivals: [plainAStar], rival: "a hand-written A*" },
      { work: "The same", scenes, rivals, rival: "PathFinding.js, by its better method" },
    ],
    targets: plainTargets(scenes),
  };
}

export function fourWaySuite(mode: Mode): Suite {
  const rivals = [l1PathFinder];
  const scenes = mapScenes(mode, "never", [...ourDefault, ...ourFirstQueries, ...rivals]);
  scenes[0].contenders.push(pathFindingAStar, pathFindingJumps);
  return {
    title: "Pathfinding, 4-way",
    note: "The same maps. l1-path-finder must prepare its map again after any edit, which is not timed, and returns only a path's corners.",
    scenes,
    headlines: [{ work: "A new 4-way path, on even ground", scenes, rivals }],
    targets: plainTargets(scenes),
  };
}
