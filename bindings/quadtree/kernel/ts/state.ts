// The quadtree that the running call is about.
import { HAS_LAYERS, HAS_STALE } from "../../../../assembly/quadtree/constants";
import type { ItemColumns } from "../columns";
import { NODE_INTS, type Nodes } from "../nodes";

export interface KernelState extends ItemColumns, Nodes {
  /** Those of the running call. */
  rules: number;
}

export function reserveNodes(state: KernelState, count: number): void {
  if (NODE_INTS * count <= state.links.length) return;
  const links = new Int32Array(2 * NODE_INTS * count);
  links.set(state.links);
  state.links = links;
  state.nodes = new Float64Array(links.buffer);
}

/** Whether `tree`'s entry for the item is its current one, and the probe's mask lets it through. */
export function isWanted(state: KernelState, id: number, tree: number): boolean {
  if (state.rules & HAS_STALE && state.treeOfItem[id] !== tree) return false;
  return !(state.rules & HAS_LAYERS) || (state.layers[id] & state.masks[state.probe]) !== 0;
}
