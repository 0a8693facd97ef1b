import { Deque } from "../collections/deque";
import type { Arc } from "./store";

/** A graph as it now is, by ids, since it may change between the steps of a traversal. */
interface Walkable {
  hasNode(id: number): boolean;
  arcsFrom(id: number): Iterable<Arc>;
  getArc(from: number, to: number): number | undefined;
}

/** A node's arcs are read after it is yielded, and each is followed only if it is still there when its turn comes. */
export function* traverse(graph: Walkable, start: number, order: "depth" | "breadth"): IterableIterator<number> {
  if (!graph.hasNode(start)) return;
  const visited = new Set<number>();
  // Arcs to follow, next at the front, each as its two ends.
  const pending = new Deque<number>();
  let node = start;
  for (;;) {
    visited.add(node);
    yield node;
    const arcs = graph.hasNode(node) ? Array.from(graph.arcsFrom(node)) : [];
    for (const { to } of order === "depth" ? arcs.reverse() : arcs) {
      if (visited.has(to)) continue;
      if (order === "depth") {
        pending.unshift(to);
        pending.unshift(node);
      } else {
        pending.push(node);
        pending.push(to);
      }
    }
    let from: number;
    do {
      if (pending.length === 0) return;
      from = pending.shift() as number;
      node = pending.shift() as number;
    } while (visited.has(node) || graph.getArc(from, node) === undefined);
  }
}
