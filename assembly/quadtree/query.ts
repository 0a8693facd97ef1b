// The items that overlap the probe.
import { Span, spanAt } from "../common/memory";
import { candidates } from "./leaf";
import { boxesMeet, boxesOverlap, layersAgree, shapesOverlap } from "./overlap";
import {
  bounds,
  boxAt,
  flagsOf,
  HAS_CIRCLES,
  isWanted,
  maskOf,
  MUTUAL,
  Node,
  nodeAt,
  open,
  probe,
  rootOf,
  rules,
  siblingOf,
  slotBounds,
  slots,
  STATIC,
  STRICT,
} from "./tables";

/** Deeper than any tree: 40 rounds of 16 halvings, and 23 more. */
const waiting = spanAt<usize>(memory.data(1024 * 4, 4));

/** Writes the ids to `scratch`, in no order, and returns their number. */
export function query(block: usize, scratch: usize, callRules: i32, treeCount: i32): i32 {
  open(block, callRules);
  const found = spanAt<i32>(scratch);
  let count = 0;
  for (let tree = 0; tree < treeCount; tree++) {
    const end = searchTree(rootOf(tree), found, count);
    count = callRules & ~STRICT ? keepTrueHits(found, count, end, tree) : end;
  }
  return count;
}

function searchTree(root: Node, found: Span<i32>, count: i32): i32 {
  const low = boxAt(bounds, probe).low;
  const high = boxAt(bounds, probe).high;
  const mask = maskOf(probe);
  const strict = (rules & STRICT) != 0;
  waiting[0] = changetype<usize>(root);
  let waitingCount = <i32>boxesMeet(low, high, root);
  while (waitingCount > 0) {
    const node = changetype<Node>(waiting[--waitingCount]);
    if (!(node.layers & mask)) continue;
    if (node.count == 0) {
      // Each child is written whether it is wanted or not, to spare branches that cannot be predicted.
      const left = nodeAt(node.first);
      waiting[waitingCount] = changetype<usize>(left);
      waitingCount += <i32>boxesMeet(low, high, left);
      waiting[waitingCount] = changetype<usize>(siblingOf(left));
      waitingCount += <i32>boxesMeet(low, high, siblingOf(left));
      continue;
    }
    for (let hits = candidates(node, low, high); hits; hits &= hits - 1) {
      const slot = node.first + ctz(hits);
      found[count] = slots[slot];
      count += <i32>boxesOverlap(low, high, boxAt(slotBounds, slot), strict);
    }
  }
  return count;
}

function keepTrueHits(found: Span<i32>, start: i32, end: i32, tree: i32): i32 {
  let kept = start;
  for (let i = start; i < end; i++) {
    const id = found[i];
    if (!isWanted(id, tree)) continue;
    if (rules & MUTUAL && (!layersAgree(id, probe) || (flagsOf(id) & flagsOf(probe) & STATIC) != 0)) continue;
    if (!(rules & HAS_CIRCLES) || shapesOverlap(id, probe)) found[kept++] = id;
  }
  return kept;
}
