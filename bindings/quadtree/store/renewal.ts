// Moves the items of some worn trees into one new tree, a step at a time, while searches go on in all of them. The first
// steps divide the plane into districts and find each item's, and each of the others builds a district's subtree. An
// item that is edited meanwhile is left to the trees of recent edits.
import { doubled } from "../../common/arrays";
import type { IdSet } from "../id-set";
import type { Settings } from "../input/options";
import type { QuadtreeKernel } from "../kernel/kernel";
import { copyNode, enclose, makeBranch, makeEmpty } from "../kernel/nodes";
import { DISTRICT_COUNT, Districts, LEVELS, SAMPLE_COUNT } from "./districts";

/** The ids are sorted into districts in this many slices. */
const SORTING_STEPS = 1024;
/** The shares of the work at which the plane has been divided, and the items sorted. */
const DIVIDED = 0.1;
const SORTED = 0.5;
const GOLDEN_RATIO = 1.618033988749895;

/** What the trees need to know about the items. */
export interface HeldItems {
  readonly kernel: QuadtreeKernel;
  readonly moving: IdSet;
  readonly statics: IdSet;
  readonly size: number;
  readonly idLimit: number;
  readonly rules: number;
  readonly settings: Settings;
}

/** A tree's number, and the slots and nodes that are kept for it. */
export interface Site {
  tree: number;
  firstSlot: number;
  endSlot: number;
  firstNode: number;
  endNode: number;
}

/** How much of the stage between two shares is due. */
function progress(share: number, start: number, end: number): number {
  return Math.min(Math.max((share - start) / (end - start), 0), 1);
}

export class Renewal {
  readonly site: Site;
  /** The worn trees are those from the first up to the second. */
  readonly firstWorn: number;
  readonly endWorn: number;
  /**
   * Counted from the site's first node: node 0 stays empty, to be the root of dead trees. Node s is split s, so the root is
   * node 1. Then comes each district's root, which is empty until the district is built.
   */
  readonly root: number;
  /** Those of the site that are not yet used start here. */
  nextSlot: number;
  nextNode: number;

  readonly #items: HeldItems;
  readonly #districts: Districts;
  readonly #idLimit: number;
  /** By district: the ids found in it, and their number. */
  readonly #ids: Int32Array[];
  readonly #counts = new Int32Array(DISTRICT_COUNT);
  #levelsMade = 0;
  #slicesSorted = 0;
  #districtsBuilt = 0;

  /** The worn trees must hold a good share of the ids, since the sample is drawn until enough of theirs have come up. */
  constructor(items: HeldItems, firstWorn: number, endWorn: number, site: Site) {
    this.#items = items;
    this.firstWorn = firstWorn;
    this.endWorn = endWorn;
    this.site = site;
    this.root = site.firstNode + 1;
    this.nextSlot = site.firstSlot;
    this.nextNode = site.firstNode + 2 * DISTRICT_COUNT;
    const nodes = items.kernel.nodes(site.endNode);
    for (let node = site.firstNode; node < this.nextNode; node++) makeEmpty(nodes, node);
    this.#districts = new Districts(this.#sample());
    this.#idLimit = items.idLimit;
    const usualCount = Math.ceil(items.size / DISTRICT_COUNT);
    this.#ids = Array.from({ length: DISTRICT_COUNT }, () => new Int32Array(usualCount));
  }

  /** Goes on until this share of the work is done. False if the tree has outgrown its nodes, and spoilt those after them. */
  advanceTo(share: number): boolean {
    const levels = progress(share, 0, DIVIDED) * LEVELS;
    while (this.#levelsMade < levels)
      this.#districts.makeLevel(this.#items.kernel.columns().bounds, this.#levelsMade++);
    // It starts gently, since the first renewal runs on code that the engine has yet to compile.
    const sorted = progress(share, DIVIDED, SORTED);
    const slices = sorted * sorted * SORTING_STEPS;
    while (this.#slicesSorted < slices) this.#sortSlice(this.#slicesSorted++);
    const districts = progress(share, SORTED, 1) * DISTRICT_COUNT;
    // Rounded, so that the last is not built in the same step as the stack is put in order.
    while (this.#districtsBuilt + 0.5 < districts) {
      this.#buildDistrict(this.#districtsBuilt++);
      if (this.nextNode > this.site.endNode) return false;
    }
    return true;
  }

  #isWorn(tree: number): boolean {
    return tree >= this.firstWorn && tree < this.endWorn;
  }

  /** An id that is not held may still be marked as in a tree. */
  #isToMove(treeOfItem: Uint8Array, id: number): boolean {
    return this.#isWorn(treeOfItem[id]) && (this.#items.moving.has(id) || this.#items.statics.has(id));
  }

  /** Spaced by the golden ratio, so that no repeating pattern in the ids can bias it. */
  #sample(): number[] {
    const { treeOfItem } = this.#items.kernel.columns();
    const sample: number[] = [];
    for (let i = 0; sample.length < SAMPLE_COUNT; i++) {
      const id = Math.floor(((i * GOLDEN_RATIO) % 1) * this.#items.idLimit);
      if (this.#isToMove(treeOfItem, id)) sample.push(id);
    }
    return sample;
  }

  #sortSlice(slice: number): void {
    const { bounds, treeOfItem } = this.#items.kernel.columns();
    const ids = this.#ids;
    const counts = this.#counts;
    const length = Math.ceil(this.#idLimit / SORTING_STEPS);
    const end = Math.min(this.#idLimit, (slice + 1) * length);
    for (let id = slice * length; id < end; id++) {
      if (!this.#isToMove(treeOfItem, id)) continue;
      const district = this.#districts.districtOf(bounds, id);
      if (counts[district] === ids[district].length) ids[district] = doubled(ids[district]);
      ids[district][counts[district]++] = id;
    }
  }

  #buildDistrict(district: number): void {
    const { kernel, rules, settings } = this.#items;
    const first = this.nextSlot;
    const root = this.nextNode;
    this.nextSlot = this.#takeItems(district, first);
    const count = this.nextSlot - first;
    if (count === 0) return;
    this.nextNode = kernel.build({ rules, first, count, root, slotsPerLeaf: settings.slotsPerLeaf, world: undefined });

    const nodes = kernel.nodes(this.nextNode);
    const { firstNode } = this.site;
    copyNode(nodes, root, firstNode + DISTRICT_COUNT + district);
    for (let split = (DISTRICT_COUNT + district) >> 1; split > 0; split >>= 1) {
      makeBranch(nodes, firstNode + split, firstNode + 2 * split);
      enclose(nodes, firstNode + split);
    }
  }

  /** Puts the district's ids, but for those edited since the sort, in the slots from `start` on. Returns the slot after them. */
  #takeItems(district: number, start: number): number {
    const { slots, treeOfItem } = this.#items.kernel.columns();
    let end = start;
    const ids = this.#ids[district];
    for (let i = 0; i < this.#counts[district]; i++) {
      const id = ids[i];
      if (!this.#isWorn(treeOfItem[id])) continue;
      treeOfItem[id] = this.site.tree;
      slots[end++] = id;
    }
    return end;
  }
}
