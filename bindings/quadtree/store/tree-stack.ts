// Decides which items are in which tree, and when a tree is built. A tree is never edited: an edit leaves a stale entry
// behind, which searches pass over.
//
// The trees form a stack: static items at the bottom, then one tree of the moving items, then recent edits. Edited items
// get a small tree, which swallows those below it unless they are much larger (Bentley and Saxe's logarithmic method).
// So "move one, query, repeat" and "remove one coin a frame" each cost a logarithm and not a rebuild. Pairs need the
// stack to be tidy, which means with no trees of recent edits.
//
// Once the recent edits are many, the trees are built afresh. For a search among very many items that would stall a
// frame, so there a `Renewal` does it in step with further edits. Its tree goes on top of the worn ones, which are then
// dead, and the next renewal's tree takes their place.
import { ALL_LAYERS, HAS_STALE, NO_TREE } from "../../../assembly/quadtree/constants";
import { IdSet } from "../id-set";
import { type ItemColumns, MIN_RENEWED, renewedNodes, slotsFor } from "../kernel/columns";
import { type HeldItems, Renewal, type Site } from "./renewal";

/** In the column `treeOfItem`, for an item that waits for a tree. */
const PENDING = NO_TREE - 1;
/** A tree is swallowed unless it is this many times as large as the new one. */
const SIZE_RATIO = 8;
const SMALL_TREE = 32;
/** A build of fewer items takes about a millisecond. */
const MIN_STALLING = 16_384;

/** How many edits to `count` items are patched over before their tree is built afresh. */
function patchLimit(count: number): number {
  return (count >> 3) + SMALL_TREE;
}

/** How many of `count` items a few edits may cause to be filed at once. A renewal ends within as many edits. */
function stepLimit(count: number): number {
  return count >> 6;
}

export class TreeStack {
  treeCount = 0;
  /** Goes up with every edit, and with no read. */
  edits = 0;
  /** HAS_STALE or 0, after `prepareForQuery` or `prepareForPairs`. */
  staleRule = 0;

  readonly #items: HeldItems;
  /** Tree t has the slots and nodes from entry t up to entry t + 1. */
  readonly #firstSlots = [0];
  readonly #firstNodes = [0];
  #staticTreeCount = 0;
  /** No tree below this one is swallowed by one of recent edits. */
  #firstSwallowed = 0;
  #renewal: Renewal | undefined = undefined;
  #editsBeforeRenewal = 0;
  /** The room of the trees that the last renewal left dead. */
  #vacancy: Site | undefined = undefined;
  /** The static items whose current entry is not in a static tree. */
  readonly #looseStatics = new IdSet();
  /** The ids that are in no tree. Counted apart, since emptying an array would make garbage of its room. */
  readonly #pending: number[] = [];
  #pendingCount = 0;
  #pendingLayers = 0;
  /** So much has changed that edits are no longer listed. */
  #needsRebuild = true;
  #isTidy = false;
  #isSearchable = false;

  constructor(items: HeldItems) {
    this.#items = items;
  }

  /** After a change to any or all of the moving items. */
  movingChanged(): void {
    this.#needsRebuild = true;
    this.#changed();
  }

  /** After the kernel has dropped its trees to make room for `capacity` items. */
  resized(capacity: number): void {
    this.#looseStatics.reserve(capacity);
    this.cleared();
  }

  cleared(): void {
    this.#staticTreeCount = 0;
    this.#looseStatics.clear();
    this.movingChanged();
  }

  added(columns: ItemColumns, id: number, isStatic = false): void {
    columns.treeOfItem[id] = NO_TREE;
    this.edited(columns, id, isStatic);
  }

  edited({ treeOfItem, layers }: ItemColumns, id: number, isStatic: boolean): void {
    this.#changed();
    this.#pendingLayers = (this.#pendingCount > 0 ? this.#pendingLayers : 0) | layers[id];
    if (isStatic) this.#looseStatics.add(id);
    else if (this.#looseStatics.size > 0) this.#looseStatics.delete(id);
    if (treeOfItem[id] === PENDING) return;
    treeOfItem[id] = PENDING;
    if (this.#needsRebuild) return;
    this.#pending[this.#pendingCount++] = id;
    if (this.#pendingCount > patchLimit(this.#items.size)) this.#needsRebuild = true;
  }

  removed(treeOfItem: Uint8Array, id: number, wasStatic: boolean): void {
    const staysTidy = this.#isTidy && wasStatic;
    this.#changed();
    this.#isTidy = staysTidy;
    this.#looseStatics.delete(id);
    treeOfItem[id] = NO_TREE;
  }

  /** For a search that finds only items on the layers in `mask`. */
  prepareForQuery(mask: number = ALL_LAYERS): void {
    if (this.#isSearchable) return;
    if (!this.#needsRebuild && this.#pendingCount > 0) {
      // Characters that move one by one, and look only at scenery, need not be filed for each other.
      this.staleRule = HAS_STALE;
      if (!(this.#pendingLayers & mask)) return;
      this.#filePending();
    }
    if (!this.#needsRebuild && !this.#renewal && this.#isMostlyStale()) this.#renewOrGiveUp();
    if (!this.#needsRebuild && this.#renewal) this.#advance(this.#renewal);
    if (this.#needsRebuild) this.#rebuild();
    this.staleRule = this.#firstSlots[this.treeCount] > this.#items.size ? HAS_STALE : 0;
    this.#isSearchable = true;
  }

  /** Afterwards the top tree, if any item moves, is built from the moving ids in rising order. */
  prepareForPairs(): void {
    if (!this.#isTidy || this.#isMostlyStale()) this.#rebuild();
    this.prepareForQuery();
  }

  #changed(): void {
    this.edits++;
    this.#isTidy = this.#isSearchable = false;
  }

  #isMostlyStale(): boolean {
    const vacant = this.#vacancy ? this.#vacancy.endSlot - this.#vacancy.firstSlot : 0;
    return this.#firstSlots[this.treeCount] - vacant > 2 * this.#items.size + SMALL_TREE;
  }

  /** Whether the first `treeCount` trees, which are static, have too many stale entries to be kept. */
  #areStaticsWorn(treeCount: number): boolean {
    const { size } = this.#items.statics;
    return treeCount === 0 || this.#firstSlots[treeCount] + this.#looseStatics.size - size > patchLimit(size);
  }

  #rebuild(): void {
    // Until the end, so that a build that runs out of memory is simply tried again.
    this.#needsRebuild = true;
    this.#isSearchable = this.#isTidy = false;
    this.#renewal = this.#vacancy = undefined;
    this.treeCount = this.#staticTreeCount;
    this.#staticTreeCount = 0;
    this.#fileStatics();
    this.#firstSwallowed = this.#staticTreeCount = this.treeCount;
    this.#buildTree(this.#append(this.#items.moving, this.#firstSlots[this.treeCount]));
    this.#pendingCount = 0;
    this.#needsRebuild = false;
    this.#isTidy = true;
  }

  /** With only static trees on the stack. */
  #fileStatics(): void {
    const { statics } = this.#items;
    const loose = this.#looseStatics;
    if (this.#areStaticsWorn(this.treeCount)) {
      this.treeCount = 0;
      this.#buildTree(this.#append(statics, 0));
    } else if (loose.size > 0) {
      this.#buildTree(this.#append(loose, this.#swallowFrom(this.#lowestToSwallow(0, loose.size))));
    }
    loose.clear();
  }

  #filePending(): void {
    const { kernel, size } = this.#items;
    let tree = this.#lowestToSwallow(this.#firstSwallowed, this.#pendingCount);
    const lastEnd = this.#firstSlots[this.treeCount] + this.#pendingCount;
    if (lastEnd - this.#firstSlots[tree] > patchLimit(size)) {
      if (!this.#renewal) this.#renewOrGiveUp();
      if (this.#needsRebuild) return;
      tree = this.treeCount;
    } else {
      // Swallowing stops short of a build that would stall the frame.
      const most = Math.max(stepLimit(size), MIN_STALLING, SIZE_RATIO * this.#pendingCount);
      while (lastEnd - this.#firstSlots[tree] > most) tree++;
    }
    const { slots, treeOfItem } = kernel.columns();
    // Also until the end: if there is no room or the build runs out of memory, a rebuild follows.
    this.#needsRebuild = true;
    if (this.#firstSlots[this.treeCount] + this.#pendingCount >= slots.length) return;
    let end = this.#swallowFrom(tree);
    while (this.#pendingCount > 0) {
      const id = this.#pending[--this.#pendingCount];
      if (treeOfItem[id] !== PENDING) continue;
      treeOfItem[id] = tree;
      slots[end++] = id;
    }
    this.#buildTree(end);
    this.#needsRebuild = false;
  }

  /** Begins a renewal, unless a rebuild is no worse or there is no room. */
  #renewOrGiveUp(): void {
    const { kernel, size, moving } = this.#items;
    this.#needsRebuild = true;
    // A vacancy lies above the static trees and has no room for their items, so those wait for the renewal after.
    if (!this.#vacancy && this.#areStaticsWorn(this.#staticTreeCount)) this.#staticTreeCount = 0;
    const firstWorn = this.#staticTreeCount;
    const count = (firstWorn > 0 ? moving.size + this.#looseStatics.size : size) - this.#pendingCount;
    if (count < MIN_RENEWED || this.#pendingCount > stepLimit(size)) return;
    const site = this.#siteFor(count + this.#pendingCount);
    if (!site) return;
    this.#renewal = new Renewal(this.#items, firstWorn, this.treeCount, site);
    kernel.columns().roots[site.tree] = this.#renewal.root;
    if (!this.#vacancy) this.#pushSite(site);
    this.#firstSwallowed = this.treeCount;
    this.#editsBeforeRenewal = this.edits;
    this.#needsRebuild = this.#isTidy = false;
  }

  /** A site on top of the stack leaves room below it for as many items as the quadtree can come to hold. */
  #siteFor(count: number): Site | undefined {
    const vacancy = this.#vacancy;
    if (vacancy) return vacancy.firstSlot + count <= vacancy.endSlot ? vacancy : undefined;
    const { probe: capacity, slots } = this.#items.kernel.columns();
    const nodeCount = renewedNodes(capacity, this.#items.settings.slotsPerLeaf);
    const tree = this.treeCount;
    const firstSlot = Math.max(this.#firstSlots[tree], slotsFor(capacity));
    const firstNode = Math.max(this.#firstNodes[tree], this.#firstNodes[this.#staticTreeCount] + nodeCount);
    if (firstSlot + count >= slots.length || nodeCount === 0) return undefined;
    return { tree, firstSlot, endSlot: firstSlot + count, firstNode, endNode: firstNode + nodeCount };
  }

  #pushSite({ tree, endSlot, endNode }: Site): void {
    this.#firstSlots[tree + 1] = endSlot;
    this.#firstNodes[tree + 1] = endNode;
    this.treeCount = tree + 1;
  }

  /** Paced by edits, so that reading more often does no more work. */
  #advance(renewal: Renewal): void {
    const share = (this.edits - this.#editsBeforeRenewal) / (stepLimit(this.#items.size) + 1);
    this.#needsRebuild = true;
    if (!renewal.advanceTo(share)) return;
    this.#needsRebuild = false;
    if (share < 1) return;
    this.#renewal = undefined;
    if (this.#vacancy) this.#dropTreesAbove(renewal);
    else this.#vacateTreesBelow(renewal);
  }

  /** The worn trees keep their numbers, but are given an empty root. */
  #vacateTreesBelow({ firstWorn, site }: Renewal): void {
    this.#items.kernel.columns().roots.fill(site.firstNode, firstWorn, site.tree);
    this.#vacancy = {
      tree: firstWorn,
      firstSlot: this.#firstSlots[firstWorn],
      endSlot: site.firstSlot,
      firstNode: this.#firstNodes[firstWorn],
      endNode: site.firstNode,
    };
  }

  /** The edits made during the renewal are filed again, on top of its tree. */
  #dropTreesAbove({ endWorn, site, nextSlot, nextNode }: Renewal): void {
    const { slots, treeOfItem } = this.#items.kernel.columns();
    const start = this.#firstSlots[endWorn];
    const end = this.#swallowFrom(endWorn);
    this.#vacancy = undefined;
    this.#pushSite({ ...site, endSlot: nextSlot, endNode: nextNode });
    this.#firstSwallowed = this.treeCount;
    for (let slot = start; slot < end; slot++) {
      treeOfItem[slots[slot]] = PENDING;
      this.#pending[this.#pendingCount++] = slots[slot];
    }
    this.#filePending();
  }

  /** The lowest tree, from `bottom` up, that a new one of `count` items takes in. */
  #lowestToSwallow(bottom: number, count: number): number {
    let tree = this.treeCount;
    for (let total = count; tree > bottom; tree--) {
      const below = this.#firstSlots[tree] - this.#firstSlots[tree - 1];
      if (below > SMALL_TREE && below > SIZE_RATIO * total) break;
      total += below;
    }
    return tree;
  }

  /** Pops the trees from `tree` up, and packs their current entries for the next. Returns the slot after those. */
  #swallowFrom(tree: number): number {
    const { slots, treeOfItem } = this.#items.kernel.columns();
    const firstSlots = this.#firstSlots;
    let end = firstSlots[tree];
    for (let swallowed = tree; swallowed < this.treeCount; swallowed++) {
      for (let slot = firstSlots[swallowed]; slot < firstSlots[swallowed + 1]; slot++) {
        const id = slots[slot];
        if (treeOfItem[id] !== swallowed) continue;
        treeOfItem[id] = tree;
        slots[end++] = id;
      }
    }
    this.treeCount = tree;
    return end;
  }

  /** Puts the ids in the slots from `start` on, for the next tree. Returns the slot after them. */
  #append(ids: IdSet, start: number): number {
    const { slots, treeOfItem } = this.#items.kernel.columns();
    const tree = this.treeCount;
    const end = ids.writeTo(slots, start);
    if (end === start) return end;
    const gaps = slots[end - 1] - slots[start] - (end - 1 - start);
    // The ids in the gaps may be marked too if there is no tree below, in which they could have an entry.
    if (gaps === 0 || (ids.size === this.#items.size && tree === 0 && gaps < ids.size))
      treeOfItem.fill(tree, slots[start], slots[end - 1] + 1);
    else for (let slot = start; slot < end; slot++) treeOfItem[slots[slot]] = tree;
    return end;
  }

  /** Pushes a tree over the slots up to `end`, if there are any. */
  #buildTree(end: number): void {
    const { kernel, rules, settings } = this.#items;
    const tree = this.treeCount;
    const first = this.#firstSlots[tree];
    const root = this.#firstNodes[tree];
    if (end === first) return;
    const { slotsPerLeaf, bounds: world } = settings;
    this.#firstNodes[tree + 1] = kernel.build({ rules, first, count: end - first, root, slotsPerLeaf, world });
    this.#firstSlots[tree + 1] = end;
    kernel.columns().roots[tree] = root;
    this.treeCount++;
  }
}
