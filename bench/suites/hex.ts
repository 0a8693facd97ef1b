import { honeycomb, ourHexes, plainHexAStar, rotHexes } from "../contenders/hexes";
import { faster } from "../harness/targets";
import { type Mode, type Scene, type Suite, TS } from "../harness/types";
import { countryside, hexTrips } from "../scenes/hexes";

export function hexSuite(mode: Mode): Suite {
  const { side, trips } = {
    full: { side: 256, trips: 16 },
    quick: { side: 128, trips: 8 },
    toy: { side: 16, trips: 4 },
  }[mode];
  const scene = (ground: string, cost?: (height: number, chance: number) => number): Scene => ({
    name: `${side} × ${side} hexagons, ${ground}`,
    group: cost && `${side} × ${side} hexagons, three kinds of costs`,
    unit: "query",
    build: () => hexTrips(countryside(side, cost), trips),
    isNew: true,
    contenders: [ourHexes, rotHexes, honeycomb, plainHexAStar],
  });
  const withCosts = [
    scene("patches that cost 1 to 4", (height) => Math.floor(1 + 4 * height)),
    scene("cells that cost 1 to 4 at random", (_, chance) => Math.floor(1 + 4 * chance)),
    scene("slopes of any cost from 1 to 5", (height) => 1 + 4 * height),
  ];
  const work = "A path on hexagons with costs";
  return {
    title: "Hexagons",
    note: "rot.js has no costs. Where they differ it only goes round the walls, which is less work, and its paths are dearer.",
    scenes: [...withCosts, scene("walls alone")],
    targets: [
      faster(`${work}: over the fastest package`, withCosts, [rotHexes, honeycomb], { ours: TS, atLeast: 10, aim: 30 }),
      faster(`${work}: over a hand-written A*`, withCosts, [plainHexAStar], { ours: TS, atLeast: 1, aim: 1.5 }),
    ],
  };
}
