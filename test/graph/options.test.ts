import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { arcsOf, dijkstra, expectShortest, graphOf, line, town } from "../support/containers-graphs";

/** A town with random options, and Dijkstra's costs under them. */
function trial(seed) {
  const random = seededRandom(seed);
  const graph = town(random, 1);
  const pick = () => Math.floor(random() * graph.nodeCount);
  const factor = (from, to) => ((from * 31 + to * 7 + seed) % 97 === 0 ? Infinity : ((from + 3 * to) % 5) / 2);
  const cost = random() < 0.5 ? (from, to, weight) => (weight + 0.01) * factor(from, to) : undefined;
  const maxCost = random() < 0.5 ? 8 * random() : undefined;
  const arcCost = (from, to) => (cost ? cost(from, to, graph.getArc(from, to)) : graph.getArc(from, to));
  const openArcs = (from) =>
    arcsOf(graph)(from)
      .map(([to]) => [to, arcCost(from, to)])
      .filter(([, each]) => each < Infinity);
  const start = pick();
  const costs = new Map([...dijkstra(openArcs, start)].filter(([, each]) => each <= (maxCost ?? Infinity)));
  return { graph, pick, start, costs, options: { cost, maxCost }, priced: { getArc: arcCost } };
}

describe("Graph's search options", () => {
  it("gives Dijkstra's costs from costsFrom, cheapest first", () => {
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const { graph, start, costs, options } = trial(seed);
        const found = graph.costsFrom(start, options);
        expect([...found.values()]).toEqual([...costs.values()]);
        expect([...costs.keys()].map((id) => found.get(id))).toEqual([...costs.values()]);
      }),
    );
  });

  it("finds the cheapest of several goals, or with partial the reachable node nearest to one", () => {
    const statuses = new Set();
    fc.assert(
      fc.property(fc.nat(), fc.constantFrom(1, 2, 5, 40), (seed, count) => {
        const { graph, pick, start, costs, options, priced } = trial(seed);
        const goals = Array.from({ length: count }, pick);
        const least = Math.min(...goals.map((goal) => costs.get(goal) ?? Infinity));
        const result = graph.findPath(start, goals, options);
        const partial = graph.findPath(start, goals, { ...options, partial: true });
        statuses.add(result.status);
        if (least < Infinity) {
          expect(goals).toContain(result.path.at(-1));
          expectShortest(priced, result, start, result.path.at(-1), least);
          expect(partial).toEqual(result);
          return;
        }
        expectShortest(priced, result, start, undefined, undefined);
        const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
        const distance = (id) => Math.min(...goals.map((goal) => gap(graph.getNode(id), graph.getNode(goal))));
        const end = partial.path.at(-1);
        expect(partial.status).toBe("unreachable");
        expect(distance(end)).toBeCloseTo(Math.min(...[...costs.keys()].map(distance)), 12);
        expectShortest(priced, { ...partial, status: "found" }, start, end, costs.get(end));
      }),
      { numRuns: 200 },
    );
    expect(statuses).toEqual(new Set(["found", "unreachable"]));
  });

  it("stops at a goal in the middle of a corridor, and is guided toward several", () => {
    expect(line(1000).findPath(0, [999, 700]).cost).toBe(700);
    expect(line(101).findPath(50, [70, 90]).expanded).toBe(20);
    expect(line(3).findPath(0, [], { partial: true })).toMatchObject({ status: "unreachable", path: [] });
  });

  it("ends a partial path at the cheaper of two equally near nodes, and at the frontier on a limit", () => {
    const nodes = [-9, -1, 1, 0].map((x) => ({ x, y: 0 }));
    for (const [weight, end] of [
      [1, 1],
      [3, 2],
    ]) {
      const graph = graphOf(nodes, [[0, 1, weight]]);
      graph.addArc(0, 2, 2);
      expect(graph.findPath(0, 3, { partial: true }).path).toEqual([0, end]);
      expect(graph.findPath(0, 3, { partial: true, heuristic: ({ x }) => 10 - 9 * x }).path).toEqual([0, end]);
    }
    const result = line(10).findPath(0, 9, { partial: true, maxExpansions: 3 });
    expect(result).toEqual({ status: "limit", path: [0, 1, 2, 3], cost: 3, expanded: 3 });
  });

  it("forgives maxCost a rounding error, and no more", () => {
    const cost = () => 0.2;
    expect(line(20).costsFrom(0, { cost, maxCost: 3 }).size).toBe(16);
    expect(line(20).findPath(0, 15, { cost, maxCost: 3 }).status).toBe("found");
    expect(line(20).findPath(0, 15, { cost, maxCost: 3 - 1e-10 }).status).toBe("unreachable");
  });

  it.each([undefined, "none", () => 0])(
    "does not reach a node whose cost overflows, with heuristic %s",
    (heuristic) => {
      const graph = line(3);
      for (const from of [0, 1]) graph.addArc(from, from + 1, 1e308);
      expect(graph.findPath(0, 2, { heuristic })).toMatchObject({ status: "unreachable", path: [], cost: Infinity });
      expect(graph.findPath(0, 1, { heuristic }).cost).toBe(1e308);
      expect([...graph.costsFrom(0).keys()]).toEqual([0, 1]);
    },
  );

  it("adds up a cost function's results on a graph that has grown since the last search", () => {
    const graph = line(2);
    const doubled = { cost: (_from, _to, weight) => 2 * weight };
    expect(graph.findPath(0, 1, doubled).cost).toBe(2);
    for (let x = 2; x <= 500; x++) graph.addEdge(x - 1, graph.addNode({ x, y: 0 }));
    expect(graph.findPath(0, 500, doubled).cost).toBe(1000);
  });

  it("removes an edge, or what is left of one", () => {
    const graph = line(3);
    graph.removeArc(1, 2);
    expect([graph.removeEdge(0, 1), graph.removeEdge(1, 2), graph.arcCount]).toEqual([true, true, 0]);
    expect([graph.removeEdge(0, 1), graph.removeEdge(0, 99)]).toEqual([false, false]);
  });

  it("refuses bad options and goals", () => {
    const graph = line(3);
    for (const search of [(options) => graph.findPath(0, 2, options), (options) => graph.costsFrom(0, options)]) {
      expect(() => search([])).toThrow(/^Expected options/);
      expect(() => search({ maxCost: Number.NaN })).toThrow(/^Expected maxCost/);
      expect(() => search({ cost: 2 })).toThrow(/^Expected cost/);
      for (const result of [-1, Number.NaN, undefined]) {
        expect(() => search({ cost: () => result })).toThrow(/the cost of the arc from 0 to 1/);
      }
      expect(() => search({ cost: () => graph.removeEdge(0, 1) })).toThrow(/must not change/);
    }
    expect(() => graph.findPath(0, [1, 7])).toThrow(/^Expected goal\[1\] to be the id of a node/);
    expect(() => graph.findPath(0, 2, { partial: 1 })).toThrow(/^Expected partial/);
    graph.setNode(1, "nowhere");
    expect(() => graph.findPath(0, 2, { partial: true })).toThrow(/partial needs .* node 1 has none/);
    expect(graph.findPath(0, 2).cost).toBe(2);
  });

  it("reads its options before it looks up a node", () => {
    const graph = line(3);
    const options = Object.defineProperty({}, "maxCost", { get: () => void graph.removeNode(2) });
    expect(() => graph.findPath(0, 2, options)).toThrow(/^Expected goal to be the id of a node/);
  });
});
