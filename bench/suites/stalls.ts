import { ourClone, ourEditUnderSearch, ourReveal, ourShortTrips } from "../contenders/stalls";
import { overRelease, worst } from "../harness/targets";
import type { Mode, Scene, Suite } from "../harness/types";
import { MAP_KINDS } from "../scenes/maps";
import { countryside, shortTrips, WATER, withLakes } from "../scenes/short-trips";
import { viewpoints } from "../scenes/sight";
import { joined, type Part } from "./parts";
import { MAP_SIDE } from "./sizes";

const GROUNDS = [false, true];

function sideFor(mode: Mode, side: number): number {
  return mode === "toy" ? 48 : mode === "quick" ? Math.min(side, 1024) : side;
}

const placeOf = (side: number, hasCosts: boolean) => `${side}×${side} ${hasCosts ? "with costs" : "even"}`;

/** Each of the scenes has to be ten times as fast as on the release. */
function stall(work: string, scenes: Scene[]): Part {
  return { scenes, targets: [overRelease(work, scenes, { atLeast: 10, combine: worst })] };
}

function clones(mode: Mode): Part {
  const sides = mode === "full" ? [2048, 4096] : [sideFor(mode, 2048)];
  const sceneOf = (side: number, hasCosts: boolean): Scene => ({
    name: `Clone a grid, ${placeOf(side, hasCosts)}`,
    unit: "call",
    build: () => countryside(side, hasCosts),
    contenders: ourClone,
    isShown: hasCosts && side === sides[0],
  });
  return stall("A clone", [sceneOf(sides[0], false), ...sides.map((side) => sceneOf(side, true))]);
}

function firstPaths(mode: Mode): Part {
  const side = sideFor(mode, 2048);
  const sceneOf = (hasCosts: boolean): Scene => ({
    name: `A large unit's first ten steps, ${placeOf(side, hasCosts)}`,
    unit: "query",
    build: () => shortTrips(countryside(side, hasCosts), [{ unitSize: 2 }]),
    contenders: ourShortTrips(true),
  });
  return stall("A large unit's first path", GROUNDS.map(sceneOf));
}

function editUnderSearch(mode: Mode): Part {
  const side = sideFor(mode, 2048);
  const scene: Scene = {
    name: `An edit and the next step of a sliced search, ${placeOf(side, true)}`,
    unit: "edit",
    build: () => shortTrips(countryside(side, true), [{}, {}, {}, {}]),
    contenders: ourEditUnderSearch,
    isShown: true,
  };
  return stall("An edit under a sliced search", [scene]);
}

function tablesInTurn(mode: Mode, count: number, fullSide: number): Part {
  const side = sideFor(mode, fullSide);
  const units = Array.from({ length: count }, (_, index) => ({ terrainCosts: { [WATER]: 2 + index / 8 } }));
  const sceneOf = (hasCosts: boolean): Scene => ({
    name: `Ten steps with ${count} cost tables in turn, ${placeOf(side, hasCosts)}`,
    unit: "query",
    build: () => shortTrips(withLakes(countryside(side, hasCosts)), units),
    contenders: ourShortTrips(false),
  });
  return stall(`${count} cost tables in turn`, GROUNDS.map(sceneOf));
}

function fogOfWar(mode: Mode): Part {
  const eyesPerCall = mode === "toy" ? 10 : 250;
  const group = `Reveal what ${eyesPerCall} eyes of radius 12 see`;
  const kinds = mode === "full" ? (["battlefield", "city", "rooms", "noise"] as const) : (["city"] as const);
  const scenes = kinds.map(
    (kind): Scene => ({
      name: `${group}, ${kind}`,
      group,
      unit: "call",
      build: () => ({ ...viewpoints(MAP_KINDS[kind](MAP_SIDE[mode]), 12, 8 * eyesPerCall), eyesPerCall }),
      contenders: ourReveal,
      isShown: true,
    }),
  );
  return { scenes, targets: [overRelease("Reveal, against a loop of fieldOfView", scenes, { atLeast: 4, aim: 10 })] };
}

export function stallsSuite(mode: Mode): Suite {
  return joined(
    "Small jobs on large grids",
    [
      clones(mode),
      firstPaths(mode),
      editUnderSearch(mode),
      tablesInTurn(mode, 11, 2048),
      tablesInTurn(mode, 33, 256),
      // More than the grid keeps views for, on a map of which a short trip touches a good part.
      { scenes: tablesInTurn(mode, 80, 256).scenes },
      fogOfWar(mode),
    ],
    "Calls that could hold up a frame, if their work grew with the map and not with what they touch.",
  );
}
