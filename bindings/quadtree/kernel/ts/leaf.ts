// A leaf keeps each box as quantised bounds: seven bits for each side, counted in steps across the leaf's own bounds,
// and packed into one integer so that one subtraction compares all four. Rounding keeps order, so they never miss an
// overlap, wherever the leaf lies and whatever its size. Callers confirm the hits on the doubles.
import { ALL_LAYERS, DEFAULT_LAYER, HAS_LAYERS, MIN_EXTENT } from "../../../../assembly/quadtree/constants";
import { COUNT, FIRST, LAYERS, MASKS, NODE_DOUBLES, NODE_INTS, SCALE_X, SCALE_Y } from "../nodes";
import type { KernelState } from "./state";

const LAST_STEP = 127;
/** The spare bit of each byte, which a subtraction borrows where a side lies clear. */
const GUARDS = 0x80808080 | 0;

/**
 * `origin` is the place of the leaf's least x or y. It takes places and not values, since doubles passed to a call
 * that the engine does not inline are garbage.
 */
function stepOf(nodes: Float64Array, origin: number, boxes: Float64Array, side: number): number {
  const position = (boxes[side] - nodes[origin]) * nodes[origin + SCALE_X];
  return position < LAST_STEP ? (position > 0 ? position | 0 : 0) : LAST_STEP;
}

/** From the low byte up: minX, minY, and maxX and maxY counted back from the last step. */
function quantize(nodes: Float64Array, leaf: number, boxes: Float64Array, box: number): number {
  const origin = NODE_DOUBLES * leaf;
  const low = stepOf(nodes, origin, boxes, box) | (stepOf(nodes, origin + 1, boxes, box + 1) << 8);
  const high = stepOf(nodes, origin, boxes, box + 2) | (stepOf(nodes, origin + 1, boxes, box + 3) << 8);
  return low | ((high ^ 0x7f7f) << 16);
}

/** Kept above 0 and finite, so that no step is NaN. */
function scaleFor(size: number): number {
  return LAST_STEP / Math.max(Math.min(size, Number.MAX_VALUE), MIN_EXTENT);
}

export function fillLeaf(state: KernelState, leaf: number, first: number, count: number): void {
  const { slots, bounds, slotBounds, quantizedBounds, nodes, links } = state;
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
  nodes[NODE_DOUBLES * leaf] = lowX;
  nodes[NODE_DOUBLES * leaf + 1] = lowY;
  nodes[NODE_DOUBLES * leaf + 2] = highX;
  nodes[NODE_DOUBLES * leaf + 3] = highY;
  nodes[NODE_DOUBLES * leaf + SCALE_X] = scaleFor(highX - lowX);
  nodes[NODE_DOUBLES * leaf + SCALE_Y] = scaleFor(highY - lowY);
  links[NODE_INTS * leaf + FIRST] = first;
  links[NODE_INTS * leaf + COUNT] = count;
  for (let slot = first; slot < first + count; slot++)
    quantizedBounds[slot] = quantize(nodes, leaf, slotBounds, 4 * slot);
  uniteLayers(state, leaf, first, count);
}

function uniteLayers(state: KernelState, leaf: number, first: number, count: number): void {
  let layers = DEFAULT_LAYER;
  let masks = ALL_LAYERS;
  if (state.rules & HAS_LAYERS) {
    layers = masks = 0;
    for (let slot = first; slot < first + count; slot++) {
      layers |= state.layers[state.slots[slot]];
      masks |= state.masks[state.slots[slot]];
    }
  }
  state.links[NODE_INTS * leaf + LAYERS] = layers;
  state.links[NODE_INTS * leaf + MASKS] = masks;
}

function hits(quantizedBounds: Int32Array, first: number, from: number, count: number, probe: number): number {
  // With its halves swapped and its bits flipped, each byte is the most that the same byte of a hit can be.
  const limits = ~((probe << 16) | (probe >>> 16));
  let bits = 0;
  for (let i = count - 1; i >= from; i--)
    bits = (bits << 1) | +(((limits - quantizedBounds[first + i]) & GUARDS) === GUARDS);
  return bits << from;
}

/** A bit for each entry of the leaf that may meet the box. */
export function candidates(
  { nodes, links, quantizedBounds }: KernelState,
  leaf: number,
  boxes: Float64Array,
  box: number,
): number {
  return hits(
    quantizedBounds,
    links[NODE_INTS * leaf + FIRST],
    0,
    links[NODE_INTS * leaf + COUNT],
    quantize(nodes, leaf, boxes, box),
  );
}

/** A bit for each later entry of the leaf that may meet its entry `i`. */
export function laterCandidates(quantizedBounds: Int32Array, first: number, count: number, i: number): number {
  return hits(quantizedBounds, first, i + 1, count, quantizedBounds[first + i]);
}
