import { Grid, IndexedPriorityQueue, isWasmSupported, PackedQuadtree, PriorityQueue } from "../../../dist/index.js";

/** Puts a small question to each kernel, with no set-up, and reports who answered what. */
export function exercise() {
  const grid = Grid.from([".#.", ".#.", "..."]);
  const tree = new PackedQuadtree();
  tree.load([0, 0, 10, 10, 50, 50, 1, 1, 5, 5, 10, 10]);
  const queue = new PriorityQueue();
  queue.pushMany([7, 8, 9], [2, 3, 1]);
  return {
    isWasmSupported: isWasmSupported(),
    backends: [grid.backend, tree.backend, queue.backend],
    answers: {
      cost: grid.findPath({ x: 0, y: 0 }, { x: 2, y: 0 }).cost,
      pairs: [...tree.pairs()],
      order: [...queue.popMany()],
    },
    insisting: [
      insistOnWasm((options) => new Grid(2, 2, options)),
      insistOnWasm((options) => new PackedQuadtree(options)),
      insistOnWasm((options) => new PriorityQueue(options)),
      insistOnWasm((options) => new IndexedPriorityQueue(options)),
    ],
  };
}

function insistOnWasm(make) {
  try {
    return make({ backend: "wasm" }).backend;
  } catch (error) {
    return { message: error.message, cause: String(error.cause) };
  }
}
