import { Grid, IndexedPriorityQueue, PackedQuadtree, PriorityQueue, Quadtree } from "gamestruct";

export function useAndLeave() {
  using grid = new Grid(1, 1);
  using packed = new PackedQuadtree();
  using tree = new Quadtree();
  using queue = new PriorityQueue();
  using timers = new IndexedPriorityQueue();
  return [() => grid.isWall(0, 0), () => packed.pairs(), () => tree.pairs(), () => queue.pop(), () => timers.pop()];
}
