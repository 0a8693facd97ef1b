import { mortonCode, packedX, packedY } from "../map/points";

/**
 * Boxes (left, top, right, bottom) round one goal or more, so that the nearest is found without a look at each.
 * Box 1 holds them all, box n holds 2n and 2n + 1, and the second half of the boxes are the goals themselves.
 */
export function goalTree(goals: readonly number[]): Int32Array {
  const leaves = 1 << (32 - Math.clz32(goals.length - 1));
  const sorted = leaves > 2 ? goals.slice().sort((a, b) => mortonCode(a) - mortonCode(b)) : goals;
  const tree = new Int32Array(8 * leaves);
  for (let leaf = 0; leaf < leaves; leaf++) {
    const goal = sorted[Math.floor((leaf * sorted.length) / leaves)];
    const at = 4 * (leaves + leaf);
    tree[at] = tree[at + 2] = packedX(goal);
    tree[at + 1] = tree[at + 3] = packedY(goal);
  }
  for (let at = 4 * (leaves - 1); at > 0; at -= 4) {
    for (let side = 0; side < 4; side++) {
      tree[at + side] = (side < 2 ? Math.min : Math.max)(tree[2 * at + side], tree[2 * at + 4 + side]);
    }
  }
  return tree;
}
