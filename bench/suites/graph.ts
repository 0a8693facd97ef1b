import type { Point } from "gamestruct";
import { overRelease } from "../harness/targets";
import { type Contender, type Mode, peer, type Scene, type Suite, TS, trial } from "../harness/types";
import {
  distance,
  generatedRoads,
  type RoadQueries,
  type Roads,
  readRoads,
  roadQueries,
  routeChecker,
} from "../scenes/roads";
import { whole } from "../support/format";
import { realFile } from "./sizes";

const ours: Contender<RoadQueries> = {
  name: TS,
  role: "ours",
  async start(input) {
    const { nodes, edges, trips } = input;
    const graph = new (await import("gamestruct")).Graph<Point>();
    for (const node of nodes) graph.addNode(node);
    for (const [a, b] of edges) graph.addEdge(a, b, distance(nodes[a], nodes[b]));
    const isRight = routeChecker(input);
    return trial({
      cases: trips.length,
      run: (index) => graph.findPath(trips[index].start, trips[index].goal),
      check: ({ path, cost }, index) => isRight(path, index) && Math.abs(cost - trips[index].length) <= cost * 1e-9,
    });
  },
};

const rivals = (["aStar", "nba"] as const).map((algorithm) =>
  peer<RoadQueries>(`ngraph.path ${algorithm}`, async (input) => {
    const { nodes, edges, trips } = input;
    const graph = (await import("ngraph.graph")).default<Point, number>();
    for (const [id, node] of nodes.entries()) graph.addNode(id, node);
    for (const [a, b] of edges) graph.addLink(a, b, distance(nodes[a], nodes[b]));
    const finder = (await import("ngraph.path"))[algorithm](graph, {
      distance: (_from, _to, link) => link.data,
      heuristic: (from, to) => distance(from.data, to.data),
    });
    const isRight = routeChecker(input);
    return trial({
      cases: trips.length,
      run: (index) => finder.find(trips[index].start, trips[index].goal),
      check: (path, index) => isRight(path.map(({ id }) => id as number).reverse(), index),
    });
  }),
);

export function graphSuite(mode: Mode): Suite {
  const { side, trips } = {
    full: { side: 130, trips: 24 },
    quick: { side: 65, trips: 8 },
    toy: { side: 10, trips: 4 },
  }[mode];
  const scene = (name: string, roads: () => Roads): Scene => ({
    name,
    unit: "query",
    build: () => roadQueries(roads(), trips),
    contenders: [ours, ...rivals],
  });
  const [nodeFile, edgeFile] = ["co", "gr"].map((part) => realFile(mode, "roads", `amsterdam-roads.${part}.bin`));
  const scenes = [
    ...(nodeFile && edgeFile ? [scene("Roads of Amsterdam", () => readRoads(nodeFile, edgeFile))] : []),
    scene(`Generated roads, ${whole(side ** 2)} junctions`, () => generatedRoads(side)),
  ];
  // The release searched these roads at 0.78 of the speed of the one before it.
  const target = overRelease(scenes[0].name, [scenes[0]], { ours: TS, atLeast: 1.28 });
  return { title: "Graph search", scenes, targets: [target] };
}
