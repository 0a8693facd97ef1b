// Many moving items of like size are paired by a uniform grid, and all others by a tree.
import { afterEach, describe, expect, test, vi } from "vitest";
import { LAST_STEP, MAX_BATCH, MAX_CELL_MATES, MAX_PAIRS } from "../../assembly/quadtree/constants";
import { seededRandom } from "../../bench/support/random";
import { TsKernel } from "../../bindings/quadtree/kernel/ts/ts-kernel";
import { WasmKernel } from "../../bindings/quadtree/kernel/wasm/wasm-kernel";
import { BACKENDS } from "../support/backends";
import { ITEM_OPTIONS, packedTree, SCENES } from "../support/quadtree-scenes";
import { Trial } from "../support/quadtree-trial";
import { polygon } from "../support/shapes";

const COUNT = 400;
const UNSUITED = ["outliers", "nested clusters", "some huge", "piles", "subnormal", "last bits"];

afterEach(() => vi.restoreAllMocks());

/** The pairs of some rows of minX, minY, maxX, maxY, on which both backends agree, and how many built a tree for them. */
function pairsOf(rows, touching = true) {
  const builds = [WasmKernel, TsKernel].map((Kernel) => vi.spyOn(Kernel.prototype, "build").mockClear());
  const [pairs, twin] = BACKENDS.map((backend) => {
    const tree = packedTree(backend, { touching });
    tree.load(rows.flat(), { format: "minmax" });
    return tree.pairs();
  });
  expect(Buffer.compare(Buffer.from(pairs.buffer), Buffer.from(twin.buffer))).toBe(0);
  const found = Array.from({ length: pairs.length / 2 }, (_, i) => pairs[2 * i] * rows.length + pairs[2 * i + 1]);
  expect(found.sort((a, b) => a - b)).toEqual(bruteForce(rows, touching));
  return { count: found.length, trees: builds.filter((build) => build.mock.calls.length > 0).length };
}

function bruteForce(rows, touching) {
  const isBefore = touching ? (a, b) => a <= b : (a, b) => a < b;
  const pairs = [];
  for (const [i, a] of rows.entries()) {
    for (let j = i + 1; j < rows.length; j++) {
      const b = rows[j];
      const meets = isBefore(a[0], b[2]) && isBefore(b[0], a[2]) && isBefore(a[1], b[3]) && isBefore(b[1], a[3]);
      if (meets) pairs.push(i * rows.length + j);
    }
  }
  return pairs;
}

function scattered(count, width, height, size, random = seededRandom(5)) {
  return Array.from({ length: count }, () => {
    const [x, y] = [width * random(), height * random()];
    return [x, y, x + size(random), y + size(random)];
  });
}

describe.each(Object.keys(SCENES).filter((name) => !UNSUITED.includes(name)))("a grid pairs %s", (name) => {
  test.each(["plain", "bullets"])("as brute force does: %s", (kind) => {
    const cellPairs = vi.spyOn(WasmKernel.prototype, "cellPairs");
    const trial = new Trial(name.length + kind.length, COUNT, SCENES[name], ITEM_OPTIONS[kind]);
    trial.checkPairs();
    expect(cellPairs.mock.results[0].value).toBeGreaterThanOrEqual(0);
    trial.editSome();
    trial.checkQuery();
    trial.checkPairs();
  });
});

describe.each([true, false])("with touching %s", (touching) => {
  test("tiles that share their sides and corners are told apart from those that overlap", () => {
    const tiles = Array.from({ length: 900 }, (_, i) => [i % 30, Math.floor(i / 30)]);
    const rows = tiles.map(([x, y]) => [x / 3, y / 3, (x + 1) / 3, (y + 1) / 3]);
    expect(pairsOf(rows, touching)).toEqual({ count: touching ? 2 * 29 * 59 : 0, trees: 0 });
  });

  test("boxes as large as the cells, with many batches of pairs, need no tree", () => {
    const { count, trees } = pairsOf(
      scattered(1500, 100, 100, () => 10),
      touching,
    );
    expect(count).toBeGreaterThan(20 * MAX_BATCH);
    expect(trees).toBe(0);
  });

  test.each([
    [1e7, 1],
    [1, 1e7],
    [1e4, 0],
    [0, 1e4],
    [1.6e308, 1.6e308],
  ])("a world of %d by %d needs no tree", (width, height) => {
    const unit = Math.max(width, height) / (width === height ? 50 : 2000);
    const rows = scattered(1000, width, height, (random) => unit * random());
    const centred = rows.map((row) => row.map((value, at) => (value - (at & 1 ? height : width) / 2) * 2));
    const { count, trees } = pairsOf(centred, touching);
    expect(count).toBeGreaterThan(50);
    expect(trees).toBe(0);
  });
});

test.each([
  ["one is huge", [[0, 0, 900, 900]]],
  ["one is far away", [[1e9, 1e9, 1e9, 1e9]]],
  ["a pile lies in the last cell", Array.from({ length: 200 }, () => [1000, 1000, 1001, 1001])],
])("a tree takes over where %s", (_, others) => {
  const rows = scattered(COUNT, 1000, 1000, () => 10);
  expect(pairsOf(rows).trees).toBe(0);
  expect(pairsOf([...rows, ...others]).trees).toBe(2);
});

test("the backends give way to a tree at the same size of pile", () => {
  const rows = scattered(COUNT, 1000, 1000, () => 10);
  const piles = Array.from({ length: 25 }, (_, more) => Array.from({ length: 85 + more }, () => [500, 500, 501, 501]));
  expect([...new Set(piles.map((pile) => pairsOf([...rows, ...pile]).trees))]).toEqual([0, 2]);
});

test("both backends keep to the grid with cells that are just full", () => {
  const rows = Array.from({ length: 12 * MAX_CELL_MATES }, (_, i) => Array(4).fill(i % 12));
  expect(pairsOf(rows).trees).toBe(0);
  expect(pairsOf([...rows, rows[0]]).trees).toBe(2);
});

test("the widest box is found from the row above when rounding widens it and it starts at the end of a cell", () => {
  // A step is 1 long here, and with even numbers of rows and columns, four cells meet in the middle.
  const middle = (LAST_STEP + 1) / 2;
  const corners = [Array(4).fill(0), Array(4).fill(LAST_STEP)];
  const widest = [middle - 0.6, middle + 10, middle + 999.8, middle + 20];
  const above = [widest[2], middle - 20, widest[2] + 10, middle + 20];
  for (let count = 260; count < COUNT; count += 20) {
    const points = scattered(count, LAST_STEP, LAST_STEP, () => 0);
    expect(pairsOf([...corners, widest, above, ...points])).toEqual({ count: 1, trees: 0 });
  }
});

describe.each(BACKENDS)("on %s", (backend) => {
  const spyOnGrid = () => vi.spyOn((backend === "wasm" ? WasmKernel : TsKernel).prototype, "cellPairs");

  test("polygons whose bounds alone overlap are no pair", () => {
    const cellPairs = spyOnGrid();
    const tree = packedTree(backend);
    for (let x = 0; x < 10 * COUNT; x += 20) {
      tree.insertShape(polygon([x, 0, x + 10, 0, x, 10]));
      tree.insert(x + (x === 0 ? 4 : 8), 4, 2, 2);
    }
    expect([...tree.pairs()]).toEqual([0, 1]);
    expect(cellPairs).toHaveLastReturnedWith(COUNT / 2);
  });

  test("too many pairs for one call are refused, and the tree stays usable", { tags: ["soak"] }, () => {
    const cellPairs = spyOnGrid();
    const tree = packedTree(backend);
    // Each box on a lattice of 1000 by 1000 meets the 80 around it.
    const boxes = Float64Array.from(
      { length: 4e6 },
      (_, at) => [(at >> 2) % 1000, Math.floor(at / 4000), 4, 4][at & 3],
    );
    tree.load(boxes);
    expect(() => tree.pairs()).toThrow(
      new RangeError(`There are more than ${MAX_PAIRS} overlapping pairs, which is the limit for one call.`),
    );
    expect(cellPairs.mock.results[0].value).toBeGreaterThan(MAX_PAIRS);
    tree.updateAll(boxes.map((value, at) => (at & 2 ? 0.5 : value)));
    tree.update(0, 0, 0, 1, 0.5);
    expect([...tree.pairs()]).toEqual([0, 1]);
  });
});
