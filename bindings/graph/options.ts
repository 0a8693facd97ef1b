/** Taken by both searches of a `Graph`. */
export interface GraphOptions {
  /** A node dearer than this is not reached. It forgives one part in 10¹². Default: unlimited. */
  maxCost?: number;
  /**
   * An arc's cost in this search, 0 or more; Infinity closes it. It may read and search the graph, but not change it.
   * With it the default heuristic is "none", since a named one gives shortest paths only if no cost is below its weight.
   */
  cost?: (from: number, to: number, weight: number) => number;
}

/** Taken by `Graph.findPath`. */
export interface GraphPathOptions<T> extends GraphOptions {
  /**
   * Default: "euclidean" when every node has a position, else "none". The named ones are scaled to the weights, so
   * the path is shortest in any units. A function gives the shortest path as long as it never overestimates; it
   * may read and search the graph, but not change it.
   */
  heuristic?: "euclidean" | "manhattan" | "none" | ((node: T, goal: T) => number);
  /** Gives up, with the status "limit", after expanding this many nodes. Default: unlimited. */
  maxExpansions?: number;
  /** On failure, return the path to the node found nearest a goal: by straight line, then by cost. Needs positions. */
  partial?: boolean;
}
