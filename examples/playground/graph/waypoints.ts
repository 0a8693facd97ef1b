import { Graph, type PathResult, type Point } from "gamestruct";

/** Nodes get ids from 0 up. Their `x` and `y` are what A* steers by. */
export function buildGraph(places: Point[], roads: [number, number][]): Graph<Point> {
  const graph = new Graph<Point>();
  for (const place of places) graph.addNode(place);
  for (const [a, b] of roads) graph.addEdge(a, b, Math.hypot(places[a].x - places[b].x, places[a].y - places[b].y));
  return graph;
}

export interface Searches {
  shortest: PathResult<number>;
  /** The nodes that each search visits, in order, from the start to the goal. */
  aStar: number[];
  breadthFirst: number[];
  depthFirst: number[];
}

/** Three ways to come from `start` to `goal`. */
export function search(graph: Graph<Point>, start: number, goal: number): Searches {
  const expanded = new Set<number>();
  const shortest = graph.findPath(start, goal, {
    heuristic: "euclidean",
    // A* asks what the roads from a node cost when it visits that node.
    cost(from, _to, weight) {
      expanded.add(from);
      return weight;
    },
  });
  return {
    shortest,
    aStar: [...expanded, goal],
    breadthFirst: takeUntil(graph.breadthFirst(start), goal),
    depthFirst: takeUntil(graph.depthFirst(start), goal),
  };
}

/** Traversals are lazy, so leaving the loop ends the work. */
function takeUntil(order: Iterable<number>, goal: number): number[] {
  const visited: number[] = [];
  for (const id of order) {
    visited.push(id);
    if (id === goal) break;
  }
  return visited;
}
