// The items that overlap the probe.
import { lowestBit } from "../../../common/bits";
import { HAS_CIRCLES, MUTUAL, STATIC, STRICT } from "../columns";
import { candidates } from "./leaf";
import { boxesMeet, boxesOverlap, layersAgree, shapesOverlap } from "./overlap";
import { COUNT, FIRST, isWanted, LAYERS, type Store } from "./state";

/** Deeper than any tree: 40 rounds of 16 halvings, and 23 more. */
const waiting = /* @__PURE__ */ new Int32Array(1024);

/** Writes the ids to `found`, in no order, and returns their number. */
export function query(store: Store, found: Uint32Array, treeCount: number): number {
  let count = 0;
  for (let tree = 0; tree < treeCount; tree++) {
    const end = searchTree(store, store.roots[tree], found, count);
    count = store.rules & ~STRICT ? keepTrueHits(store, found, count, end, tree) : end;
  }
  return count;
}

function searchTree(store: Store, root: number, found: Uint32Array, count: number): number {
  const { nodes, links, bounds, slotBounds, slots } = store;
  const box = 4 * store.probe;
  const mask = store.masks[store.probe];
  const strict = (store.rules & STRICT) !== 0;
  waiting[0] = root;
  let waitingCount = boxesMeet(bounds, box, nodes, 8 * root);
  while (waitingCount > 0) {
    const node = waiting[--waitingCount];
    if (!(links[16 * node + LAYERS] & mask)) continue;
    const first = links[16 * node + FIRST];
    if (links[16 * node + COUNT] === 0) {
      // Each child is written whether it is wanted or not, to spare branches that cannot be predicted.
      waiting[waitingCount] = first;
      waitingCount += boxesMeet(bounds, box, nodes, 8 * first);
      waiting[waitingCount] = first + 1;
      waitingCount += boxesMeet(bounds, box, nodes, 8 * first + 8);
      continue;
    }
    for (let hits = candidates(store, node, bounds, box); hits; hits &= hits - 1) {
      const slot = first + lowestBit(hits);
      found[count] = slots[slot];
      count += boxesOverlap(bounds, box, slotBounds, 4 * slot, strict);
    }
  }
  return count;
}

function keepTrueHits(store: Store, found: Uint32Array, start: number, end: number, tree: number): number {
  const { rules, flags, probe } = store;
  let kept = start;
  for (let i = start; i < end; i++) {
    const id = found[i];
    if (!isWanted(store, id, tree)) continue;
    if (rules & MUTUAL && (!layersAgree(store, id, probe) || flags[id] & flags[probe] & STATIC)) continue;
    if (!(rules & HAS_CIRCLES) || shapesOverlap(store, id, probe)) found[kept++] = id;
  }
  return kept;
}
