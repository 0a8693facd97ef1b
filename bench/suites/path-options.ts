import { ourDefault, ourSliced } from "../contenders/our-paths";
import type { Mode, Scene, Suite } from "../harness/types";
import { afterOtherTrips, EIGHT_WAY } from "../scenes/grid-queries";
import { atManyPlaces, NEAR_FAILURES, SEALED_GOAL } from "../scenes/near-failures";
import { farOffLink, tablesInTurn, VARIATIONS, type Variation, varied } from "../scenes/path-options";
import type { PathQueries } from "../scenes/path-oracle";
import { type BenchmarkMap, benchmarkMaps } from "./paths";
import { EARLIER_TRIPS } from "./sizes";

/** The game, city and room maps. */
const KEPT_MAPS = { full: [0, 1, 2, 3], quick: [0], toy: [2] };
const QUERY_COUNT = { full: 32, quick: 8, toy: 4 };

const onWasm = ourDefault.slice(0, 1);

function onMap(mode: Mode, map: BenchmarkMap, group: string, build: (plain: PathQueries) => PathQueries): Scene {
  return {
    name: `${group}, ${map.name}`,
    group,
    unit: "query",
    // Twice as many as are needed, since a large unit does not fit the ends of some.
    build: () => afterOtherTrips(build(map.queries(EIGHT_WAY, 2 * QUERY_COUNT[mode])), EARLIER_TRIPS[mode]),
    contenders: onWasm,
  };
}

function options(mode: Mode): Scene[] {
  const maps = benchmarkMaps(mode, KEPT_MAPS[mode]);
  const scenesOf = (group: string, variation: Variation) =>
    maps.map((map) => onMap(mode, map, group, (plain) => varied(plain, variation, QUERY_COUNT[mode])));
  return [
    ...scenesOf("A plain query", () => ({})),
    ...Object.entries(VARIATIONS).flatMap(([name, variation]) => scenesOf(`With ${name}`, variation)),
    ...scenesOf("With a far-off link", farOffLink),
  ];
}

function costTables(mode: Mode): Scene[] {
  const [map] = benchmarkMaps(mode, [2]);
  return [1, 16].map((count) =>
    onMap(mode, map, count === 1 ? "With one cost table" : `With ${count} cost tables in turn`, (plain) =>
      tablesInTurn({ ...plain, queries: plain.queries.slice(0, QUERY_COUNT[mode]) }, count),
    ),
  );
}

function nearFailures(mode: Mode): Scene[] {
  const side = mode === "toy" ? 128 : 512;
  const sceneOf = (name: string, group: string, site: typeof SEALED_GOAL): Scene => ({
    name,
    group,
    unit: "query",
    build: () => atManyPlaces(site, side),
    contenders: [...onWasm, ...(site === SEALED_GOAL ? [ourSliced[0]] : [])],
  });
  return Object.entries(NEAR_FAILURES).flatMap(([name, [failing, twin]]) => [
    sceneOf(`Failing near the goal: ${name}`, "A short trip that fails at its goal", failing),
    sceneOf(`The twin of ${name}`, "A like trip that is easy", twin),
  ]);
}

export function pathOptionsSuite(mode: Mode): Suite {
  return {
    title: "Pathfinding with options",
    note: "Exact searches on the game, city and room maps, with one thing added to the same trips at a time.",
    scenes: [...options(mode), ...costTables(mode), ...nearFailures(mode)],
  };
}
