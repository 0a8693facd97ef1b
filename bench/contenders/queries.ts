// Single queries on an index that is built outside the time.
import type { Backend, PackedQuadtree } from "gamestruct";
import { onBothBackends, peer, type Trial, trial } from "../harness/types";
import { type NearestQueries, shareRight, type WindowQueries } from "../scenes/boxes";
import { addId, idDigest, squaredDistance } from "../scenes/pair-oracle";
import { type BushItem, bushItems, flatbushMaker } from "./box-forms";
import { MINMAX } from "./pairs";

/** Each takes the row that begins at `at`. */
interface WindowIndex {
  digestOf(windows: Float64Array, at: number): number;
  move?(id: number, to: Float64Array, at: number): void;
}

function windowTrial({ rounds }: WindowQueries, index: WindowIndex): Trial {
  const found = new Int32Array(rounds[0].windows.length / 4);
  return trial({
    cases: rounds.length,
    batch: found.length,
    run(round) {
      const { windows, moves } = rounds[round];
      for (let row = 0; row < found.length; row++) {
        if (moves) index.move?.(moves.ids[row], moves.to, 4 * row);
        found[row] = index.digestOf(windows, 4 * row);
      }
    },
    check: (_, round) => shareRight(rounds[round].digests, (digest, row) => found[row] === digest),
  });
}

async function loadedTree(boxes: Float64Array, backend: Backend): Promise<PackedQuadtree> {
  const tree = new (await import("gamestruct")).PackedQuadtree({ backend });
  tree.load(boxes, MINMAX);
  return tree;
}

export const ourWindows = onBothBackends<WindowQueries>(async (input, backend) => {
  const tree = await loadedTree(input.boxes, backend);
  return windowTrial(input, {
    digestOf: (rows, at) =>
      idDigest(tree.query(rows[at], rows[at + 1], rows[at + 2] - rows[at], rows[at + 3] - rows[at + 1])),
    move: (id, to, at) => tree.update(id, to[at], to[at + 1], to[at + 2] - to[at], to[at + 3] - to[at + 1]),
  });
});

/** A case is one frame: its share of the moves, and then a query. */
export const ourFewMoves = onBothBackends<WindowQueries>(async ({ boxes, rounds }, backend) => {
  const tree = await loadedTree(boxes, backend);
  const { windows, moves, digests } = rounds[0];
  const { ids, to } = moves as NonNullable<typeof moves>;
  const cases = windows.length / 4;
  const movesPerFrame = ids.length / cases;
  tree.query(0, 0, 1, 1);
  return trial({
    cases,
    run(frame) {
      for (let row = frame * movesPerFrame; row < (frame + 1) * movesPerFrame; row++) {
        const at = 4 * row;
        tree.update(ids[row], to[at], to[at + 1], to[at + 2] - to[at], to[at + 3] - to[at + 1]);
      }
      const [minX, minY, maxX, maxY] = windows.subarray(4 * frame);
      return tree.query(minX, minY, maxX - minX, maxY - minY);
    },
    check: (found, frame) => frame % digests.stride > 0 || idDigest(found) === digests.answers[frame / digests.stride],
  });
});

export const flatbushWindows = peer<WindowQueries>("flatbush", async (input) => {
  const index = (await flatbushMaker())(input.boxes);
  return windowTrial(input, {
    digestOf: (rows, at) => idDigest(index.search(rows[at], rows[at + 1], rows[at + 2], rows[at + 3])),
  });
});

export const rbushWindows = peer<WindowQueries>("rbush", async (input) => {
  const items = bushItems(input.boxes);
  const tree = new (await import("rbush")).default<BushItem>().load(items);
  return windowTrial(input, {
    digestOf(rows, at) {
      const found = tree.search({ minX: rows[at], minY: rows[at + 1], maxX: rows[at + 2], maxY: rows[at + 3] });
      let digest = found.length;
      for (const item of found) digest = addId(digest, item.id);
      return digest;
    },
    move(id, to, at) {
      const item = items[id];
      tree.remove(item);
      item.minX = to[at];
      item.minY = to[at + 1];
      item.maxX = to[at + 2];
      item.maxY = to[at + 3];
      tree.insert(item);
    },
  });
});

function nearestTrial({ boxes, count, rounds }: NearestQueries, nearest: (x: number, y: number) => number[]): Trial {
  const batch = rounds[0].points.length / 2;
  return trial({
    cases: rounds.length,
    batch,
    run(round) {
      const { points, distances } = rounds[round];
      const kept: number[][] = [];
      for (let row = 0; row < batch; row++) {
        const ids = nearest(points[2 * row], points[2 * row + 1]);
        if (row % distances.stride === 0) kept.push(ids);
      }
      return kept;
    },
    check(kept, round) {
      const { points, distances } = rounds[round];
      return shareRight(distances, (expected, row) => {
        const ids = kept[row / distances.stride];
        const distanceTo = (id: number) => squaredDistance(boxes, id, points[2 * row], points[2 * row + 1]);
        return new Set(ids).size === count && ids.every((id, rank) => distanceTo(id) === expected[rank]);
      });
    },
  });
}

export const ourNearest = onBothBackends<NearestQueries>(async (input, backend) => {
  const tree = await loadedTree(input.boxes, backend);
  return nearestTrial(input, (x, y) => tree.nearest(x, y, { count: input.count }));
});

export const flatbushNearest = peer<NearestQueries>("flatbush", async (input) => {
  const index = (await flatbushMaker())(input.boxes);
  return nearestTrial(input, (x, y) => index.neighbors(x, y, input.count));
});
