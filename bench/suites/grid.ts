import { ourGame } from "../contenders/game";
import { plainAStar } from "../contenders/hand-written";
import { ourDefault, ourGridAndSearch } from "../contenders/our-paths";
import { ourFieldOfView, rotFieldsOfView } from "../contenders/sight";
import { releasedName } from "../harness/release";
import { addedBytes, overRelease } from "../harness/targets";
import { type Contender, type Mode, type Scene, type Suite, type Target, WASM } from "../harness/types";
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
import { fieldParts } from "./fields";
import { joined, type Part } from "./parts";
import { EARLIER_TRIPS, MAP_SIDE, QUERIES_PER_MAP } from "./sizes";

const HUGE_SIDE = { full: 2048, quick: 1024, toy: 128 };

const square = (side: number) => `${side}×${side}`;

function searches(name: string, build: () => PathQueries, rivals: Contender<PathQueries>[] = []): Scene {
  return { name, unit: "query", build, contenders: [...ourDefault, ...rivals] };
}

function wholeGame(mode: Mode): Part {
  const [side, units, frames] = mode === "toy" ? [112, 12, 30] : [256, 300, mode === "full" ? 200 : 50];
  const scene: Scene = {
    name: `A game: ${units} units of three kinds replan as walls go up, ${square(side)}`,
    unit: "frame",
    build: () => game(side, units, frames),
    contenders: ourGame,
    isShown: true,
  };
  return {
    scenes: [scene],
    targets: [overRelease("The game's worst frame", [scene], { time: "worstMs", atLeast: 3, aim: 8 })],
  };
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
  return { scenes };
}

function unreachable(mode: Mode): Part {
  const side = MAP_SIDE[mode];
  const build = () => sealedGoalQueries(side, QUERIES_PER_MAP[mode]);
  return { scenes: [searches(`An unreachable goal, ${square(side)}`, build, [plainAStar])] };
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
  return { scenes: [base, scene] };
}

function shortPaths(mode: Mode): Part {
  const scenes = [64, HUGE_SIDE[mode]].map((side): Scene => {
    const build = () => halfAsHistory(shortQueries(side, 0.1, mode === "toy" ? 16 : 4000));
    return { ...searches(`Ten steps, ${square(side)}`, build), patience: 2 };
  });
  return { scenes };
}

function memory(mode: Mode): Part {
  const side = HUGE_SIDE[mode];
  const scene: Scene = {
    name: `Memory: make a grid and flood it with A*, ${square(side)}`,
    unit: "run",
    build: () => floodQuery(side),
    contenders: ourGridAndSearch,
    measuresMemory: true,
    isShown: true,
  };
  const target: Target = {
    label: "Memory of an exact search: wasm's over the release's",
    figure: (results) => addedBytes(results, scene, WASM) / addedBytes(results, scene, releasedName(WASM)),
    unit: "×",
    atMost: 1.05,
  };
  return { scenes: [scene], targets: [target] };
}

export function gridSuite(mode: Mode): Suite {
  return joined("Grids in a running game", [
    wholeGame(mode),
    fieldOfView(mode, 8),
    fieldOfView(mode, 30),
    unreachable(mode),
    edits(mode),
    shortPaths(mode),
    ...fieldParts(mode, HUGE_SIDE[mode]),
    memory(mode),
  ]);
}
