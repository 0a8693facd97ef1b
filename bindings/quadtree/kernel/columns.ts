// What a quadtree stores, laid out alike for both backends. assembly/quadtree/tables.ts reads the same layout.
import { aligned } from "../../backend/instance";

// An item's flags.
export const HELD = 1;
export const STATIC = 2;
export const ROUND = 4;
/** A box that was given by its width and height, which its bounds may not tell to the last bit. */
export const SIZED = 8;

// The rules of a call. Each HAS_ flag may be set needlessly, which costs time and changes no answer.
export const STRICT = 1;
export const HAS_CIRCLES = 2;
export const HAS_LAYERS = 4;
/** Trees hold entries for items that have since been moved or removed. */
export const HAS_STALE = 8;
/** The probe pairs as an item does: both masks count, and two static items never pair. */
export const MUTUAL = 16;

export interface Tables {
  /** The id of a spare item, past the last real one, that holds a query's shape. */
  probe: number;

  /** By id: minX, minY, maxX, maxY. A circle's are a hair wide, so that rounding cannot hide an overlap. */
  bounds: Float64Array;
  /** By id, three numbers: a circle's x, y and radius, or a SIZED box's width and height. */
  measures: Float64Array;
  layers: Int32Array;
  masks: Int32Array;
  flags: Uint8Array;
  /** By id: the tree that holds its current entry. */
  homes: Uint8Array;

  /** By slot: the id. Each tree has a run of slots, and each leaf a part of that run. */
  slots: Int32Array;
  /** By slot: a copy of the bounds, so that neighbours in space are neighbours in memory. */
  slotBounds: Float64Array;
  /** By slot: the bounds in four bytes. Each kernel packs them in its own way. */
  marks: Int32Array;
  /** By tree: its root node. */
  roots: Int32Array;
}

export type Layout = ReturnType<typeof layOut>;

const MAX_TREES = 16;

/** Recent edits are filed twice over, and leaves are read 32 bytes at a time. */
function slotsFor(capacity: number): number {
  return capacity + (capacity >> 3) + 64;
}

/** Byte offsets, in the order of the wasm kernel's header, which comes first. Nodes come last, so that they can grow. */
export function layOut(capacity: number) {
  const ids = capacity + 1;
  const slots = slotsFor(capacity);
  let end = 64;
  const take = (bytes: number): number => {
    end += aligned(bytes);
    return end - aligned(bytes);
  };
  return {
    bounds: take(32 * ids),
    slotBounds: take(32 * slots),
    measures: take(24 * ids),
    layers: take(4 * ids),
    masks: take(4 * ids),
    slots: take(4 * slots),
    marks: take(4 * slots),
    roots: take(4 * MAX_TREES),
    flags: take(ids),
    homes: take(ids),
    nodes: end,
    probe: capacity,
  };
}

export function viewTables(buffer: ArrayBufferLike, address: number, layout: Layout): Tables {
  const ids = layout.probe + 1;
  const slots = slotsFor(layout.probe);
  return {
    probe: layout.probe,
    bounds: new Float64Array(buffer, address + layout.bounds, 4 * ids),
    measures: new Float64Array(buffer, address + layout.measures, 3 * ids),
    layers: new Int32Array(buffer, address + layout.layers, ids),
    masks: new Int32Array(buffer, address + layout.masks, ids),
    flags: new Uint8Array(buffer, address + layout.flags, ids),
    homes: new Uint8Array(buffer, address + layout.homes, ids),
    slots: new Int32Array(buffer, address + layout.slots, slots),
    slotBounds: new Float64Array(buffer, address + layout.slotBounds, 4 * slots),
    marks: new Int32Array(buffer, address + layout.marks, slots),
    roots: new Int32Array(buffer, address + layout.roots, MAX_TREES),
  };
}

/** Tables in JavaScript memory. */
export function makeTables(capacity: number): Tables {
  const layout = layOut(capacity);
  return viewTables(new ArrayBuffer(layout.nodes), 0, layout);
}

/** Copies the items with ids below `idLimit`, and none of the trees. */
export function copyItems(from: Tables, to: Tables, idLimit: number): void {
  to.bounds.set(from.bounds.subarray(0, 4 * idLimit));
  to.measures.set(from.measures.subarray(0, 3 * idLimit));
  to.layers.set(from.layers.subarray(0, idLimit));
  to.masks.set(from.masks.subarray(0, idLimit));
  to.flags.set(from.flags.subarray(0, idLimit));
}

/** Copies one item, without its place in a tree. */
export function copyItem(from: Tables, fromId: number, to: Tables, toId: number): void {
  for (let i = 0; i < 4; i++) to.bounds[4 * toId + i] = from.bounds[4 * fromId + i];
  for (let i = 0; i < 3; i++) to.measures[3 * toId + i] = from.measures[3 * fromId + i];
  to.layers[toId] = from.layers[fromId];
  to.masks[toId] = from.masks[fromId];
  to.flags[toId] = from.flags[fromId];
}
