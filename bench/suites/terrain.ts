import { plainAStar } from "../contenders/hand-written";
import { APPROXIMATE, ourApproximate, ourExactOnTerrain, ourPrepare } from "../contenders/our-paths";
import { easystar, ngraphNba } from "../contenders/paths";
import { overRelease } from "../harness/targets";
import { type Contender, type Mode, type Scene, type Suite, type Target, TS, WASM } from "../harness/types";
import { afterOtherTrips, EIGHT_WAY, randomTrips, solved, withBlocked, withToggledWalls } from "../scenes/grid-queries";
import type { GridMap } from "../scenes/maps";
import type { PathQueries, Trip } from "../scenes/path-oracle";
import { terrainMaps, tripsOfEveryLength } from "../scenes/terrain";
import { joined, type Part } from "./parts";
import { EARLIER_TRIPS, QUERIES_PER_MAP } from "./sizes";

/** Even the toy maps are large enough for `approximate` to act. */
const SIDE = { full: 512, quick: 256, toy: 112 };

type Maps = [name: string, make: () => GridMap][];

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

function trips(
  mode: Mode,
  change = (_: GridMap, plain: Trip[]) => plain,
  diagonals: PathQueries["diagonals"] = EIGHT_WAY,
) {
  return (map: GridMap): PathQueries => {
    const changed = change(map, randomTrips(map, QUERIES_PER_MAP[mode]));
    return afterOtherTrips(solved(map, diagonals, changed), EARLIER_TRIPS[mode]);
  };
}

function plain(scenes: Scene[]): Part {
  const headline = { scenes, rivals: [plainAStar], rival: "a hand-written A*" };
  return {
    scenes,
    headlines: [
      { ...headline, work: "A new path on terrain, the cheapest" },
      { ...headline, work: "The same, approximate", variant: APPROXIMATE },
    ],
    targets: [
      overRelease("An exact path", scenes, { atLeast: 3, aim: 8 }),
      ...[TS, WASM + APPROXIMATE, TS + APPROXIMATE].map((ours) => overRelease("A path", scenes, { ours, aim: 1.5 })),
    ],
  };
}

function fourWay(mode: Mode, maps: Maps): Part {
  const scenes = scenesOf(maps, "4-way paths on terrain", trips(mode, undefined, "never"), ourExactOnTerrain);
  return { scenes, targets: [overRelease("An exact 4-way path", scenes, { atLeast: 2, aim: 8 })] };
}

function disturbed(mode: Mode, maps: Maps, group: string, change: Parameters<typeof trips>[1]): Part {
  return { scenes: scenesOf(maps, group, trips(mode, change), [ourApproximate[0]]) };
}

function quality(mode: Mode, maps: Maps): Part {
  const build = (map: GridMap) => tripsOfEveryLength(map, mode === "full" ? 5 : 2, mode === "toy" ? 10 : 60);
  const scenes = scenesOf(maps, "Trips of every length", build, [ourApproximate[0]]).map((scene) => ({
    ...scene,
    isShown: true,
  }));
  const target = (measure: "mean" | "worst", atMost: number): Target => ({
    label: `Approximate paths are dearer by, ${measure}`,
    figure(results) {
      const shares = scenes.map(({ name }) => results[name]?.[WASM + APPROXIMATE]?.excess?.[measure] ?? Number.NaN);
      return 100 * (measure === "worst" ? Math.max(...shares) : shares.reduce((a, b) => a + b) / shares.length);
    },
    unit: "%",
    atMost,
  });
  return { scenes, targets: [target("mean", 2.5), target("worst", 15)] };
}

function preparing(maps: Maps): Part {
  const oneTrip = (map: GridMap) => solved(map, EIGHT_WAY, randomTrips(map, 1));
  const scenes = scenesOf(maps, "Preparing", oneTrip, ourPrepare).map((scene) => ({
    ...scene,
    unit: "call",
    measuresMemory: true,
    isShown: true,
  }));
  return { scenes };
}

/** The libraries take seconds to load a map, so they run on the hills alone, with few trips. */
function besideLibraries(mode: Mode, hills: Maps): Part {
  const rivals = [easystar, ngraphNba];
  const few = trips(mode, (_, all) => all.slice(0, 6));
  return { scenes: scenesOf(hills, "A few paths on the hills", few, [ourExactOnTerrain[0], ...rivals]) };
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
      fourWay(mode, maps),
      disturbed(mode, maps, "An edit before each", withToggledWalls),
      disturbed(mode, maps, "40 blocked", (map, plainTrips) => withBlocked(map, plainTrips, 40)),
      quality(mode, maps),
      preparing(maps),
      besideLibraries(mode, all.slice(-1)),
    ],
    "512×512 maps with trees, shallows and water, with and without roads, and generated hills. For `approximate` the grid is prepared; the rivals search exactly.",
  );
}
