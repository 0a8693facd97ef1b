import { ourFlowField, ourSteering } from "../contenders/flow-fields";
import { plainDijkstra } from "../contenders/hand-written";
import { LEVEL, overRelease } from "../harness/targets";
import type { Contender, Mode, Scene } from "../harness/types";
import { type FlowQueries, flowQueries, groupQueries, nearbyQueries } from "../scenes/flow-queries";
import { type GridMap, MAP_KINDS, mapFrom } from "../scenes/maps";
import { hills, terrainMaps } from "../scenes/terrain";
import { whole } from "../support/format";
import type { Part } from "./parts";
import { itemsFor, MAP_SIDE } from "./sizes";

const square = (side: number) => `${side}×${side}`;
const openMap = (side: number) => mapFrom(side, () => false);

function part(
  name: string,
  build: () => FlowQueries,
  contenders: Contender<FlowQueries>[],
  atLeast: number,
  aim?: number,
): Part {
  const scene: Scene = { name, unit: "field", build, contenders, patience: 3 };
  return { scenes: [scene], targets: [overRelease(name, [scene], { atLeast, aim })] };
}

/** One target for the same work on several maps, by the geometric mean. */
function overMaps(
  work: string,
  maps: Record<string, () => GridMap>,
  queries: (map: GridMap) => FlowQueries,
  contenders: Contender<FlowQueries>[],
  atLeast: number,
  aim?: number,
): Part {
  const scenes = Object.entries(maps).map(
    ([name, makeMap]): Scene => ({
      name: `${work}, ${name}`,
      group: work,
      unit: "field",
      build: () => queries(makeMap()),
      contenders,
      patience: 3,
    }),
  );
  return { scenes, targets: [overRelease(work, scenes, { atLeast, aim })] };
}

export function fieldParts(mode: Mode, hugeSide: number): Part[] {
  const side = MAP_SIDE[mode];
  const units = itemsFor(mode, 1000);
  const wholeFields = (kind: string, maps: Record<string, () => GridMap>, atLeast: number) => {
    const work = `Flow field read by ${whole(units)} units, ${kind} ${square(side)}`;
    return overMaps(work, maps, (map) => flowQueries(map, units, 4), [...ourFlowField, plainDijkstra], atLeast, 4);
  };
  const mapsOf = (...kinds: (keyof typeof MAP_KINDS)[]) =>
    Object.fromEntries(kinds.map((kind) => [kind, () => MAP_KINDS[kind](side)]));
  const even = mode === "full" ? mapsOf("dungeon", "battlefield", "city", "rooms", "noise") : mapsOf("city");
  const terrain = mode === "full" ? terrainMaps(side) : { hills: () => hills(side) };
  const group = (map: GridMap) => groupQueries(map, 100, 4);
  const building = ourSteering({
    unitSizes: [1, 2, 3],
    edit: (grid, index) => grid.fill({ x: 4 * index, y: side - 3, width: 3, height: 3 }, Infinity),
  });
  const farLink = ourSteering({ maxCost: 20, arrange: (grid) => grid.addLink({ x: 0, y: 0 }, { x: 5, y: 0 }, 1) });
  return [
    wholeFields("even ground", even, LEVEL),
    wholeFields("a maze", mapsOf("maze"), LEVEL),
    wholeFields("terrain", terrain, 1.5),
    overMaps(`Flow field steers a group of 100 across terrain, ${square(side)}`, terrain, group, ourSteering(), 4, 10),
    part(
      "Flow field steers 3,000 scattered units, 128×128",
      () => flowQueries(openMap(128), 3000, 8),
      ourSteering(),
      5,
      15,
    ),
    overMaps(`Flow fields for three sizes after a building goes up, ${square(side)}`, terrain, group, building, 10),
    part(
      `Flow field with maxCost 20 and a far link, ${square(hugeSide)}`,
      () => nearbyQueries(openMap(hugeSide), 20),
      farLink,
      10,
    ),
  ];
}
