import { expect } from "vitest";
import { Graph } from "../../bindings";

/** A graph of `nodes` (their data, or how many) and `arcs`, each [from, to, weight]. */
export function graphOf(nodes, arcs) {
  const graph = new Graph();
  for (const data of typeof nodes === "number" ? Array(nodes).keys() : nodes) graph.addNode(data);
  for (const arc of arcs) graph.addArc(...arc);
  return graph;
}

/** The least cost to every node reached, by Dijkstra with no heap. `arcsFrom(id)` gives [to, weight] pairs. */
export function dijkstra(arcsFrom, start) {
  const costs = new Map();
  const frontier = new Map([[start, 0]]);
  while (frontier.size > 0) {
    let [node, cost] = [-1, Infinity];
    for (const entry of frontier) if (entry[1] < cost) [node, cost] = entry;
    frontier.delete(node);
    costs.set(node, cost);
    for (const [to, weight] of arcsFrom(node)) {
      if (!costs.has(to)) frontier.set(to, Math.min(frontier.get(to) ?? Infinity, cost + weight));
    }
  }
  return costs;
}

/** Asserts that `result` is a real path of the least cost, or a failure where `least` is undefined. */
export function expectShortest(graph, result, start, goal, least) {
  if (least === undefined) {
    expect(result).toMatchObject({ status: "unreachable", path: [], cost: Infinity });
    return;
  }
  const { status, path, cost } = result;
  expect([status, path[0], path.at(-1)]).toEqual(["found", start, goal]);
  expect(path.slice(1).reduce((sum, to, step) => sum + graph.getArc(path[step], to), 0)).toBe(cost);
  expect(Math.abs(cost - least)).toBeLessThanOrEqual(least * 1e-12);
}
