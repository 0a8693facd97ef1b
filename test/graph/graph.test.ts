import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Graph } from "../../bindings";
import { dijkstra, expectShortest, graphOf } from "../support/containers-graphs";

// The model is a Map from each id to a Map from each target to its weight.
function depthFirst(model, node, seen = new Set()) {
  seen.add(node);
  for (const to of model.get(node).keys()) if (!seen.has(to)) depthFirst(model, to, seen);
  return seen;
}

function breadthFirst(model, start) {
  const seen = new Set([start]);
  for (const node of seen) for (const to of model.get(node).keys()) seen.add(to);
  return seen;
}

function edit(graph, model, { name, first, second, weight, position }) {
  const ids = [...model.keys()];
  const [a, b] = [ids[first % ids.length], ids[second % ids.length]];
  if (name === "addNode" || ids.length === 0) model.set(graph.addNode(position), new Map());
  else if (name === "setNode") graph.setNode(a, position);
  else if (name === "removeArc") {
    const to = [...model.get(a).keys(), b][second % (model.get(a).size + 1)];
    expect(graph.removeArc(a, to)).toBe(model.get(a).delete(to));
  } else if (name === "removeNode") {
    expect(graph.removeNode(a)).toBe(model.delete(a));
    for (const arcs of model.values()) arcs.delete(a);
  } else {
    graph[name](a, b, weight);
    model.get(a).set(b, weight);
    if (name === "addEdge") model.get(b).set(a, weight);
  }
}

const coordinate = fc.integer({ min: 0, max: 4 });
const edits = fc.array(
  fc.record({
    name: fc.constantFrom(
      ...["addNode", "addArc", "addEdge"].flatMap((name) => [name, name, name]),
      ...["setNode", "removeArc", "removeNode"],
    ),
    first: fc.nat(),
    second: fc.nat(),
    weight: fc.integer({ min: 0, max: 40 }).map((tenths) => tenths / 10),
    position: fc.record({ x: coordinate, y: coordinate }),
  }),
  { maxLength: 150, size: "max" },
);

describe("Graph", () => {
  it("matches a Map of Maps", () => {
    fc.assert(
      fc.property(edits, (edits) => {
        const graph = new Graph();
        const model = new Map();
        for (const step of edits) edit(graph, model, step);
        expect([...graph.nodes()]).toEqual([...model.keys()]);
        expect(graph.nodeCount).toBe(model.size);
        expect(graph.arcCount).toBe([...model.values()].reduce((sum, arcs) => sum + arcs.size, 0));
        for (const [id, arcs] of model) {
          expect([...graph.arcsFrom(id)]).toEqual([...arcs].map(([to, weight]) => ({ to, weight })));
          expect([...model.keys()].map((to) => graph.getArc(id, to))).toEqual(
            [...model.keys()].map((to) => arcs.get(to)),
          );
          expect([...graph.depthFirst(id)]).toEqual([...depthFirst(model, id)]);
          expect([...graph.breadthFirst(id)]).toEqual([...breadthFirst(model, id)]);
        }
      }),
    );
  });

  it("finds Dijkstra's cost right after every edit, and the same result as a twin never searched", () => {
    fc.assert(
      fc.property(edits, fc.constantFrom(undefined, "euclidean", "manhattan", "none"), (edits, heuristic) => {
        const [graph, twin] = [new Graph(), new Graph()];
        const [model, twinModel] = [new Map(), new Map()];
        for (const step of edits) {
          edit(graph, model, step);
          edit(twin, twinModel, step);
          const ids = [...model.keys()];
          if (ids.length === 0) continue;
          const [start, goal] = [ids[step.second % ids.length], ids[(step.first >> 4) % ids.length]];
          const least = dijkstra((id) => model.get(id), start).get(goal);
          expectShortest(graph, graph.findPath(start, goal, { heuristic }), start, goal, least);
        }
        const [start] = model.keys();
        for (const goal of model.keys()) {
          expect(graph.findPath(start, goal, { heuristic })).toEqual(twin.findPath(start, goal, { heuristic }));
        }
      }),
    );
  });

  it("keeps the other ids when a node is removed", () => {
    const graph = graphOf("abc", [
      [0, 1],
      [1, 2],
      [1, 1],
      [2, 0],
    ]);
    expect([graph.removeNode(1), graph.removeNode(1), graph.hasNode(1)]).toEqual([true, false, false]);
    expect([graph.getNode(2), graph.arcCount, graph.getArc(0, 1), graph.getArc(2, 0)]).toEqual(["c", 1, undefined, 1]);
    expect([graph.addNode(undefined), graph.hasNode(3)]).toEqual([3, true]);
  });

  it.each(["depthFirst", "breadthFirst"])("%s follows changes made on the way", (order) => {
    const graph = graphOf(6, []);
    for (const to of [1, 2, 3, 4]) graph.addArc(0, to);
    const seen = [];
    for (const id of graph[order](0)) {
      seen.push(id);
      if (id === 1) expect([graph.removeNode(2), graph.removeArc(0, 3)]).toEqual([true, true]);
      if (id === 4) graph.addArc(4, graph.addNode("new"));
    }
    expect(seen).toEqual([0, 1, 4, 6]);
  });

  it("refuses bad input and stays as it was", () => {
    const graph = graphOf([{ x: 0, y: 0 }, "b"], [[0, 1, 2]]);
    for (const id of [2, -1, 0.5, Number.NaN, "0", "length", undefined]) {
      for (const method of ["getNode", "setNode", "arcsFrom", "depthFirst", "breadthFirst", "findPath", "addArc"]) {
        expect(() => graph[method](id, 0)).toThrow(/to be the id of a node in the graph, but it is/);
      }
      expect(() => graph.addEdge(0, id)).toThrow(/^Expected b to be/);
      expect([graph.hasNode(id), graph.removeNode(id), graph.removeArc(id, 1)]).toEqual([false, false, false]);
      expect(graph.getArc(id, 1)).toBeUndefined();
    }
    for (const weight of [-1, Infinity, Number.NaN, "1"]) expect(() => graph.addEdge(0, 1, weight)).toThrow(/weight/);
    expect(() => graph.addNode({ x: Number.NaN, y: 0 })).toThrow(/data\.x/);
    expect(() => graph.setNode(1, { x: 0, y: Infinity })).toThrow(/data\.y/);
    expect([graph.nodeCount, graph.arcCount, graph.getArc(0, 1), graph.getNode(1)]).toEqual([2, 1, 2, "b"]);
  });

  // Quadratic work on these would take hours, so finishing at all is part of each test.
  it("traverses and searches a path of a million nodes, and edits it between short searches", {
    tags: ["soak"],
  }, () => {
    const COUNT = 1_000_000;
    const graph = new Graph();
    for (let x = 0; x < COUNT; x++) if (graph.addNode({ x, y: 0 }) > 0) graph.addEdge(x - 1, x);
    for (const order of ["depthFirst", "breadthFirst"]) {
      let right = 0;
      for (const id of graph[order](0)) if (id === right) right++;
      expect(right).toBe(COUNT);
    }
    expect(graph.findPath(0, COUNT - 1).cost).toBe(COUNT - 1);
    let total = 0;
    for (let from = 0; from < COUNT; from += 10) {
      graph.addArc(from, from + 1, 2);
      total += graph.findPath(from, from + 3).cost;
    }
    expect(total).toBe(0.4 * COUNT);
  });

  it("builds and takes apart a hub of great degree", () => {
    const graph = graphOf(300_000, []);
    for (let id = 1; id < 300_000; id++) graph.addEdge(0, id);
    for (let id = 299_999; id > 1; id--) graph.removeNode(id);
    expect([graph.arcCount, ...graph.arcsFrom(0)]).toEqual([2, { to: 1, weight: 1 }]);
  });
});
