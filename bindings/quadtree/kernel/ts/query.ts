// The items that overlap the probe.
import { HAS_CIRCLES, PROBE_IS_ITEM, STATIC, STRICT } from "../../../../assembly/quadtree/constants";
import { lowestBit } from "../../../common/bits";
import { boxesOverlap } from "../../../geometry/overlap";
import { COUNT, FIRST, LAYERS, NODE_DOUBLES, NODE_INTS } from "../nodes";
import { candidates } from "./leaf";
import { itemsOverlap, layersAgree } from "./overlap";
import { isWanted, type KernelState } from "./state";

/** Deeper than any tree: each round of sorting splits a run at most twice a level, and then it is halved. */
const MAX_DEPTH = 1024;
const waiting = /* @__PURE__ */ new Int32Array(MAX_DEPTH);

/** Writes the ids to `found`, in no order, and returns their number. */
export function query(state: KernelState, found: Uint32Array, treeCount: number): number {
  let count = 0;
  for (let tree = 0; tree < treeCount; tree++) {
    const end = searchTree(state, state.roots[tree], found, count);
    count = state.rules & ~STRICT ? keepTrueHits(state, found, count, end, tree) : end;
  }
  return count;
}

function searchTree(state: KernelState, root: number, found: Uint32Array, count: number): number {
  const { nodes, links, bounds, slotBounds, slots } = state;
  const box = 4 * state.probe;
  const mask = state.masks[state.probe];
  const strict = (state.rules & STRICT) !== 0;
  waiting[0] = root;
  let waitingCount = boxesOverlap(bounds, box, nodes, NODE_DOUBLES * root, strict);
  while (waitingCount > 0) {
    const node = waiting[--waitingCount];
    if (!(links[NODE_INTS * node + LAYERS] & mask)) continue;
    const first = links[NODE_INTS * node + FIRST];
    if (links[NODE_INTS * node + COUNT] === 0) {
      // Each child is written whether it is wanted or not, to spare branches that cannot be predicted.
      waiting[waitingCount] = first;
      waitingCount += boxesOverlap(bounds, box, nodes, NODE_DOUBLES * first, strict);
      waiting[waitingCount] = first + 1;
      waitingCount += boxesOverlap(bounds, box, nodes, NODE_DOUBLES * (first + 1), strict);
      continue;
    }
    for (let hits = candidates(state, node, bounds, box); hits; hits &= hits - 1) {
      const slot = first + lowestBit(hits);
      found[count] = slots[slot];
      count += boxesOverlap(bounds, box, slotBounds, 4 * slot, strict);
    }
  }
  return count;
}

function keepTrueHits(state: KernelState, found: Uint32Array, start: number, end: number, tree: number): number {
  const { rules, flags, probe } = state;
  let kept = start;
  for (let i = start; i < end; i++) {
    const id = found[i];
    if (!isWanted(state, id, tree)) continue;
    if (rules & PROBE_IS_ITEM && (!layersAgree(state, id, probe) || flags[id] & flags[probe] & STATIC)) continue;
    if (!(rules & HAS_CIRCLES) || itemsOverlap(state, id, probe)) found[kept++] = id;
  }
  return kept;
}
