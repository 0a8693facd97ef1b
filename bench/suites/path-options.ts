import { ourDefault, ourSliced, SLICED } from "../contenders/our-paths";
import { geometricMean, medianMs, noDearer } from "../harness/targets";
import { type Mode, type Scene, type Suite, type Target, WASM, withRelease } from "../harness/types";
import { afterOtherTrips, EIGHT_WAY } from "../scenes/grid-queries";
import { atManyPlaces, NEAR_FAILURES, SEALED_GOAL } from "../scenes/near-failures";
import { farOffLink, tablesInTurn, VARIATIONS, type Variation, varied } from "../scenes/path-options";
import type { PathQueries } from "../scenes/path-oracle";
import { joined, type Part } from "./parts";
import { type BenchmarkMap, benchmarkMaps } from "./paths";
import { EARLIER_TRIPS } from "./sizes";

/** The game, city and room maps. */
const KEPT_MAPS = { full: [0, 1, 2, 3], quick: [0], toy: [2] };
const QUERY_COUNT = { full: 32, quick: 8, toy: 4 };
const PLAIN = "A plain query";
/** The release lacks the newer options, and is slow with most of the others, so it runs only these. */
const WITH_RELEASE = [PLAIN, "With ten mud cells"];

const onWasm = ourDefault.slice(0, 1);

function onMap(mode: Mode, map: BenchmarkMap, group: string, build: (plain: PathQueries) => PathQueries): Scene {
  return {
    name: `${group}, ${map.name}`,
    group,
    unit: "query",
    // Twice as many as are needed, since a large unit does not fit the ends of some.
    build: () => afterOtherTrips(build(map.queries(EIGHT_WAY, 2 * QUERY_COUNT[mode])), EARLIER_TRIPS[mode]),
    contenders: WITH_RELEASE.includes(group) ? withRelease(onWasm) : onWasm,
  };
}

function overBase(label: string, scenes: Scene[], bases: Scene[], atMost: number, combine = geometricMean): Target {
  const targets = scenes.map((scene, at) => noDearer(label, { scene, base: bases[at], ours: WASM, atMost }));
  return { ...targets[0], figure: (results) => combine(targets.map(({ figure }) => figure(results))) };
}

function options(mode: Mode): Part[] {
  const maps = benchmarkMaps(mode, KEPT_MAPS[mode]);
  const scenesOf = (group: string, variation: Variation) =>
    maps.map((map) => onMap(mode, map, group, (plain) => varied(plain, variation, QUERY_COUNT[mode])));
  const bases = scenesOf(PLAIN, () => ({}));
  const part = (name: string, variation: Variation, atMost: number): Part => {
    const scenes = scenesOf(`With ${name}`, variation);
    const onWorstMap = overBase("  on the worst map", scenes, bases, atMost, (ratios) => Math.max(...ratios));
    const onAll = overBase(`With ${name}: wasm's time over a plain query`, scenes, bases, atMost);
    return { scenes, targets: [onAll, { ...onWorstMap, isAim: true }] };
  };
  return [
    { scenes: bases, targets: [] },
    ...Object.entries(VARIATIONS).map(([name, variation]) => part(name, variation, 3)),
    part("a far-off link", farOffLink, 2),
  ];
}

function costTables(mode: Mode): Part {
  const [map] = benchmarkMaps(mode, [2]);
  const [base, scene] = [1, 16].map((count) =>
    onMap(mode, map, count === 1 ? "With one cost table" : `With ${count} cost tables in turn`, (plain) =>
      tablesInTurn({ ...plain, queries: plain.queries.slice(0, QUERY_COUNT[mode]) }, count),
    ),
  );
  return { scenes: [base, scene], targets: [overBase("Sixteen cost tables over one", [scene], [base], 1.5)] };
}

function nearFailures(mode: Mode): Part[] {
  const side = mode === "toy" ? 128 : 512;
  const sceneOf = (name: string, group: string, site: typeof SEALED_GOAL): Scene => ({
    name,
    group,
    unit: "query",
    build: () => atManyPlaces(site, side),
    contenders: [...onWasm, ...(site === SEALED_GOAL ? [ourSliced[0]] : [])],
  });
  return Object.entries(NEAR_FAILURES).map(([name, [failing, twin]]) => {
    const scene = sceneOf(`Failing near the goal: ${name}`, "A short trip that fails at its goal", failing);
    const base = sceneOf(`The twin of ${name}`, "A like trip that is easy", twin);
    const targets = [overBase(`Failing at ${name}, over its twin`, [scene], [base], 20)];
    if (twin === SEALED_GOAL) {
      targets.push({
        ...targets[0],
        label: "Failing at a sealed goal by search, over findPath",
        figure: (results) => medianMs(results, base, WASM + SLICED) / medianMs(results, base, WASM),
      });
    }
    return { scenes: [scene, base], targets };
  });
}

export function pathOptionsSuite(mode: Mode): Suite {
  const note = "Exact searches on the game, city and room maps, with one thing added to the same trips at a time.";
  return joined("Pathfinding with options", [...options(mode), costTables(mode), ...nearFailures(mode)], note);
}
