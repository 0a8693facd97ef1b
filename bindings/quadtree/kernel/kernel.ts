import type { Rect } from "../../common/shapes";
import type { Rows } from "../input/bulk-input";
import type { Tables } from "./columns";

export const MAX_ITEMS = 8_388_608;
export const MAX_PAIRS = 33_554_432;
/** A leaf's hits are the bits of one integer. */
export const MAX_SLOTS_PER_LEAF = 32;
/** How many sorts may nest in a build. Past that, a run is just halved. */
export const MAX_ROUNDS = 40;

export interface TreeShape {
  slotsPerLeaf: number;
  bounds: Rect | undefined;
}

/** Where the last call left its answer. The next call on any quadtree may overwrite it. */
export interface Results {
  ids: Uint32Array;
  start: number;
  /** After `closest`, the key of the last id. */
  lastKey: number;
}

/** The hot loops of a quadtree. Which items go in which tree is decided above, by the Forest. */
export interface QuadtreeKernel {
  readonly results: Results;
  /** Good until the next call on any quadtree. */
  tables(): Tables;
  /** Makes room for `capacity` items. Those below `idLimit` are kept, and the trees are lost. */
  reserve(capacity: number, idLimit: number): void;
  /** Takes the first `count` rows in, for `writeRows`. Returns the first that is bad, or -1. */
  stageRows(rows: Rows, count: number, heldOnly: boolean): number;
  /** Row i, as just staged, goes to id i unless that is static. Returns ROUND if any is a circle. */
  writeRows(rows: Rows, count: number): number;
  /** Builds a tree over a run of slots that hold ids, in nodes from `root` on. Returns the node after its last. */
  build(rules: number, first: number, count: number, root: number, shape: TreeShape): number;
  /** The number of pairs, or some number above MAX_PAIRS. `staticRoot` is -1 if there is none. */
  pairs(rules: number, movingRoot: number, staticRoot: number): number;
  /** The number of items that overlap the probe. They come in no order. */
  query(rules: number, treeCount: number): number;
  /**
   * Finds up to `most` items with the least keys, none above `maxKey`, in order of key and then id. The key is the
   * distance from the probe or, if it moves by dx, dy, the time at which its bounds meet the item's.
   */
  closest(rules: number, treeCount: number, most: number, maxKey: number, dx: number, dy: number): number;
  free(): void;
}
