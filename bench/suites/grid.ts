import { ourFlowField, plainDijkstra } from "../contenders/flow-fields";
import {
  easystar,
  ngraphAStar,
  ngraphNba,
  ourDefault,
  ourGridAndSearch,
  pathFindingAStar,
  pathFindingJumps,
} from "../contenders/paths";
import { addedBytes, faster, noDearer } from "../harness/targets";
import { type Contender, type Mode, type Scene, type Suite, type Target, WASM } from "../harness/types";
import { flowQueries } from "../scenes/flow-queries";
import {
  EIGHT_WAY,
  floodQuery,
  generatedQueries,
  randomTrips,
  sealedGoalQueries,
  shortQueries,
  solved,
  withToggledWalls,
} from "../scenes/grid-queries";
import { MAP_KINDS } from "../scenes/maps";
import type { PathQueries } from "../scenes/path-oracle";
import { hills } from "../scenes/terrain";
import { whole } from "../support/format";
import { joined, type Part } from "./parts";
import { itemsFor, MAP_SIDE, QUERIES_PER_MAP } from "./sizes";

const HUGE_SIDE = { full: 4096, quick: 2048, toy: 128 };

const square = (side: number) => `${side}×${side}`;

function searches(name: string, build: () => PathQueries, rivals: Contender<PathQueries>[] = []): Scene {
  return { name, unit: "query", build, contenders: [...ourDefault, ...rivals] };
}

function weighted(mode: Mode): Part {
  const side = MAP_SIDE[mode];
  const rivals = [easystar, ngraphAStar, ngraphNba];
  const build = () => generatedQueries(hills(side), "noCornerCutting", Math.min(8, QUERIES_PER_MAP[mode]));
  const scenes = [searches(`Terrain with costs 1 to 9, ${square(side)}`, build, rivals)];
  const label = "Terrain: wasm over the best of easystarjs and ngraph.path";
  return { scenes, targets: [faster(label, { scenes, ours: WASM, rivals, atLeast: 10 })] };
}

function unreachable(mode: Mode): Part {
  const side = MAP_SIDE[mode];
  const rivals = [pathFindingAStar, pathFindingJumps];
  const scenes = [searches(`An unreachable goal, ${square(side)}`, () => sealedGoalQueries(side, 4), rivals)];
  const label = "Unreachable: wasm over the best of PathFinding.js";
  return { scenes, targets: [faster(label, { scenes, ours: WASM, rivals, atLeast: 1000 })] };
}

function edits(mode: Mode): Part {
  const side = MAP_SIDE[mode];
  const build = () => generatedQueries(MAP_KINDS.city(side), "noCornerCutting", QUERIES_PER_MAP[mode]);
  const base = searches(`Search alone, ${square(side)}`, build);
  const scene = searches(`Toggle a wall, then search, ${square(side)}`, () => {
    const map = MAP_KINDS.city(side);
    return solved(map, EIGHT_WAY, withToggledWalls(map, randomTrips(map, QUERIES_PER_MAP[mode])));
  });
  const label = "Toggle and search: wasm's time over the search alone";
  return { scenes: [base, scene], targets: [noDearer(label, { scene, base, ours: WASM, atMost: 2 })] };
}

function shortPaths(mode: Mode, ground: string, wallShare: number): Part {
  const [base, scene] = [64, HUGE_SIDE[mode]].map((side) =>
    searches(`Ten steps, ${ground}, ${square(side)}`, () => shortQueries(side, wallShare)),
  );
  const label = `Ten steps, ${ground}: wasm's time on ${square(HUGE_SIDE[mode])} over 64×64`;
  return { scenes: [base, scene], targets: [noDearer(label, { scene, base, ours: WASM, atMost: 2 })] };
}

function flowField(mode: Mode, kind: string, makeMap: typeof hills): Part {
  const [side, units] = [MAP_SIDE[mode], itemsFor(mode, 1000)];
  const scene: Scene = {
    name: `Flow field read by ${whole(units)} units, ${kind} ${square(side)}`,
    unit: "field",
    build: () => flowQueries(makeMap(side), units, 4),
    contenders: [...ourFlowField, plainDijkstra],
  };
  const terms = { scenes: [scene], ours: WASM, rivals: [plainDijkstra], atLeast: 3 };
  return { scenes: [scene], targets: [faster(`Flow field, ${kind}: wasm over Dijkstra on flatqueue`, terms)] };
}

function memory(mode: Mode): Part {
  const side = HUGE_SIDE[mode];
  const scene: Scene = {
    name: `Memory: make a grid and flood it with A*, ${square(side)}`,
    unit: "run",
    build: () => floodQuery(side),
    contenders: ourGridAndSearch,
    measuresMemory: true,
  };
  const targets = ourGridAndSearch.map(
    ({ name }): Target => ({
      label: `Memory for each cell, ${name}`,
      figure: (results) => addedBytes(results, scene, name) / side ** 2,
      unit: " bytes",
      bound: { atMost: 32 },
    }),
  );
  return { scenes: [scene], targets };
}

export function gridSuite(mode: Mode): Suite {
  return joined("Grids in a running game", [
    weighted(mode),
    unreachable(mode),
    edits(mode),
    shortPaths(mode, "open ground", 0),
    shortPaths(mode, "one wall in ten", 0.1),
    flowField(mode, "city", MAP_KINDS.city),
    flowField(mode, "terrain", hills),
    memory(mode),
  ]);
}
