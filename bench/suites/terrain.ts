import { plainAStar } from "../contenders/hand-written";
import { APPROXIMATE, ourApproximate, ourExactOnTerrain, ourPrepare } from "../contenders/our-paths";
import { easystar, ngraphNba } from "../contenders/paths";
import { faster, geometricMean, medianMs, overRelease } from "../harness/targets";
import { type Contender, type Mode, RELEASE, type Scene, type Suite, type Target, TS, WASM } from "../harness/types";
import { afterOtherTrips, EIGHT_WAY, randomTrips, solved, withBlocked, withToggledWalls } from "../scenes/grid-queries";
import type { GridMap } from "../scenes/maps";
import type { PathQueries, Trip } from "../scenes/path-oracle";
import { terrainMaps, tripsOfEveryLength } from "../scenes/terrain";
import { joined, type Part } from "./parts";
import { EARLIER_TRIPS, QUERIES_PER_MAP } from "./sizes";

/** Even the toy maps are large enough for `approximate` to act. */
const SIDE = { full: 512, quick: 256, toy: 112 };

type Maps = [name: string, make: () => GridMap][];

const [ourExact, , releasedExact] = ourExactOnTerrain;

function scenesOf<Input>(maps: Maps, group: string, build: (map: GridMap) => Input, contenders: Contender<Input>[]) {
  return maps.map(
    ([name, make]): Scene => ({
      name: `${group}, ${name}`,
      group,
      unit: "query",
      build: () => build(make()),
      contenders,
    }),
  );
}

function trips(mode: Mode, change: (map: GridMap, plain: Trip[]) => Trip[] = (_, plain) => plain) {
  return (map: GridMap): PathQueries => {
    const changed = change(map, randomTrips(map, QUERIES_PER_MAP[mode]));
    return afterOtherTrips(solved(map, EIGHT_WAY, changed), EARLIER_TRIPS[mode]);
  };
}

function plain(scenes: Scene[]): Part {
  const fallback = { scenes, ours: TS + APPROXIMATE, rivals: [releasedExact], atLeast: 10 };
  const headline = { scenes, rivals: [plainAStar], rival: "a hand-written A*" };
  return {
    scenes,
    headlines: [
      { ...headline, work: "A new path on terrain, the cheapest" },
      { ...headline, work: "The same, approximate", variant: APPROXIMATE },
    ],
    targets: [
      overRelease("Exact", scenes, 1),
      overRelease("Approximate", scenes, 25, WASM + APPROXIMATE),
      faster("Approximate: TypeScript over the release", fallback),
    ],
  };
}

function disturbed(mode: Mode, maps: Maps, group: string, change: Parameters<typeof trips>[1]): Part {
  const scenes = scenesOf(maps, group, trips(mode, change), [ourApproximate[0], releasedExact]);
  return { scenes, targets: [overRelease(`${group}, approximate`, scenes, 5, WASM + APPROXIMATE)] };
}

function quality(mode: Mode, maps: Maps): Part {
  const build = (map: GridMap) => tripsOfEveryLength(map, mode === "full" ? 5 : 2, mode === "toy" ? 10 : 60);
  const scenes = scenesOf(maps, "Trips of every length", build, [ourApproximate[0]]);
  const target = (measure: "mean" | "worst", atMost: number): Target => ({
    label: `Approximate paths are dearer by, ${measure}`,
    figure(results) {
      const shares = scenes.map(({ name }) => results[name]?.[WASM + APPROXIMATE]?.excess?.[measure] ?? Number.NaN);
      return 100 * (measure === "worst" ? Math.max(...shares) : shares.reduce((a, b) => a + b) / shares.length);
    },
    unit: "%",
    bound: { atMost },
  });
  return { scenes, targets: [target("mean", 2.5), target("worst", 15)] };
}

function preparing(mode: Mode, maps: Maps, searches: Scene[]): Part {
  const oneTrip = (map: GridMap) => solved(map, EIGHT_WAY, randomTrips(map, 1));
  const scenes = scenesOf(maps, "Preparing", oneTrip, ourPrepare).map((scene) => ({
    ...scene,
    unit: "call",
    measuresMemory: true,
  }));
  const inSearches: Target["figure"] = (results) =>
    geometricMean(scenes.map((scene, at) => medianMs(results, scene, WASM) / medianMs(results, searches[at], RELEASE)));
  const bytesPerCell: Target["figure"] = (results) =>
    Math.max(...scenes.map(({ name }) => results[name]?.[WASM]?.keptBytes ?? Number.NaN)) / SIDE[mode] ** 2;
  return {
    scenes,
    targets: [
      { label: "prepare, in the release's exact searches", figure: inSearches, unit: "×", bound: { atMost: 100 } },
      {
        label: "prepare: kept for each cell, on the worst map",
        figure: bytesPerCell,
        unit: " bytes",
        bound: { atMost: 32 },
      },
    ],
  };
}

/** The libraries take seconds to load a map, so they run on the hills alone, with few trips. */
function besideLibraries(mode: Mode, hills: Maps): Part {
  const rivals = [easystar, ngraphNba];
  const few = trips(mode, (_, all) => all.slice(0, 6));
  const scenes = scenesOf(hills, "A few paths on the hills", few, [ourExact, ...rivals]);
  const label = "Exact: wasm over the best of easystarjs and ngraph.path";
  return { scenes, targets: [faster(label, { scenes, ours: WASM, rivals, atLeast: 10 })] };
}

export function terrainSuite(mode: Mode): Suite {
  const all = Object.entries(terrainMaps(SIDE[mode], mode === "full"));
  const maps = mode === "toy" ? all.slice(0, 1) : all;
  const searches = scenesOf(maps, "Paths on terrain", trips(mode), [
    ...ourExactOnTerrain,
    ...ourApproximate,
    plainAStar,
  ]);
  return joined(
    "Pathfinding on terrain",
    [
      plain(searches),
      disturbed(mode, maps, "An edit before each", withToggledWalls),
      disturbed(mode, maps, "40 blocked", (map, plainTrips) => withBlocked(map, plainTrips, 40)),
      quality(mode, maps),
      preparing(mode, maps, searches),
      besideLibraries(mode, all.slice(-1)),
    ],
    "512×512 maps with trees, shallows and water, with and without roads, and generated hills. For `approximate` the grid is prepared; the release and the rivals search exactly.",
  );
}
