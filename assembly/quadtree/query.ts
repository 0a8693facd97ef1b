// The items that overlap the probe.
import { Span, spanAt } from "../common/memory";
import { candidates, certainties } from "./leaf";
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

/** Writes the ids to `scratch`, in no order, and returns their number. `queue` has room for every node. */
export function query(block: usize, scratch: usize, callRules: i32, treeCount: i32, queue: Span<usize>): i32 {
  open(block, callRules);
  const found = spanAt<i32>(scratch);
  let count = 0;
  for (let tree = 0; tree < treeCount; tree++) {
    const end = searchTree(rootOf(tree), found, count, queue);
    count = callRules & ~STRICT ? keepTrueHits(found, count, end, tree) : end;
  }
  return count;
}

/**
 * Level by level and then leaf by leaf, so that few reads from memory wait for the one before. Whether a
 * node overlaps cannot be predicted, so each is written in any case, and the end moves on only if it counts.
 */
function searchTree(root: Node, found: Span<i32>, start: i32, queue: Span<usize>): i32 {
  const low = boxAt(bounds, probe).low;
  const high = boxAt(bounds, probe).high;
  const mask = maskOf(probe);
  queue[0] = changetype<usize>(root);
  let leafCount = 0;
  for (let next = 0, end = <i32>boxesMeet(low, high, root); next < end; next++) {
    const node = changetype<Node>(queue[next]);
    if (!(node.layers & mask)) continue;
    if (node.count > 0) {
      queue[leafCount++] = changetype<usize>(node);
      continue;
    }
    const left = nodeAt(node.first);
    queue[end] = changetype<usize>(left);
    end += <i32>boxesMeet(low, high, left);
    queue[end] = changetype<usize>(siblingOf(left));
    end += <i32>boxesMeet(low, high, siblingOf(left));
  }

  const strict = (rules & STRICT) != 0;
  let count = start;
  for (let i = 0; i < leafCount; i++) {
    const leaf = changetype<Node>(queue[i]);
    const certain = certainties(leaf, low, high);
    for (let hits = candidates(leaf, low, high); hits; hits &= hits - 1) {
      const slot = leaf.first + ctz(hits);
      found[count] = slots[slot];
      if (hits & -hits & certain) count++;
      else count += <i32>boxesOverlap(low, high, boxAt(slotBounds, slot), strict);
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
