// The quadtree that the running call is about.
import { HAS_LAYERS, HAS_STALE, type Tables } from "../columns";

/** A node is 8 doubles. It starts with its tight bounds, as a box does; a leaf has its marks per unit of length next. */
export const SCALE_X = 4;
export const SCALE_Y = 5;
/** Its integers are at twice its place among the doubles: a leaf's first slot, or a branch's first child. */
export const FIRST = 12;
/** 0 for a branch. */
export const COUNT = 13;
/** The unions over all that it holds. */
export const LAYERS = 14;
export const MASKS = 15;

export interface Store extends Tables {
  nodes: Float64Array;
  links: Int32Array;
  /** Those of the running call. */
  rules: number;
}

/** Whether `tree`'s entry for the item is its current one, and the probe's mask lets it through. */
export function isWanted(store: Store, id: number, tree: number): boolean {
  if (store.rules & HAS_STALE && store.homes[id] !== tree) return false;
  return !(store.rules & HAS_LAYERS) || (store.layers[id] & store.masks[store.probe]) !== 0;
}
