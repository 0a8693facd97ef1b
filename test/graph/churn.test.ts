// A graph that has had many nodes removed is compacted, after which ids and places in memory no longer coincide.
import { expect, it } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Graph } from "../../bindings";
import { dijkstra, expectShortest, line } from "../support/containers-graphs";
import { heapGrowth } from "../support/run-script";

it("matches a Map of Maps through many compactions", () => {
  const random = seededRandom(1);
  const graph = new Graph();
  const model = new Map();
  const pick = () => [...model.keys()][Math.floor(random() ** 0.2 * model.size)];
  for (let id = 0; id < 12_000; id++) {
    expect(graph.addNode({ id, x: random(), y: random() })).toBe(id);
    model.set(id, new Map());
    for (const [from, to] of [id, pick(), pick()].map((end, at) => (at === 0 ? [end, pick()] : [end, id]))) {
      const weight = random();
      graph.addArc(from, to, weight);
      model.get(from).set(to, weight);
    }
    if (model.size > 30) {
      const gone = pick();
      expect([graph.removeNode(gone), graph.hasNode(gone)]).toEqual([model.delete(gone), false]);
      for (const arcs of model.values()) arcs.delete(gone);
    }
    if (id % 50 > 0) continue;
    expect([...graph.nodes()].map((node) => graph.getNode(node).id)).toEqual([...model.keys()]);
    const [start, goal] = [pick(), pick()];
    expect([...graph.arcsFrom(start)].map(({ to, weight }) => [to, weight])).toEqual([...model.get(start)]);
    const costs = dijkstra((node) => model.get(node), start);
    const cost = (from, to) => model.get(from).get(to);
    expect(graph.costsFrom(start, { cost })).toEqual(costs);
    expectShortest(graph, graph.findPath(start, goal), start, goal, costs.get(goal));
  }
});

it.each(["nodes", "depthFirst", "breadthFirst"])("%s goes on through a compaction", (order) => {
  const graph = line(5000);
  const seen = [];
  for (const id of graph[order](0)) {
    seen.push(id);
    graph.removeNode(id - 1);
  }
  expect(seen).toEqual([...Array(5000).keys()]);
});

it("gives out no id twice, though the newest nodes are gone", () => {
  const graph = line(5000);
  for (let id = 4999; id > 0; id--) graph.removeNode(id);
  expect([graph.addNode("new"), graph.getNode(5000), graph.hasNode(1)]).toEqual([5000, "new", false]);
});

it("needs memory only for the nodes that it holds", () => {
  const work = `const held = new Graph();
    for (let id = 0; id < 500_000; id++) {
      held.addEdge(held.addNode({ x: id, y: 0 }), Math.max(id - 1, 0));
      held.removeNode(id - 100);
    }`;
  expect(heapGrowth("Graph", work)).toBeLessThan(2e6);
});
