import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Graph } from "../../bindings";
import { arcsOf, dijkstra, line } from "../support/containers-graphs";
import { expectClearOrValid } from "../support/mutation";

// Users have files like this one, so it never changes.
const SAVED = JSON.parse(readFileSync(new URL("../saved/graph-v1.json", import.meta.url), "utf8"));
const reloaded = (graph) => Graph.fromJSON(JSON.parse(JSON.stringify(graph)));

/** One random edit or search, with what it returned. Weights and places repeat, so that there are ties to break. */
function act(graph, seed) {
  const random = seededRandom(seed);
  const ids = [...graph.nodes()];
  const pick = () => ids[Math.floor(random() * ids.length)];
  const small = () => Math.floor(random() * 4);
  if (ids.length < 12) return graph.addNode({ x: small(), y: small() });
  const actions = [
    () => graph.removeNode(pick()),
    () => graph.setNode(pick(), { x: small(), y: small() }),
    () => graph.removeEdge(pick(), pick()),
    () => [0, 1, 2].map(() => graph.addEdge(pick(), pick(), 1 + small())),
    () => [0, 1, 2].map(() => graph.addArc(pick(), pick())),
    () => graph.findPath(pick(), [pick(), pick()], { partial: true, maxExpansions: 3 * small() }),
    () => [...graph.costsFrom(pick()), ...graph.depthFirst(pick())],
  ];
  return actions[Math.floor(random() * actions.length)]();
}

describe("a saved graph", () => {
  it("opens from version 1, and is written the same", () => {
    const graph = Graph.fromJSON(SAVED);
    expect([...graph.nodes()].map((id) => graph.getNode(id))).toEqual([
      { name: "inn", x: 0, y: 0 },
      { name: "bridge", x: 4.5, y: -3 },
      "keep",
      undefined,
    ]);
    expect([...graph.breadthFirst(4)]).toEqual([4, 0, 3, 2]);
    expect(graph.findPath(4, 3)).toMatchObject({ path: [4, 0, 2, 3], cost: 9.25 });
    expect(JSON.parse(JSON.stringify(graph))).toEqual(SAVED);
    expect(graph.addNode("next")).toBe(6);
  });

  it("stays in lockstep with the original through further edits", () => {
    fc.assert(
      fc.property(fc.nat(), fc.nat(300), (seed, before) => {
        const graph = new Graph();
        for (let step = 0; step < before; step++) act(graph, seed + step);
        const copy = reloaded(graph);
        for (let step = 1; step <= 150; step++) expect(act(copy, seed - step)).toEqual(act(graph, seed - step));
        expect(copy.toJSON()).toEqual(graph.toJSON());
      }),
      { numRuns: 40 },
    );
  });

  it("keeps the position that was read, though the data has moved since", () => {
    const graph = line(3);
    graph.getNode(1).x = 100;
    graph.removeEdge(1, 2);
    expect(reloaded(graph).findPath(0, 2, { partial: true }).path).toEqual([0, 1]);
  });

  it("takes no memory for the ids that are gone", () => {
    const nodes = [{ id: 2 ** 40, data: "far", position: null, arcs: [[2 ** 40, 1]] }];
    const graph = Graph.fromJSON({ ...SAVED, nextId: 2 ** 50, nodes });
    graph.addArc(2 ** 40, graph.addNode("new"));
    expect(graph.findPath(2 ** 40, 2 ** 50).path).toEqual([2 ** 40, 2 ** 50]);
  });

  const withNode = (change) => ({ ...SAVED, nodes: [{ ...SAVED.nodes[0], ...change }, ...SAVED.nodes.slice(1)] });
  it.each([
    [JSON.stringify(SAVED), /as JSON\.parse gives/],
    [{ data: 1, children: [] }, /not a saved graph/],
    [{ ...SAVED, version: 2 }, /later version/],
    [{ ...SAVED, nextId: 4 }, /damaged.*json\.nodes\[3\]\.id/],
    [withNode({ id: 2 }), /damaged.*json\.nodes\[1\]\.id/],
    [withNode({ position: [0, null] }), /damaged.*position\[1\]/],
    [withNode({ arcs: [[1, 1]] }), /damaged.*arcs\[0\]\[0\] to be the id of a node/],
    [withNode({ arcs: [[2, -1]] }), /damaged.*arcs\[0\]\[1\]/],
    [withNode({ arcs: Array(2).fill([2, 1]) }), /damaged.*arcs\[1\]\[0\]/],
  ])("is refused when damaged: %#", (json, message) => {
    expect(() => Graph.fromJSON(json)).toThrow(message);
  });

  it("gives a clear error or a sound graph, whatever the damage", () =>
    expectClearOrValid({
      damage: (mutator) => mutator.json(SAVED),
      load: (json) => Graph.fromJSON(json),
      clear: /^(The saved graph is damaged\. Expected json|This is not a saved graph|This graph was saved by a later)/,
      check(graph) {
        expect(reloaded(graph).toJSON()).toEqual(graph.toJSON());
        const [start] = graph.nodes();
        if (start === undefined) return;
        const finite = [...dijkstra(arcsOf(graph), start)].filter(([, cost]) => cost < Infinity);
        expect(graph.costsFrom(start)).toEqual(new Map(finite));
      },
    }));
});
