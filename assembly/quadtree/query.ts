// Finds the items that overlap the probe, which is a spare item that holds the query's shape.
import { Span, spanAt } from "../common/memory";
import { HAS_CIRCLES, PROBE_IS_ITEM, STATIC, STRICT } from "./constants";
import { candidates, certainties } from "./leaf";
import { boxesOverlap, layersAgree, shapesOverlap } from "./overlap";
import { Node } from "./records";
import {
  bounds,
  boxAt,
  flagsOf,
  isWanted,
  layout,
  maskOf,
  nodeAt,
  open,
  probe,
  rootOf,
  rules,
  siblingOf,
  slotBounds,
  slots,
} from "./state";

/**
 * Writes the ids to `found`, in no order, and returns their number. `found` must have room for an id for every slot
 * and, after those, for a queue of every node.
 */
export function query(block: usize, found: Span<i32>, callRules: i32, treeCount: i32): i32 {
  open(block, callRules);
  const queue = spanAt<usize>(found.addressOf(layout().slotCount));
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
  const strict = (rules & STRICT) != 0;
  queue[0] = changetype<usize>(root);
  let leafCount = 0;
  for (let next = 0, end = <i32>boxesOverlap(low, high, root, strict); next < end; next++) {
    const node = changetype<Node>(queue[next]);
    if (!(node.layers & mask)) continue;
    if (node.count > 0) {
      queue[leafCount++] = changetype<usize>(node);
      continue;
    }
    const left = nodeAt(node.first);
    queue[end] = changetype<usize>(left);
    end += <i32>boxesOverlap(low, high, left, strict);
    queue[end] = changetype<usize>(siblingOf(left));
    end += <i32>boxesOverlap(low, high, siblingOf(left), strict);
  }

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
    if (rules & PROBE_IS_ITEM && (!layersAgree(id, probe) || (flagsOf(id) & flagsOf(probe) & STATIC) != 0)) continue;
    if (!(rules & HAS_CIRCLES) || shapesOverlap(id, probe)) found[kept++] = id;
  }
  return kept;
}
