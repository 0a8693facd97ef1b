import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { arcsOf, dijkstra, expectShortest, graphOf, line, town } from "../support/containers-graphs";
import { dataPath, describeWithData } from "../support/data";

describe("Graph.findPath", () => {
  it("goes by weight and not by the number of arcs", () => {
    const direct = graphOf(4, [[0, 3, 5], ...[0, 1, 2].map((from) => [from, from + 1, 2])]);
    expect(direct.findPath(0, 3)).toMatchObject({ status: "found", path: [0, 3], cost: 5 });
    const roundabout = graphOf("ABC", [[0, 2, 1000], ...[0, 1].map((from) => [from, from + 1, 100])]);
    expect(roundabout.findPath(0, 2)).toMatchObject({ path: [0, 1, 2], cost: 200 });
    expect(roundabout.findPath(1, 1)).toEqual({ status: "found", path: [1], cost: 0, expanded: 0 });
    expect(roundabout.findPath(2, 0)).toMatchObject({ status: "unreachable", path: [], cost: Infinity });
  });

  it("runs along a corridor without an estimate for each node", () => {
    let estimates = 0;
    const heuristic = (node, goal) => {
      estimates++;
      return goal.x - node.x;
    };
    expect(line(10_000).findPath(0, 9999, { heuristic }).cost).toBe(9999);
    expect(estimates).toBeLessThan(1000);
  });

  it("is shortest through long corridors, in any units and with an inconsistent heuristic", () => {
    fc.assert(
      fc.property(fc.nat(), fc.constantFrom(1e-6, 1, 1e6), (seed, unit) => {
        const random = seededRandom(seed);
        const graph = town(random, unit);
        const pick = () => Math.floor(random() * graph.nodeCount);
        const erratic = (node, goal) => random() * unit * (Math.abs(node.x - goal.x) + Math.abs(node.y - goal.y));
        const start = pick();
        const costs = dijkstra(arcsOf(graph), start);
        for (const heuristic of ["euclidean", "manhattan", "none", erratic]) {
          for (const goal of [pick(), pick(), pick()]) {
            expectShortest(graph, graph.findPath(start, goal, { heuristic }), start, goal, costs.get(goal));
          }
        }
      }),
    );
  });

  it("reports the true cost of its path under a heuristic that overestimates", () => {
    const random = seededRandom(1);
    const graph = town(random, 1);
    for (const goal of graph.breadthFirst(24)) {
      const result = graph.findPath(24, goal, { heuristic: () => 30 * random() });
      expectShortest(graph, result, 24, goal, result.cost);
    }
  });

  it("notices a teleporter at once, and is as sharp as before once it is gone", () => {
    const graph = line(201);
    const before = graph.findPath(100, 150);
    expect(before.expanded).toBe(50);
    graph.addArc(99, 150, 0);
    expect(graph.findPath(100, 150)).toMatchObject({ path: [100, 99, 150], cost: 1 });
    graph.removeArc(99, 150);
    expect(graph.findPath(100, 150)).toEqual(before);
  });

  it("notices a node that has moved, and is not blunted by an arc of no length", () => {
    const graph = line(3);
    graph.addArc(0, 2, 2.5);
    graph.addEdge(0, graph.addNode({ x: 0, y: 0 }), 0);
    expect(graph.findPath(0, 2).cost).toBe(2);
    graph.setNode(1, { x: 1000, y: 0 });
    expect(graph.findPath(0, 2).cost).toBe(2);

    const long = line(101);
    long.addArc(0, long.addNode({ x: 0, y: 0 }), 0);
    expect(long.findPath(50, 70).expanded).toBe(20);
  });

  it.each([1e-200, 1e-162, 1e154, 1e300])("is shortest with nodes %d apart", (gap) => {
    const nodes = [0, -1, -2, -1, 0, 1].map((x) => ({ x: x * gap, y: 0 }));
    const graph = graphOf(nodes, [[0, 5, 6], ...[0, 1, 2, 3, 4].map((from) => [from, from + 1, 1])]);
    expect(graph.findPath(0, 5).cost).toBe(5);
  });

  it("expands no node twice over a rounding error", () => {
    const SIDE = 100;
    const graph = graphOf(0, []);
    for (let id = 0; id < SIDE * SIDE; id++) {
      const x = id % SIDE;
      graph.addNode({ x, y: Math.floor(id / SIDE) });
      if (x > 0) graph.addEdge(id, id - 1, 0.1);
      if (id < SIDE) continue;
      graph.addEdge(id, id - SIDE, 0.1);
      if (x > 0) graph.addEdge(id, id - SIDE - 1, 0.1 * Math.SQRT2);
      if (x + 1 < SIDE) graph.addEdge(id, id - SIDE + 1, 0.1 * Math.SQRT2);
    }
    const island = graph.addNode({ x: 500, y: 300 });
    expect(graph.findPath(0, island, { heuristic: "manhattan" }).expanded).toBe(SIDE * SIDE);
  });

  it("stops at exactly maxExpansions", () => {
    const graph = line(1000);
    for (const maxExpansions of [0, 10, 500, 998]) {
      const result = graph.findPath(0, 999, { maxExpansions });
      expect(result).toEqual({ status: "limit", path: [], cost: Infinity, expanded: maxExpansions });
    }
    expect(graph.findPath(0, 999, { maxExpansions: 999 }).status).toBe("found");
  });

  it("lets a heuristic search the same graph, throw, or try to change it", () => {
    const graph = town(seededRandom(2), 1);
    const expected = graph.findPath(0, 48);
    expect(expected.status).toBe("found");
    const exact = (node, goal) => graph.findPath(node.id, goal.id).cost;
    expect(graph.findPath(0, 48, { heuristic: exact }).path).toEqual(expected.path);

    const fail = () => {
      throw new Error("No guess.");
    };
    expect(() => graph.findPath(0, 48, { heuristic: fail })).toThrow("No guess.");
    for (const method of ["addNode", "setNode", "removeNode", "addArc", "addEdge", "removeArc"]) {
      expect(() => graph.findPath(0, 48, { heuristic: () => graph[method](0, 1) })).toThrow(/must not change/);
    }
    expect(graph.findPath(0, 48)).toEqual(expected);
    expect(graph.removeNode(48)).toBe(true);
  });

  it("refuses bad options, and a distance where a node has no position", () => {
    const graph = line(3);
    expect(() => graph.findPath(0, 2, { heuristic: "octile" })).toThrow(RangeError);
    expect(() => graph.findPath(0, 2, { maxExpansions: 1.5 })).toThrow(/maxExpansions/);
    expect(() => graph.findPath(0, 2, null)).toThrow(/options/);
    for (const guess of [Number.NaN, -1, undefined]) {
      expect(() => graph.findPath(0, 2, { heuristic: () => guess })).toThrow(/the heuristic's result for node 1/);
    }
    graph.setNode(1, "nowhere");
    expect(() => graph.findPath(0, 2, { heuristic: "euclidean" })).toThrow(/node 1 has none/);
    expect(graph.findPath(0, 2).cost).toBe(2);
    graph.removeNode(1);
    expect(graph.findPath(0, 2, { heuristic: "euclidean" }).status).toBe("unreachable");
  });
});

describeWithData("Graph.findPath on the roads of Amsterdam", () => {
  function readPairs(name) {
    const bytes = readFileSync(dataPath("roads", name));
    return Array.from({ length: bytes.length / 8 }, (_, row) => [0, 4].map((at) => bytes.readInt32LE(8 * row + at)));
  }

  it("finds Dijkstra's costs", { tags: ["soak"] }, () => {
    const points = readPairs("amsterdam-roads.co.bin").map(([x, y]) => ({ x, y }));
    const graph = graphOf(points, []);
    for (const [from, to] of readPairs("amsterdam-roads.gr.bin")) {
      const [a, b] = [points[from - 1], points[to - 1]];
      graph.addEdge(from - 1, to - 1, Math.hypot(a.x - b.x, a.y - b.y));
    }
    const random = seededRandom(1);
    const pick = () => Math.floor(random() * points.length);
    for (const start of [pick(), pick()]) {
      const costs = dijkstra(arcsOf(graph), start);
      expect(costs.size).toBeGreaterThan(points.length / 2);
      for (let query = 0; query < 100; query++) {
        const goal = pick();
        expectShortest(graph, graph.findPath(start, goal), start, goal, costs.get(goal));
      }
    }
  });
});
