// The list of pairs that a call writes, a batch at a time.
import {
  HAS_CIRCLES,
  HAS_LAYERS,
  MAX_BATCH,
  MAX_PAIRS,
  NO_TREE,
  STRICT,
} from "../../../../assembly/quadtree/constants";
import type { Found } from "../kernel";
import { itemsOverlap, layersAgree } from "./overlap";
import type { KernelState } from "./state";

export const BATCH_LENGTH = 2 * MAX_BATCH;

export class PairOutput {
  /** Where the next batch goes. */
  cursor = 0;
  /** The static tree being joined, if it may hold stale entries. */
  staleTree = NO_TREE;
  readonly found: Found;

  constructor(found: Found) {
    this.found = found;
  }

  get isFull(): boolean {
    return this.cursor > 2 * MAX_PAIRS;
  }

  start(): this {
    this.cursor = 0;
    this.staleTree = NO_TREE;
    return this;
  }

  /** For one batch, in a list that is not full. */
  makeRoom(): void {
    const { found, cursor } = this;
    if (cursor + BATCH_LENGTH <= found.ids.length) return;
    const wanted = 2 * cursor + 2 * BATCH_LENGTH;
    const ids = new Uint32Array(wanted > MAX_PAIRS ? 2 * MAX_PAIRS + BATCH_LENGTH : wanted);
    ids.set(found.ids);
    found.ids = ids;
  }

  /** Takes the pairs from the cursor up to `end`, whose bounds overlap, and keeps those that the rules let pair. */
  endBatch(state: KernelState, end: number): void {
    this.cursor = state.rules & ~STRICT ? this.#keepTruePairs(state, end) : end;
  }

  #keepTruePairs(state: KernelState, end: number): number {
    const { ids } = this.found;
    const { staleTree } = this;
    let kept = this.cursor;
    for (let next = kept; next < end; next += 2) {
      const lower = ids[next];
      const higher = ids[next + 1];
      if (staleTree !== NO_TREE && state.treeOfItem[lower] !== staleTree && state.treeOfItem[higher] !== staleTree)
        continue;
      if (state.rules & HAS_LAYERS && !layersAgree(state, lower, higher)) continue;
      if (state.rules & HAS_CIRCLES && !itemsOverlap(state, lower, higher)) continue;
      ids[kept++] = lower;
      ids[kept++] = higher;
    }
    return kept;
  }
}

/** Puts the lower id first with no branch, since which it is cannot be predicted. */
export function writePair(ids: Uint32Array, at: number, id: number, other: number): void {
  const excess = (id - other) & ((other - id) >> 31);
  ids[at] = id - excess;
  ids[at + 1] = other + excess;
}
