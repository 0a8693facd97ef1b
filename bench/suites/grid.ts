import { ourFlowField } from "../contenders/flow-fields";
import { ourGame } from "../contenders/game";
import { plainAStar, plainDijkstra } from "../contenders/hand-written";
import { ourGridAndSearch, oursWithRelease } from "../contenders/our-paths";
import { ourFieldOfView, rotFieldsOfView } from "../contenders/sight";
import { addedBytes, faster, noDearer, overRelease, worst } from "../harness/targets";
import {
  type Contender,
  type Mode,
  RELEASE,
  type Scene,
  type Suite,
  type Target,
  WASM,
  withRelease,
} from "../harness/types";
import { flowQueries } from "../scenes/flow-queries";
import { game } from "../scenes/game";
import {
  afterOtherTrips,
  EIGHT_WAY,
  floodQuery,
  halfAsHistory,
  randomTrips,
  sealedGoalQueries,
  shortQueries,
  solved,
  withToggledWalls,
} from "../scenes/grid-queries";
import { MAP_KINDS } from "../scenes/maps";
import type { PathQueries } from "../scenes/path-oracle";
import { viewpoints } from "../scenes/sight";
import { hills } from "../scenes/terrain";
import { whole } from "../support/format";
import { joined, type Part } from "./parts";
import { EARLIER_TRIPS, itemsFor, MAP_SIDE, QUERIES_PER_MAP } from "./sizes";

const HUGE_SIDE = { full: 2048, quick: 1024, toy: 128 };

const square = (side: number) => `${side}×${side}`;

function searches(name: string, build: () => PathQueries, rivals: Contender<PathQueries>[] = []): Scene {
  return { name, unit: "query", build, contenders: [...oursWithRelease, ...rivals] };
}

function wholeGame(mode: Mode): Part {
  const [side, units, frames] = mode === "toy" ? [112, 12, 30] : [256, 300, mode === "full" ? 200 : 50];
  const scene: Scene = {
    name: `A game: ${units} units of three kinds replan as walls go up, ${square(side)}`,
    unit: "frame",
    build: () => game(side, units, frames),
    contenders: ourGame,
  };
  return { scenes: [scene], targets: [] };
}

function fieldOfView(mode: Mode, radius: number): Part {
  const group = `Field of view, radius ${radius}`;
  const kinds = mode === "full" ? (["battlefield", "rooms", "noise"] as const) : (["city"] as const);
  const scenes = kinds.map(
    (kind): Scene => ({
      name: `${group}, ${kind}`,
      group,
      unit: "call",
      build: () => viewpoints(MAP_KINDS[kind](MAP_SIDE[mode] / 2), radius, mode === "toy" ? 10 : 200),
      contenders: [...ourFieldOfView, ...rotFieldsOfView],
    }),
  );
  const terms = { scenes, ours: WASM, rivals: rotFieldsOfView, atLeast: 1 };
  return { scenes, targets: [faster(`${group}: over the best of rot.js, on the worst map`, terms, worst)] };
}

function unreachable(mode: Mode): Part {
  const side = MAP_SIDE[mode];
  const build = () => sealedGoalQueries(side, QUERIES_PER_MAP[mode]);
  const scenes = [searches(`An unreachable goal, ${square(side)}`, build, [plainAStar])];
  return { scenes, targets: [overRelease("Unreachable", scenes, 1)] };
}

function edits(mode: Mode): Part {
  const side = MAP_SIDE[mode];
  const inCity = (change: typeof withToggledWalls) => () => {
    const map = MAP_KINDS.city(side);
    const trips = change(map, randomTrips(map, 2 * QUERIES_PER_MAP[mode]));
    return afterOtherTrips(solved(map, EIGHT_WAY, trips), EARLIER_TRIPS[mode]);
  };
  const base = searches(
    `Search alone, ${square(side)}`,
    inCity((_, trips) => trips),
  );
  const scene = searches(`Toggle a wall, then search, ${square(side)}`, inCity(withToggledWalls));
  const label = "Toggle and search: wasm's time over the search alone";
  return { scenes: [base, scene], targets: [noDearer(label, { scene, base, ours: WASM, atMost: 2 })] };
}

function shortPaths(mode: Mode): Part {
  const [base, scene] = [64, HUGE_SIDE[mode]].map((side): Scene => {
    const build = () => halfAsHistory(shortQueries(side, 0.1, mode === "toy" ? 16 : 4000));
    return { ...searches(`Ten steps, ${square(side)}`, build), patience: 2 };
  });
  const label = `Ten steps: wasm's time on ${square(HUGE_SIDE[mode])} over 64×64`;
  return { scenes: [base, scene], targets: [noDearer(label, { scene, base, ours: WASM, atMost: 2 })] };
}

function flowField(mode: Mode, kind: string, makeMap: typeof hills, overLastRelease: number): Part {
  const [side, units] = [MAP_SIDE[mode], itemsFor(mode, 1000)];
  const scene: Scene = {
    name: `Flow field read by ${whole(units)} units, ${kind} ${square(side)}`,
    unit: "field",
    build: () => flowQueries(makeMap(side), units, 4),
    contenders: [...withRelease(ourFlowField), plainDijkstra],
  };
  const terms = { scenes: [scene], ours: WASM, rivals: [plainDijkstra], atLeast: 3 };
  const targets = [
    faster(`Flow field, ${kind}: wasm over a hand-written Dijkstra`, terms),
    overRelease(`Flow field, ${kind}`, [scene], overLastRelease),
  ];
  return { scenes: [scene], targets };
}

function memory(mode: Mode): Part {
  const side = HUGE_SIDE[mode];
  const scene: Scene = {
    name: `Memory: make a grid and flood it with A*, ${square(side)}`,
    unit: "run",
    build: () => floodQuery(side),
    contenders: withRelease(ourGridAndSearch),
    measuresMemory: true,
  };
  const targets = scene.contenders.map(
    ({ name }): Target => ({
      label: `Memory for each cell, ${name}`,
      figure: (results) => addedBytes(results, scene, name) / side ** 2,
      unit: " bytes",
      bound: { atMost: 32 },
    }),
  );
  const overLastRelease: Target = {
    label: "Memory of a plain grid: wasm's over the release's",
    figure: (results) => addedBytes(results, scene, WASM) / addedBytes(results, scene, RELEASE),
    unit: "×",
    bound: { atMost: 1 },
  };
  return { scenes: [scene], targets: [...targets, overLastRelease] };
}

export function gridSuite(mode: Mode): Suite {
  return joined("Grids in a running game", [
    wholeGame(mode),
    fieldOfView(mode, 8),
    fieldOfView(mode, 30),
    unreachable(mode),
    edits(mode),
    shortPaths(mode),
    flowField(mode, "city", MAP_KINDS.city, 1.5),
    flowField(mode, "terrain", hills, 1),
    memory(mode),
  ]);
}
