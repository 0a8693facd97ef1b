// What a quadtree stores, laid out alike for both backends.
import { MAX_SLOTS_PER_LEAF } from "../../../assembly/quadtree/constants";
import { aligned } from "../../backend/instance";
import { BOX_BYTES, LAYOUT_BYTES, type Layout, MEASURES_BYTES } from "../../generated/quadtree";

export interface ItemColumns {
  /** The id of a spare item, past the last real one, that holds a query's shape. */
  probe: number;

  /** By id: minX, minY, maxX, maxY. A circle's or polygon's are a hair wide, so that rounding cannot hide an overlap. */
  bounds: Float64Array;
  /** By id, three numbers: a circle's x, y and radius; a SIZED box's width and height. */
  measures: Float64Array;
  /** By id: dx and dy of its last motion, if it has the flag HAS_MOVED. */
  motions: Float64Array;
  /** By id: the times of its last two updates, later first. Updates in bulk are not among them. */
  updateTimes: Float64Array;
  layers: Int32Array;
  masks: Int32Array;
  flags: Uint8Array;
  /** By id: the tree that holds its current entry. An entry in any other is stale. */
  treeOfItem: Uint8Array;

  /** By slot: the id. Each tree has a run of slots, and each leaf a part of that run. */
  slots: Int32Array;
  /** By slot: a copy of the bounds, so that neighbours in space are neighbours in memory. */
  slotBounds: Float64Array;
  /** By slot: the bounds in four bytes. Each kernel packs them in its own way. */
  quantizedBounds: Int32Array;
  /** By tree: its root node. */
  roots: Int32Array;
}

/**
 * Static trees shrink eightfold from one to the next, so there are under ten. So do trees of recent edits, above up to
 * sixteen that are too large to swallow without a stall. A renewal puts up to two more runs of that kind on top.
 */
const MAX_TREES = 96;
/** Fewer items are filed afresh within a small part of a frame, so their trees are never renewed in steps. */
export const MIN_RENEWED = 65_536;
/** For more, the room that it takes would not fit in a wasm memory. */
const MAX_RENEWED = 4_194_304;

const MAX_RENEWED_NODES = 2_097_152;
/** For each leaf's worth of items. Full leaves need two, and usual scenes three. */
const NODES_PER_LEAF = 6;

/** The nodes that are kept for a renewal's tree, or 0 if there are no renewals. */
export function renewedNodes(capacity: number, slotsPerLeaf = MAX_SLOTS_PER_LEAF): number {
  const count = Math.ceil((NODES_PER_LEAF * capacity) / slotsPerLeaf);
  return capacity >= MIN_RENEWED && capacity <= MAX_RENEWED && count <= MAX_RENEWED_NODES ? count : 0;
}

/** Room for one set of trees. An edited item has a stale entry as well as its current one. */
export function slotsFor(capacity: number): number {
  return capacity + (capacity >> 2) + 96;
}

/** Byte offsets, after the wasm kernel's header. Nodes come last, so that they can grow. */
export function layOut(capacity: number): Layout {
  const ids = capacity + 1;
  // Only a renewal touches the second set.
  const slotCount = slotsFor(capacity) * (renewedNodes(capacity) > 0 ? 2 : 1);
  let end = aligned(LAYOUT_BYTES);
  const take = (bytes: number): number => {
    end += aligned(bytes);
    return end - aligned(bytes);
  };
  return {
    bounds: take(BOX_BYTES * ids),
    slotBounds: take(BOX_BYTES * slotCount),
    measures: take(MEASURES_BYTES * ids),
    motions: take(16 * ids),
    updateTimes: take(16 * ids),
    layers: take(4 * ids),
    masks: take(4 * ids),
    slots: take(4 * slotCount),
    // A leaf is read 32 bytes at a time, which may reach into the next column.
    quantizedBounds: take(4 * slotCount),
    roots: take(4 * MAX_TREES),
    flags: take(ids),
    treeOfItem: take(ids),
    nodes: end,
    probe: capacity,
    slotCount,
  };
}

export function viewColumns(buffer: ArrayBufferLike, address: number, layout: Layout): ItemColumns {
  const { probe, slotCount } = layout;
  const ids = probe + 1;
  return {
    probe,
    bounds: new Float64Array(buffer, address + layout.bounds, 4 * ids),
    measures: new Float64Array(buffer, address + layout.measures, 3 * ids),
    motions: new Float64Array(buffer, address + layout.motions, 2 * ids),
    updateTimes: new Float64Array(buffer, address + layout.updateTimes, 2 * ids),
    layers: new Int32Array(buffer, address + layout.layers, ids),
    masks: new Int32Array(buffer, address + layout.masks, ids),
    flags: new Uint8Array(buffer, address + layout.flags, ids),
    treeOfItem: new Uint8Array(buffer, address + layout.treeOfItem, ids),
    slots: new Int32Array(buffer, address + layout.slots, slotCount),
    slotBounds: new Float64Array(buffer, address + layout.slotBounds, 4 * slotCount),
    quantizedBounds: new Int32Array(buffer, address + layout.quantizedBounds, slotCount),
    roots: new Int32Array(buffer, address + layout.roots, MAX_TREES),
  };
}

/** Columns in JavaScript memory. */
export function makeColumns(capacity: number): ItemColumns {
  const layout = layOut(capacity);
  return viewColumns(new ArrayBuffer(layout.nodes), 0, layout);
}

/** Copies the items with ids below `idLimit`, and none of the trees. */
export function copyItems(from: ItemColumns, to: ItemColumns, idLimit: number): void {
  to.bounds.set(from.bounds.subarray(0, 4 * idLimit));
  to.measures.set(from.measures.subarray(0, 3 * idLimit));
  to.motions.set(from.motions.subarray(0, 2 * idLimit));
  to.updateTimes.set(from.updateTimes.subarray(0, 2 * idLimit));
  to.layers.set(from.layers.subarray(0, idLimit));
  to.masks.set(from.masks.subarray(0, idLimit));
  to.flags.set(from.flags.subarray(0, idLimit));
}

/** Copies one item, without its place in a tree. */
export function copyItem(from: ItemColumns, fromId: number, to: ItemColumns, toId: number): void {
  for (let i = 0; i < 4; i++) to.bounds[4 * toId + i] = from.bounds[4 * fromId + i];
  for (let i = 0; i < 3; i++) to.measures[3 * toId + i] = from.measures[3 * fromId + i];
  for (let i = 0; i < 2; i++) {
    to.motions[2 * toId + i] = from.motions[2 * fromId + i];
    to.updateTimes[2 * toId + i] = from.updateTimes[2 * fromId + i];
  }
  to.layers[toId] = from.layers[fromId];
  to.masks[toId] = from.masks[fromId];
  to.flags[toId] = from.flags[fromId];
}
