import { Grid, PackedQuadtree } from "../../../dist/index.js";

// 500 boxes in a row, none touching.
const row = new Float64Array(4 * 500).map((_, i) => [(i >> 2) * 10, 0, 5, 5][i % 4]);
const kept = [];
let onWasm = 0;

// One synchronous loop, so no finalizer could run. Each structure gets a mark of its own to be known by.
for (let i = 0; i < 30_000; i++) {
  const tree = new PackedQuadtree();
  tree.load(row);
  tree.insert((i % 499) * 10, 0, 1, 1);
  const grid = new Grid(64, 64);
  grid.fill({ x: 1, y: 0, width: 1, height: 1 + (i % 63) }, Number.POSITIVE_INFINITY);
  if (tree.backend === "wasm" && grid.backend === "wasm") onWasm++;
  if (i % 200 === 0) kept.push({ tree, grid });
}

const answers = kept.map(({ tree, grid }) => ({
  pairs: [...tree.pairs()],
  cost: grid.findPath({ x: 0, y: 0 }, { x: 2, y: 0 }).cost,
}));
document.querySelector("output").textContent = JSON.stringify({ onWasm, answers });
