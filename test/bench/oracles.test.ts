// The share of right answers means something only if the oracles are right and reject what is wrong.
import { describe, expect, it } from "vitest";
import { freshFrames, HARD_LAYOUTS, readFrames } from "../../bench/scenes/boxes";
import { dijkstra, evenShares } from "../../bench/scenes/dijkstra";
import { floodQuery, generatedQueries, publishedQueries, shortQueries } from "../../bench/scenes/grid-queries";
import { cellAt, MAP_KINDS, mapFrom } from "../../bench/scenes/maps";
import { arePairs, idsInWindow } from "../../bench/scenes/pair-oracle";
import { gridNetwork, isRightPath } from "../../bench/scenes/path-oracle";
import { readRoads, routeChecker } from "../../bench/scenes/roads";
import { dataPath, describeWithData } from "../support/data";

function expectTrueLengths({ map, diagonals, queries }) {
  for (const { start, goal, length, tolerance } of queries) {
    const costs = dijkstra(gridNetwork(map, diagonals), cellAt(map, start), cellAt(map, goal));
    expect(Math.abs(costs[cellAt(map, goal)] - length)).toBeLessThanOrEqual(tolerance);
  }
}

describe("the benchmark's oracles", () => {
  it.each([
    ["a shortest path", "00 10 20 21 22", true],
    ["a path that cuts a corner", "00 10 21 22", false],
    ["a jump", "00 20 21 22", false],
    ["a path through the wall", "00 10 11 21 22", false],
    ["a detour", "00 10 00 10 20 21 22", false],
    ["a path of the right length to another place", "00 10 20 21 20", false],
    ["no path", "", false],
  ])("judges %s", (_, cells, isRight) => {
    const map = mapFrom(3, (x, y) => x === 1 && y === 1);
    const queries = [{ start: { x: 0, y: 0 }, goal: { x: 2, y: 2 }, length: 4, tolerance: 1e-6 }];
    const path = (cells.match(/\d\d/g) ?? []).map(([x, y]) => ({ x: Number(x), y: Number(y) }));
    expect(isRightPath({ map, diagonals: "noCornerCutting", queries }, 0, path)).toBe(isRight);
  });

  it("gives true lengths where it takes a short cut to them", () => {
    expectTrueLengths(floodQuery(20));
    expectTrueLengths(shortQueries(128, 0.1));
  });

  it.each(Object.keys(MAP_KINDS))("finds short and long queries on a generated %s", (kind) => {
    const input = generatedQueries(MAP_KINDS[kind](128), "never", 20);
    const lengths = input.queries.map(({ length }) => length);
    expect(Math.max(...lengths)).toBeGreaterThan(Math.max(100, 3 * Math.min(...lengths)));
    expectTrueLengths(input);
  });

  it("spreads queries evenly", () => {
    expect(evenShares(4).sort()).toEqual([0.125, 0.375, 0.625, 0.875]);
  });

  it("accepts only a cheapest route along the roads", () => {
    const nodes = [0, 3, 6].map((x) => ({ x, y: 0 }));
    const edges = [0, 1].map((from) => [from, from + 1]);
    const isRight = routeChecker({ nodes, edges, trips: [{ start: 0, goal: 2, length: 6 }] });
    expect(["012", "02", "01012", "210"].map((path) => isRight([...path].map(Number), 0))).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  it.each(Object.keys(HARD_LAYOUTS))("finds the pairs of brute force, and accepts no others: %s", (name) => {
    const [{ boxes, pairs }] = freshFrames(600, HARD_LAYOUTS[name], 1).frames;
    const ids = Array.from({ length: 600 }, (_, a) =>
      idsInWindow(boxes, boxes, a).flatMap((b) => (b < a ? [a, b] : [])),
    ).flat();
    expect(arePairs(Uint32Array.from(ids), pairs)).toBe(true);
    expect(arePairs(Uint32Array.from(ids.slice(2)), pairs)).toBe(false);
    expect(arePairs(Uint32Array.from([...ids.slice(2), ...ids.slice(-2)]), pairs)).toBe(false);
  });
});

describeWithData("the benchmark's oracles on real data", () => {
  it("gives the published path lengths", () => {
    expectTrueLengths(publishedQueries(dataPath("movingai", "brc202d.map"), "noCornerCutting", 10));
  });

  it("gives the pair count that flatbush and box-intersect agree on", () => {
    const { frames } = readFrames(dataPath("rects", "manaworld-tiles.json"));
    expect(frames.map(({ pairs }) => pairs.count)).toEqual([400_216, 400_216]);
  });

  it("reads the roads", () => {
    const { nodes, edges } = readRoads(...["co", "gr"].map((part) => dataPath("roads", `amsterdam-roads.${part}.bin`)));
    expect([nodes.length, edges.length]).toEqual([68_213, 76_718]);
    expect(edges.every(([a, b]) => a in nodes && b in nodes)).toBe(true);
  });
});
