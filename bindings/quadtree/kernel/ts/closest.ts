// The items that rank first by a key, ties going to the lowest id. For a probe at rest the key is the distance from
// its corner to the item; for a cast it is the time at which its bounds first meet the item's.
import { ROUNDING_MARGIN } from "../../../../assembly/common/rounding";
import { HAS_CIRCLES, ROUND } from "../../../../assembly/quadtree/constants";
import type { ClosestParams } from "../../../generated/quadtree";
import { gapTo, lengthOf } from "../../../geometry/distance";
import { COUNT, FIRST, LAYERS, NODE_DOUBLES, NODE_INTS } from "../nodes";
import { isWanted, type KernelState } from "./state";

/** A circle's distance may round to a hair less than that of its bounds. */
const SLACK = 1 + ROUNDING_MARGIN;

/** Fields, unlike variables of the module, hold a double without allocating. No key above `cutoff` can get in. */
const search = { isCast: false, motionX: NaN, motionY: NaN, cutoff: NaN, count: 0, maxCount: 0 };
/** The best so far, as a heap with the worst on top. */
let ids: Uint32Array;
let keys: Float64Array;

/** Writes up to `maxCount` ids and their keys, best first, and returns their number. */
export function closest(
  state: KernelState,
  params: ClosestParams,
  foundIds: Uint32Array,
  foundKeys: Float64Array,
): number {
  const { treeCount, maxCount, maxKey, dx, dy } = params;
  search.isCast = dx !== 0 || dy !== 0;
  search.motionX = dx;
  search.motionY = dy;
  search.cutoff = maxKey;
  search.count = 0;
  search.maxCount = maxCount;
  ids = foundIds;
  keys = foundKeys;
  for (let tree = 0; tree < treeCount; tree++) visit(state, state.roots[tree], tree);
  // Heapsort: the worst goes to the end, again and again.
  for (let last = search.count - 1; last > 0; last--) {
    const id = ids[last];
    const key = keys[last];
    ids[last] = ids[0];
    keys[last] = keys[0];
    replaceWorst(id, key, last);
  }
  return search.count;
}

/** Infinity for a miss. */
function entryTime({ bounds, probe }: KernelState, boxes: Float64Array, box: number): number {
  let enter = 0;
  let exit = Infinity;
  for (let axis = 0; axis < 2; axis++) {
    const motion = axis === 0 ? search.motionX : search.motionY;
    const toStart = boxes[box + axis] - bounds[4 * probe + axis + 2];
    const toEnd = boxes[box + axis + 2] - bounds[4 * probe + axis];
    if (motion !== 0) {
      enter = Math.max(enter, (motion > 0 ? toStart : toEnd) / motion);
      exit = Math.min(exit, (motion > 0 ? toEnd : toStart) / motion);
    } else if (toStart > 0 || toEnd < 0) return Infinity;
  }
  return enter <= exit ? enter : Infinity;
}

function keyOf(state: KernelState, boxes: Float64Array, box: number): number {
  if (search.isCast) return entryTime(state, boxes, box);
  const { bounds, probe } = state;
  const gapX = gapTo(bounds[4 * probe], boxes[box], boxes[box + 2]);
  return lengthOf(gapX, gapTo(bounds[4 * probe + 1], boxes[box + 1], boxes[box + 3]));
}

function visit(state: KernelState, node: number, tree: number): void {
  const { nodes, links } = state;
  if (!(links[NODE_INTS * node + LAYERS] & state.masks[state.probe])) return;
  const first = links[NODE_INTS * node + FIRST];
  if (links[NODE_INTS * node + COUNT] > 0) {
    visitLeaf(state, first, links[NODE_INTS * node + COUNT], tree);
    return;
  }
  const leftKey = keyOf(state, nodes, NODE_DOUBLES * first);
  const rightKey = keyOf(state, nodes, NODE_DOUBLES * (first + 1));
  const leftLeads = leftKey <= rightKey;
  if ((leftLeads ? leftKey : rightKey) <= search.cutoff * SLACK) visit(state, leftLeads ? first : first + 1, tree);
  if ((leftLeads ? rightKey : leftKey) <= search.cutoff * SLACK) visit(state, leftLeads ? first + 1 : first, tree);
}

function visitLeaf(state: KernelState, first: number, count: number, tree: number): void {
  const { slotBounds, slots, bounds, measures, probe } = state;
  for (let slot = first; slot < first + count; slot++) {
    let key = keyOf(state, slotBounds, 4 * slot);
    if (key > search.cutoff * SLACK) continue;
    const id = slots[slot];
    if (!isWanted(state, id, tree)) continue;
    if (state.rules & HAS_CIRCLES && !search.isCast && state.flags[id] & ROUND) {
      const toCentre = lengthOf(measures[3 * id] - bounds[4 * probe], measures[3 * id + 1] - bounds[4 * probe + 1]);
      key = Math.max(0, toCentre - measures[3 * id + 2]);
    }
    if (key <= search.cutoff) offer(id, key);
  }
}

function isWorse(place: number, id: number, key: number): boolean {
  return keys[place] > key || (keys[place] === key && ids[place] > id);
}

function offer(id: number, key: number): void {
  if (search.count < search.maxCount) {
    let place = search.count++;
    for (; place > 0 && !isWorse((place - 1) >> 1, id, key); place = (place - 1) >> 1) {
      ids[place] = ids[(place - 1) >> 1];
      keys[place] = keys[(place - 1) >> 1];
    }
    ids[place] = id;
    keys[place] = key;
  } else if (isWorse(0, id, key)) {
    replaceWorst(id, key, search.count);
  }
  if (search.count === search.maxCount) search.cutoff = keys[0];
}

function replaceWorst(id: number, key: number, size: number): void {
  let place = 0;
  for (let child = 1; child < size; child = 2 * place + 1) {
    if (child + 1 < size && isWorse(child + 1, ids[child], keys[child])) child++;
    if (!isWorse(child, id, key)) break;
    ids[place] = ids[child];
    keys[place] = keys[child];
    place = child;
  }
  ids[place] = id;
  keys[place] = key;
}
