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

export const arcsOf = (graph) => (id) => Array.from(graph.arcsFrom(id), ({ to, weight }) => [to, weight]);

/** Nodes at x = 0, 1, 2…, each joined to the next. */
export function line(count) {
  const graph = graphOf(
    Array.from({ length: count }, (_, x) => ({ x, y: 0 })),
    [],
  );
  for (let id = 1; id < count; id++) graph.addEdge(id - 1, id);
  return graph;
}

/** A lattice of junctions, joined by corridors of up to 50 nodes. Some are one-way and some are missing. */
export function town(random, unit) {
  const SIDE = 7;
  const graph = graphOf(0, []);
  const add = (x, y) => graph.addNode({ x, y, id: graph.nodeCount });
  for (let id = 0; id < SIDE * SIDE; id++) add(id % SIDE, Math.floor(id / SIDE));
  for (let id = 0; id < SIDE * SIDE; id++) {
    for (const [dx, dy] of [
      [1, 0],
      [0, 1],
    ]) {
      const { x, y } = graph.getNode(id);
      if (x + dx === SIDE || y + dy === SIDE || random() < 0.15) continue;
      const method = random() < 0.2 ? "addArc" : "addEdge";
      const parts = 1 + Math.floor(random() * random() * 50);
      for (let part = 1, from = id; part <= parts; part++) {
        const to = part === parts ? id + dx + dy * SIDE : add(x + (dx * part) / parts, y + (dy * part) / parts);
        graph[method](from, to, (unit * (1 + random())) / parts);
        from = to;
      }
    }
  }
  return graph;
}
