import { readFileSync } from "node:fs";
import type { Point } from "gamestruct";
import { seededRandom } from "../support/random";
import { type Network, spreadTrips, walkCost } from "./dijkstra";

export interface Roads {
  nodes: Point[];
  /** Each runs both ways, and weighs its straight length. */
  edges: [number, number][];
}

export interface RoadQueries extends Roads {
  trips: { start: number; goal: number; length: number }[];
}

export function distance(a: Point, b: Point): number {
  const dx = a.x - b.x;
  const dy = a.y - b.y;
  return Math.sqrt(dx * dx + dy * dy);
}

/** Junctions on a shaken lattice. Some streets are missing and the rest bend, so most nodes have two edges. */
export function generatedRoads(junctionsPerSide: number): Roads {
  const random = seededRandom(31);
  const near = (x: number, y: number, reach: number) => ({ x: x + random() * reach, y: y + random() * reach });
  const junctions = junctionsPerSide ** 2;
  const nodes = Array.from({ length: junctions }, (_, id) =>
    near(100 * (id % junctionsPerSide), 100 * Math.floor(id / junctionsPerSide), 70),
  );
  const edges: Roads["edges"] = [];
  const street = (from: number, to: number) => {
    const [a, b] = [nodes[from], nodes[to]];
    let last = from;
    for (const share of [1 / 3, 2 / 3]) {
      edges.push([last, nodes.length]);
      last = nodes.push(near(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, 12)) - 1;
    }
    edges.push([last, to]);
  };
  for (let id = 0; id < junctions; id++) {
    if ((id + 1) % junctionsPerSide !== 0 && random() < 0.75) street(id, id + 1);
    if (id + junctionsPerSide < junctions && random() < 0.75) street(id, id + junctionsPerSide);
  }
  return { nodes, edges };
}

/** Both files hold little-endian Int32 pairs: x, y; and from, to, counted from 1. */
export function readRoads(nodeFile: string, edgeFile: string): Roads {
  const pairsIn = (file: string) => {
    const bytes = readFileSync(file);
    return Array.from({ length: bytes.length / 8 }, (_, at) => [
      bytes.readInt32LE(8 * at),
      bytes.readInt32LE(8 * at + 4),
    ]);
  };
  return {
    nodes: pairsIn(nodeFile).map(([x, y]) => ({ x, y })),
    edges: pairsIn(edgeFile).map(([from, to]) => [from - 1, to - 1]),
  };
}

function roadNetwork({ nodes, edges }: Roads): Network {
  const neighbours: number[][] = nodes.map(() => []);
  for (const [a, b] of edges) {
    neighbours[a].push(b);
    neighbours[b].push(a);
  }
  return {
    nodeCount: nodes.length,
    forEachArc(from, visit) {
      for (const to of neighbours[from]) visit(to, distance(nodes[from], nodes[to]));
    },
  };
}

export function roadQueries(roads: Roads, count: number): RoadQueries {
  return { ...roads, trips: spreadTrips(roadNetwork(roads), count, seededRandom(32)) };
}

/** Makes the test of whether a path follows the roads from start to goal at the least cost. */
export function routeChecker(input: RoadQueries): (path: number[], index: number) => boolean {
  const network = roadNetwork(input);
  return (path, index) => {
    const { start, goal, length } = input.trips[index];
    return path[0] === start && path.at(-1) === goal && Math.abs(walkCost(network, path) - length) <= length * 1e-9;
  };
}
