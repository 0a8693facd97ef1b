// All overlapping pairs of a frame. The peers index static boxes once, outside the time, and the others every frame.
import type { PackedQuadtree } from "gamestruct";
import { onBothBackends, peer, type Trial, trial } from "../harness/types";
import type { BoxFrames } from "../scenes/boxes";
import { arePairs } from "../scenes/pair-oracle";
import { type BushItem, boxArrays, bushItems, flatbushMaker } from "./box-forms";
import { listTrial, PairList } from "./pair-list";

export const MINMAX = { format: "minmax" } as const;

function treeTrial({ frames }: BoxFrames, tree: PackedQuadtree, edit: (boxes: Float64Array) => void): Trial {
  return trial({
    cases: frames.length,
    run(frame) {
      edit(frames[frame].boxes);
      return tree.pairs();
    },
    check: (pairs, frame) => arePairs(pairs, frames[frame].pairs),
  });
}

export const ourLoad = onBothBackends<BoxFrames>(async (input, backend) => {
  const tree = new (await import("gamestruct")).PackedQuadtree({ backend });
  return treeTrial(input, tree, (boxes) => tree.load(boxes, MINMAX));
});

export const ourUpdate = onBothBackends<BoxFrames>(async (input, backend) => {
  const { frames, staticCount } = input;
  const tree = new (await import("gamestruct")).PackedQuadtree({ backend });
  tree.load(frames[frames.length - 1].boxes, MINMAX);
  if (staticCount === 0) return treeTrial(input, tree, (boxes) => tree.updateAll(boxes, MINMAX));

  for (let id = 0; id < staticCount; id++) tree.configure(id, { static: true });
  return treeTrial(input, tree, (boxes) => {
    for (let at = 4 * staticCount; at < boxes.length; at += 4) {
      tree.update(at / 4, boxes[at], boxes[at + 1], boxes[at + 2] - boxes[at], boxes[at + 3] - boxes[at + 1]);
    }
  });
});

/** Right when `pairs()` throws a RangeError and the tree can still be used. */
export const ourRefusal = onBothBackends<{ count: number }>(async ({ count }, backend) => {
  const tree = new (await import("gamestruct")).PackedQuadtree({ backend });
  const boxes = new Float64Array(4 * count).fill(1);
  return trial({
    cases: 1,
    run() {
      tree.load(boxes);
      try {
        return tree.pairs();
      } catch (error) {
        return error;
      }
    },
    check: (outcome) => outcome instanceof RangeError && tree.query(0, 0, 3, 3).length === count,
  });
});

export const flatbush = peer<BoxFrames>("flatbush", async (input) => {
  const { frames, staticCount } = input;
  const indexOf = await flatbushMaker();
  const list = new PairList(input);
  const scenery = staticCount > 0 ? indexOf(frames[0].boxes.subarray(0, 4 * staticCount)) : undefined;
  let row = 0;
  // A filter that accepts nothing spares flatbush its array of results.
  const onMoving = (other: number) => other > row && list.add(staticCount + row, staticCount + other);
  const onStatic = (other: number) => list.add(staticCount + row, other);
  return listTrial(input, list, (frame) => {
    const boxes = frames[frame].boxes.subarray(4 * staticCount);
    const index = indexOf(boxes);
    for (row = 0; row < boxes.length / 4; row++) {
      const at = 4 * row;
      index.search(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3], onMoving);
      scenery?.search(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3], onStatic);
    }
  });
});

export const boxIntersect = peer<BoxFrames>("box-intersect", async (input) => {
  const { frames, staticCount } = input;
  const { default: intersect } = await import("box-intersect");
  const list = new PairList(input);
  const scenery = boxArrays(frames[0].boxes, 0, staticCount);
  const moving = frames.map(({ boxes }) => boxArrays(boxes, staticCount));
  const onMoving = (a: number, b: number) => list.add(staticCount + a, staticCount + b);
  const onStatic = (a: number, b: number) => list.add(staticCount + a, b);
  return listTrial(input, list, (frame) => {
    intersect(moving[frame], onMoving);
    intersect(moving[frame], scenery, onStatic);
  });
});

export const rbush = peer<BoxFrames>("rbush", async (input) => {
  const { frames, staticCount } = input;
  const { default: RBush } = await import("rbush");
  const list = new PairList(input);
  const scenery = new RBush<BushItem>().load(bushItems(frames[0].boxes, 0, staticCount));
  const moving = frames.map(({ boxes }) => bushItems(boxes, staticCount));
  return listTrial(input, list, (frame) => {
    const tree = new RBush<BushItem>().load(moving[frame]);
    for (const item of moving[frame]) {
      for (const other of tree.search(item)) if (other.id > item.id) list.add(item.id, other.id);
      if (staticCount > 0) for (const other of scenery.search(item)) list.add(item.id, other.id);
    }
  });
});
