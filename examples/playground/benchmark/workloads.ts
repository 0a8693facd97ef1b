import { type Backend, Grid, PackedQuadtree, PriorityQueue } from "gamestruct";
import { seededRandom } from "../../../bench/support/random";

/** The runs take turns through this many inputs, so that none is timed on what the last one left behind. */
export const INPUTS = 4;

export interface Job {
  /** The backend that the structure says it has. */
  backend: Backend;
  /** One timed run, through the public API. Returns a digest of its results. */
  run(input: number): number;
}

export const WORKLOADS = {
  grid: { title: "Grid", task: "20 paths across a 256 × 256 map with one wall in five", prepare: findPaths },
  quadtree: { title: "Quadtree", task: "Load 50,000 boxes and list every overlapping pair", prepare: findPairs },
  heap: { title: "Priority queue", task: "Push 100,000 entries in bulk, then pop them all", prepare: drainQueue },
};

function findPaths(backend: Backend): Job {
  const random = seededRandom(1);
  const tiles = Uint8Array.from({ length: 256 * 256 }, () => (random() < 0.2 ? 1 : 0));
  const grid = Grid.fromFlat(tiles, 256, { backend });
  const openCell = (x: number) => {
    const y = Math.floor(random() * 256);
    grid.setWall(x, y, false);
    return { x, y };
  };
  const trips = inputs(() => Array.from({ length: 20 }, () => [openCell(4), openCell(251)]));
  return {
    backend: grid.backend,
    run: (input) => digest(trips[input].map(([start, goal]) => grid.findPath(start, goal).path.length)),
  };
}

function findPairs(backend: Backend): Job {
  const random = seededRandom(2);
  // Rows of x, y, width, height.
  const boxes = inputs(() =>
    new Float64Array(4 * 50_000).map((_, i) => (i % 4 < 2 ? 4000 * random() : 2 + 10 * random())),
  );
  const tree = new PackedQuadtree({ backend });
  return {
    backend: tree.backend,
    run(input) {
      tree.load(boxes[input]);
      return digest(tree.pairs());
    },
  };
}

function drainQueue(backend: Backend): Job {
  const random = seededRandom(3);
  const ids = new Uint32Array(100_000).map((_, i) => i);
  const priorities = inputs(() => Float64Array.from(ids, random));
  const queue = new PriorityQueue({ backend });
  return {
    backend: queue.backend,
    run(input) {
      queue.pushMany(ids, priorities[input]);
      return digest(queue.popMany());
    },
  };
}

function inputs<Input>(make: () => Input): Input[] {
  return Array.from({ length: INPUTS }, make);
}

/** Depends on every value and on their order. */
function digest(values: ArrayLike<number>): number {
  let hash = values.length;
  for (let i = 0; i < values.length; i++) hash = (Math.imul(hash, 31) + values[i]) | 0;
  return hash;
}
