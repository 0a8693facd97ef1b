// The quadtree that the running call is about.
import { HAS_LAYERS, HAS_STALE } from "../../../../assembly/quadtree/constants";
import type { ItemColumns } from "../columns";

// Nodes are read through two views of one buffer, as doubles and as integers. Wasm never sees them.
export const NODE_DOUBLES = 8;
export const NODE_INTS = 16;
/** A node starts with its tight bounds, as a box does. A leaf's steps per unit of length come next. */
export const SCALE_X = 4;
export const SCALE_Y = 5;
/** Among the integers: a leaf's first slot, or the first of a branch's two children. */
export const FIRST = 12;
/** 0 for a branch. */
export const COUNT = 13;
/** The unions over all that it holds. */
export const LAYERS = 14;
export const MASKS = 15;

export interface KernelState extends ItemColumns {
  nodes: Float64Array;
  links: Int32Array;
  /** Those of the running call. */
  rules: number;
}

/** Whether `tree`'s entry for the item is its current one, and the probe's mask lets it through. */
export function isWanted(state: KernelState, id: number, tree: number): boolean {
  if (state.rules & HAS_STALE && state.treeOfItem[id] !== tree) return false;
  return !(state.rules & HAS_LAYERS) || (state.layers[id] & state.masks[state.probe]) !== 0;
}
