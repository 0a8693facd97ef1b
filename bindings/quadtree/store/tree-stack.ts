// Decides which items are in which tree, and when a tree is built. Trees are never edited.
//
// They form a stack. When it is tidy there are at most two: the static items, then the moving ones, each built from
// ids in rising order. Pairs always come from a tidy stack, so their order depends on nothing but what is held.
// Queries need not wait for that: edited items get a small tree on top, which swallows the trees below it unless
// they are much larger. So "move one, query, repeat" costs a logarithm and not a rebuild.

import { HAS_STALE, HELD, STATIC } from "../kernel/columns";
import type { QuadtreeKernel, TreeShape } from "../kernel/kernel";

const PENDING = 254;
const HOMELESS = 255;
/** A tree is swallowed unless it is this many times as large as the new one. */
const SIZE_RATIO = 8;
const SMALL_TREE = 32;

/** What the forest needs to know about the items. */
export interface Stock {
  readonly kernel: QuadtreeKernel;
  readonly size: number;
  readonly idLimit: number;
  readonly rules: number;
  readonly settings: TreeShape;
}

export class Forest {
  treeCount = 0;
  /** Goes up with every edit, and with no read. */
  edits = 0;
  /** HAS_STALE or 0, after `prepareForQuery`. */
  staleRule = 0;
  /** After `tidy`, the root nodes; -1 where there is no such item. */
  staticRoot = -1;
  movingRoot = -1;

  readonly #stock: Stock;
  /** Tree t has the slots and nodes from entry t up to entry t + 1. */
  readonly #firstSlots = [0];
  readonly #firstNodes = [0];
  /** The ids edited since the trees were built. Counted apart, since emptying an array would make garbage of its room. */
  readonly #pending: number[] = [];
  #pendingCount = 0;
  /** So much has changed that edits are no longer listed. */
  #needsTidying = true;
  #isStaticFresh = true;
  #isTidy = false;
  #isSearchable = false;

  constructor(stock: Stock) {
    this.#stock = stock;
  }

  get mayHoldStatic(): boolean {
    return this.staticRoot >= 0 || !this.#isStaticFresh;
  }

  /** After a change to any or all of the moving items. */
  movingChanged(): void {
    this.#needsTidying = true;
    this.#changed(0);
  }

  /** After the kernel has dropped its trees. */
  treesLost(): void {
    if (this.staticRoot >= 0) this.#isStaticFresh = false;
    this.movingChanged();
  }

  cleared(): void {
    this.staticRoot = -1;
    this.#isStaticFresh = true;
    this.movingChanged();
  }

  added(homes: Uint8Array, id: number): void {
    homes[id] = HOMELESS;
    this.edited(homes, id, 0);
  }

  /** `flags` has STATIC if the item is static, or was until this edit. */
  edited(homes: Uint8Array, id: number, flags: number): void {
    this.#changed(flags);
    if (this.#needsTidying || homes[id] === PENDING) return;
    homes[id] = PENDING;
    this.#pending[this.#pendingCount++] = id;
    if (this.#pendingCount > this.#largestExtraTree()) this.#needsTidying = true;
  }

  removed(homes: Uint8Array, id: number, flags: number): void {
    this.#changed(flags);
    homes[id] = HOMELESS;
  }

  prepareForQuery(): void {
    if (this.#isSearchable) return;
    if (!this.#needsTidying && this.#pendingCount > 0) this.#filePending();
    const { size } = this.#stock;
    if (this.#needsTidying || this.#firstSlots[this.treeCount] > 2 * size + SMALL_TREE) this.tidy();
    this.staleRule = this.#firstSlots[this.treeCount] > size ? HAS_STALE : 0;
    this.#isSearchable = true;
  }

  tidy(): void {
    if (this.#isTidy) return;
    // Until the end, so that a build that runs out of memory is simply tried again.
    this.#needsTidying = true;
    this.#isSearchable = false;
    if (!this.#isStaticFresh) {
      this.treeCount = 0;
      this.staticRoot = this.#plantAll(HELD | STATIC);
      this.#isStaticFresh = true;
    }
    this.treeCount = this.staticRoot < 0 ? 0 : 1;
    this.movingRoot = this.#plantAll(HELD);
    this.#pendingCount = 0;
    this.#needsTidying = false;
    this.#isTidy = true;
  }

  #changed(flags: number): void {
    this.edits++;
    if (flags & STATIC) this.#isStaticFresh = false;
    this.#isTidy = this.#isSearchable = false;
  }

  /** The tables have slots for extra trees of twice this. */
  #largestExtraTree(): number {
    return (this.#stock.idLimit >> 4) + SMALL_TREE;
  }

  #filePending(): void {
    const firstSlots = this.#firstSlots;
    let tree = this.treeCount;
    let most = this.#pendingCount;
    for (; tree > 0; tree--) {
      const below = firstSlots[tree] - firstSlots[tree - 1];
      if (below > SMALL_TREE && below > SIZE_RATIO * most) break;
      most += below;
    }
    // Also until the end: if the build runs out of memory, the next call tidies.
    this.#needsTidying = true;
    if (most > this.#largestExtraTree()) return;
    if (tree === 0 && this.staticRoot >= 0) this.#isStaticFresh = false;

    const { slots, homes } = this.#stock.kernel.tables();
    let end = firstSlots[tree];
    for (let swallowed = tree; swallowed < this.treeCount; swallowed++) {
      for (let slot = firstSlots[swallowed]; slot < firstSlots[swallowed + 1]; slot++) {
        const id = slots[slot];
        if (homes[id] !== swallowed) continue;
        homes[id] = tree;
        slots[end++] = id;
      }
    }
    while (this.#pendingCount > 0) {
      const id = this.#pending[--this.#pendingCount];
      if (homes[id] !== PENDING) continue;
      homes[id] = tree;
      slots[end++] = id;
    }
    this.treeCount = tree;
    this.#plant(end);
    this.#needsTidying = false;
  }

  #plantAll(kind: number): number {
    const { slots, homes, flags } = this.#stock.kernel.tables();
    const { idLimit, size } = this.#stock;
    if (size === idLimit && !this.mayHoldStatic) {
      homes.fill(0, 0, size);
      for (let id = 0; id < size; id++) slots[id] = id;
      return this.#plant(size);
    }
    const tree = this.treeCount;
    let end = this.#firstSlots[tree];
    for (let id = 0; id < idLimit; id++) {
      if ((flags[id] & (HELD | STATIC)) !== kind) continue;
      homes[id] = tree;
      slots[end++] = id;
    }
    return this.#plant(end);
  }

  /** Builds a tree on top of the stack, over the slots up to `end`. Returns its root, or -1 if there are none. */
  #plant(end: number): number {
    const { kernel, rules, settings } = this.#stock;
    const tree = this.treeCount;
    const first = this.#firstSlots[tree];
    const root = this.#firstNodes[tree];
    if (end === first) return -1;
    this.#firstNodes[tree + 1] = kernel.build(rules, first, end - first, root, settings);
    this.#firstSlots[tree + 1] = end;
    kernel.tables().roots[tree] = root;
    this.treeCount++;
    return root;
  }
}
