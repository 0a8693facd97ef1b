import type { ClosestParams } from "../../generated/quadtree";
import type { Rect } from "../../geometry/shapes";
import type { ItemColumns } from "./columns";
import type { Nodes } from "./nodes";

/** Many shapes as numbers, and the items that they are for. */
export interface RowSource {
  readonly values: Float64Array;
  readonly count: number;
  /** MIXED, MINMAX or CIRCLES. */
  readonly format: number;
  /** The id of each row. Without it, row i is id i. */
  readonly ids: Int32Array | undefined;
  /** Otherwise the kernel has yet to look for a bad row. */
  readonly isChecked: boolean;
}

export interface RowsWritten {
  /** NO_BAD_ROW, or else nothing was written. */
  badRow: number;
  hasCircles: boolean;
}

export interface BuildRequest {
  rules: number;
  /** The run of slots that holds the ids. */
  first: number;
  count: number;
  /** The tree takes the nodes from this one on. */
  root: number;
  slotsPerLeaf: number;
  /** The user's `bounds`, which the first sort divides. */
  world: Rect | undefined;
}

/** Some ids, in rising order. */
export interface IdList {
  readonly size: number;
  writeTo(target: Int32Array, start: number): void;
}

/** Where the last search left its answer. The next call on any quadtree may overwrite it. */
export interface Found {
  ids: Uint32Array;
  start: number;
  /** After `closest`, the key of each id. */
  keys: Float64Array;
  keysStart: number;
}

/** The hot loops of a quadtree: the broad phase. Which items go in which tree is decided above, by the TreeStack. */
export interface QuadtreeKernel {
  readonly found: Found;
  /** Good until the next call on another quadtree, or the next that builds or searches. */
  columns(): ItemColumns;
  /** Makes room for this many nodes. The views are good for as long as the columns. */
  nodes(count: number): Nodes;
  /** Makes room for `capacity` items. Those below `idLimit` are kept, and the trees are lost. */
  reserve(capacity: number, idLimit: number): void;
  /** An update passes over static items, and records motions. Otherwise all items lose their flags. */
  writeRows(rows: RowSource, isUpdate: boolean): RowsWritten;
  /** Returns the node after the tree's last. */
  build(request: BuildRequest): number;
  /**
   * The number of pairs, or some number above MAX_PAIRS. The top tree's pairs with itself come first, and then its pairs
   * with the trees below.
   */
  pairs(rules: number, treeCount: number): number;
  /** The same for the pairs among some items, by a uniform grid and with no tree; or else TOO_CROWDED. */
  cellPairs(rules: number, ids: IdList): number;
  /** The number of items that overlap the probe. They come in no order. */
  query(rules: number, treeCount: number): number;
  /**
   * Finds the items with the least keys, in order of key and then id. The key is the distance from the probe or, if it
   * moves, the time at which its bounds meet the item's.
   */
  closest(params: ClosestParams): number;
  free(): void;
}
