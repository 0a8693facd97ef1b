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
  /** Lets waves run ahead along passages, whose cells then get no arrival. It needs a map without closed steps. */
  followsPassages: bool;
}

/** A stretch of a search by tiles. See bindings/grid/kernel/tile-run.ts. */
@unmanaged
export class TileParams {
  maxCost: f64;
  perLong: f64;
  perShort: f64;
  total: f64;
  lead: f64;
  rounding: f64;
  mazeVisits: f64;
  mazeVisitsPerTile: f64;
  x: i32;
  y: i32;
  /** The stretch goes on until the search has made this many visits, even if that is more than it needs. */
  fewestVisits: i32;
  /** Where the aim's LowerBounds are. */
  bounds: usize;
  boundCount: i32;
  /** Room for an offset and for a place in the open list for each tile of the map, and for all that is kept. */
  index: usize;
  openList: usize;
  state: usize;
}

/** What a search by tiles keeps starts with this. Tiles and their offers follow, and are named by their offsets. */
@unmanaged
export class TileProgress {
  leastKey: f64;
  /** The size of all that is kept. */
  bytes: i32;
  newestTile: i32;
  tileCount: i32;
  visits: i32;
}


@unmanaged
export class TileRecord {
  /** Among the totals lowered since it was last settled: the least, and the least with its estimate added. */
  least: f64;
  key: f64;
  column: i32;
  row: i32;
  /** The tile made before it, or 0. */
  older: i32;
  /** For each cell, the least total that a seed or a link has offered it. 0 if there are none. */
  offers: i32;
  /** Its place in the open list, or 0. */
  place: i32;
  /** Whether to sweep upward first, which changes only the time that it takes. */
  goesUp: bool;
  /** Whether this stretch has lowered a total in it. */
  hasChanged: bool;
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
