// A leaf keeps each box as four 7-bit marks on a ruler laid across the leaf's own bounds, packed into one integer.
// Rounding keeps order, so marks never miss an overlap, wherever the leaf lies and whatever its size; and one
// subtraction compares all four sides. Callers confirm the hits on the doubles.
import { HAS_LAYERS } from "../columns";
import { COUNT, FIRST, LAYERS, MASKS, SCALE_X, SCALE_Y, type Store } from "./state";

const LAST_MARK = 127;
/** The spare bit of each byte, which a subtraction borrows where a side lies clear. */
const GUARDS = 0x80808080 | 0;

function mark(offset: number, scale: number): number {
  const position = offset * scale;
  return position < LAST_MARK ? (position > 0 ? position | 0 : 0) : LAST_MARK;
}

/** From the low byte up: minX, minY, and maxX and maxY counted back from the ruler's end. */
function marksOf(nodes: Float64Array, leaf: number, boxes: Float64Array, box: number): number {
  const x = nodes[8 * leaf];
  const y = nodes[8 * leaf + 1];
  const scaleX = nodes[8 * leaf + SCALE_X];
  const scaleY = nodes[8 * leaf + SCALE_Y];
  const low = mark(boxes[box] - x, scaleX) | (mark(boxes[box + 1] - y, scaleY) << 8);
  const high = mark(boxes[box + 2] - x, scaleX) | (mark(boxes[box + 3] - y, scaleY) << 8);
  return low | ((high ^ 0x7f7f) << 16);
}

/** Kept above 0 and finite, so that no mark is NaN. */
function scaleFor(size: number): number {
  return LAST_MARK / Math.max(Math.min(size, Number.MAX_VALUE), 1e-300);
}

export function fillLeaf(store: Store, leaf: number, first: number, count: number): void {
  const { slots, bounds, slotBounds, marks, nodes, links } = store;
  let lowX = Infinity;
  let lowY = Infinity;
  let highX = -Infinity;
  let highY = -Infinity;
  for (let slot = first; slot < first + count; slot++) {
    const box = 4 * slots[slot];
    slotBounds[4 * slot] = bounds[box];
    slotBounds[4 * slot + 1] = bounds[box + 1];
    slotBounds[4 * slot + 2] = bounds[box + 2];
    slotBounds[4 * slot + 3] = bounds[box + 3];
  }
  for (let box = 4 * first; box < 4 * (first + count); box += 4) {
    if (slotBounds[box] < lowX) lowX = slotBounds[box];
    if (slotBounds[box + 1] < lowY) lowY = slotBounds[box + 1];
    if (slotBounds[box + 2] > highX) highX = slotBounds[box + 2];
    if (slotBounds[box + 3] > highY) highY = slotBounds[box + 3];
  }
  nodes[8 * leaf] = lowX;
  nodes[8 * leaf + 1] = lowY;
  nodes[8 * leaf + 2] = highX;
  nodes[8 * leaf + 3] = highY;
  nodes[8 * leaf + SCALE_X] = scaleFor(highX - lowX);
  nodes[8 * leaf + SCALE_Y] = scaleFor(highY - lowY);
  links[16 * leaf + FIRST] = first;
  links[16 * leaf + COUNT] = count;
  for (let slot = first; slot < first + count; slot++) marks[slot] = marksOf(nodes, leaf, slotBounds, 4 * slot);
  uniteLayers(store, leaf, first, count);
}

function uniteLayers(store: Store, leaf: number, first: number, count: number): void {
  let layers = 1;
  let masks = -1;
  if (store.rules & HAS_LAYERS) {
    layers = masks = 0;
    for (let slot = first; slot < first + count; slot++) {
      layers |= store.layers[store.slots[slot]];
      masks |= store.masks[store.slots[slot]];
    }
  }
  store.links[16 * leaf + LAYERS] = layers;
  store.links[16 * leaf + MASKS] = masks;
}

function hits(marks: Int32Array, first: number, from: number, count: number, probeMarks: number): number {
  // With its halves swapped and its bits flipped, each byte is the most that the same byte of a hit can be.
  const most = ~((probeMarks << 16) | (probeMarks >>> 16));
  let bits = 0;
  for (let i = count - 1; i >= from; i--) bits = (bits << 1) | +(((most - marks[first + i]) & GUARDS) === GUARDS);
  return bits << from;
}

/** A bit for each entry of the leaf that may meet the box. */
export function candidates({ nodes, links, marks }: Store, leaf: number, boxes: Float64Array, box: number): number {
  return hits(marks, links[16 * leaf + FIRST], 0, links[16 * leaf + COUNT], marksOf(nodes, leaf, boxes, box));
}

/** A bit for each later entry of the leaf that may meet its entry `i`. */
export function laterCandidates(marks: Int32Array, first: number, count: number, i: number): number {
  return hits(marks, first, i + 1, count, marks[first + i]);
}
