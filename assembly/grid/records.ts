// The records that cross to and from bindings/grid. The build derives their TypeScript side from these classes.

/** Where the parts of a map are, as offsets into its grid's memory; 0 for one that it lacks. See map/layer.ts. */
@unmanaged
export class MapLayout {
  width: i32;
  height: i32;
  stride: i32;
  columnStride: i32;
  boardBytes: i32;
  rule: i32;
  boardsAt: i32;
  stopsAt: i32;
  costsAt: i32;
  flagsAt: i32;
  /** The links by the cell they start at, and then again by the cell they end at. */
  linksAt: i32;
  linkCount: i32;
  /** The points of the latest changes, in a ring, and how many changes there have been. */
  editLogAt: i32;
  edits: i32;
}


@unmanaged
export class Link {
  cell: i32;
  otherCell: i32;
  cost: f64;
}

/** Cells from left to right and from top to bottom, all four included. */
@unmanaged
export class Box {
  left: i32;
  top: i32;
  right: i32;
  bottom: i32;
}

/** From a position in this box, the rest of the way costs at least `rest`. */
@unmanaged
export class LowerBound {
  left: i32;
  top: i32;
  right: i32;
  bottom: i32;
  rest: f64;
}


@unmanaged
export class SearchParams {
  straightCost: f64;
  diagonalCost: f64;
  /** The cost of every open cell, or 0 if it has to be looked up. */
  evenCost: f64;
  /** Jumps count in the cheapest straight step. These two turn a cell's cost and a link's into the search's units. */
  costScale: f64;
  linkScale: f64;
  turnCost: f64;
  /** The estimate is perLong × max(dx, dy) + perShort × min(dx, dy), or else perLength × the straight distance. */
  perLong: f64;
  perShort: f64;
  perLength: f64;
  rangeSquared: f64;
  maxCost: f64;
  /** The search may stop when cost plus estimate passes this. */
  maxKey: f64;
  bucketsPerCost: f64;
  loop: i32;
  startX: i32;
  startY: i32;
  /** The one cell that ends the search, or NONE if the tree of goals has to be asked. */
  onlyGoal: i32;
  /** What the estimate aims at if there are no lower bounds. */
  goalX: i32;
  goalY: i32;
  /** How far right of and below its position a unit counts as being. */
  span: i32;
  /** Names the map for the cache of jumps. */
  cacheId: i32;
  /** Whether A* may leave out the moves that jump point search does. */
  canonical: bool;
  /** Whether to keep the best end for a partial path. */
  tracksNearest: bool;
  usesStops: bool;
}

/** Where a search's working memory is. */
@unmanaged
export class SearchSpace {
  jumpCache: usize;
  nodes: usize;
  stamp: i32;
  goalTree: usize;
  goalLeaves: i32;
  lowerBounds: usize;
  lowerBoundCount: i32;
  /** Boxes round the cells that differ for this run alone, near which cached jumps must not be used or kept. */
  dirtyBoxes: usize;
  dirtyBoxCount: i32;
  openList: usize;
}

/** What a search knows of one cell. */
@unmanaged
export class SearchNode {
  cost: f64;
  mark: i32;
  /** Packed x and y. */
  parent: i32;
}

/** An entry of the open list. turns.ts also borrows entries, which are never queued, to hold the steps of its paths. */
@unmanaged
export class Entry {
  key: f64;
  item: i32;
  /** The next entry of its list, or NONE. */
  next: i32;
}

/** A flood fills a window of the map, which is laid out with a cell to spare on each side. */
@unmanaged
export class FloodParams {
  straightCost: f64;
  diagonalCost: f64;
  evenCost: f64;
  maxCost: f64;
  /** No seed starts lower. */
  leastTotal: f64;
  bucketsPerCost: f64;
  /**
   * How far the cost rises with each wave, or 0 to use the open list. Waves need all seeds to start at 0, and no links.
   */
  waveHeight: f64;
  /** A cell's place in the window is origin + y × pitch + x. */
  origin: i32;
  pitch: i32;
  places: i32;
  followsLinks: bool;
}

/** A search over portals. It lies in its grid's memory, as do its arrays, so that floods may run before it ends. */
@unmanaged
export class PortalSearch {
  clustersAt: i32;
  portalsAt: i32;
  /** A float32 for each portal. */
  costsAt: i32;
  /** A QueueLink for each portal, after one for each bucket. */
  queueAt: i32;
  clustersAcross: i32;
  stamp: i32;
  /** The bucket being emptied. */
  bucket: i32;
  expanded: i32;
}


@unmanaged
export class PortalCluster {
  /** Of the last search that entered it. */
  stamp: i32;
  quads: i32;
  /**
   * Where its table is: MAX_QUADS portal numbers, the first of each quad, and then a row of float32 costs from each of
   * its portals to every other.
   */
  tableAt: i32;
  /** 1 if it is built and holds no goal, so that the kernel can cross it without coming back to its caller. */
  isRoutine: i32;
}


@unmanaged
export class Portal {
  point: i32;
  /** Its row in the table of the cluster that it belongs to, and of the one on its other side. */
  ownSlot: i32;
  otherSlot: i32;
  /** The rest holds for the search with this stamp. Only the first portal of a quad has one. */
  stamp: i32;
  estimate: f32;
  parent: i32;
  /** The cluster crossed on the way from the parent, or NONE for a link. */
  via: i32;
}

/** A place in a circular list. What is in no list points to itself. */
@unmanaged
export class QueueLink {
  next: i32;
  previous: i32;
}
