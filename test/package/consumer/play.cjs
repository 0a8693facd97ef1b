/** Gives each structure that has a kernel a small job, and reports the backend it chose and its answer. */
module.exports = function play({ Grid, IndexedPriorityQueue, PackedQuadtree, PriorityQueue, Quadtree }) {
  const grid = Grid.from([".#.", ".#.", "..."]);

  const packed = new PackedQuadtree();
  packed.load([0, 0, 2, 2, 9, 9, 1, 1, 1, 1, 2, 2]);

  const tree = new Quadtree();
  tree.insert({ name: "near", x: 0, y: 0, radius: 2 });
  tree.insert({ name: "far", x: 9, y: 9, radius: 2 });

  const queue = new PriorityQueue();
  queue.pushMany([7, 8, 9], [2.5, 0.5, 1.5]);

  const timers = new IndexedPriorityQueue();
  timers.pushMany([1, 2], [10, 20]);
  timers.push(1, 30);

  return {
    Grid: [grid.backend, grid.findPath({ x: 0, y: 0 }, { x: 2, y: 0 }).cost],
    PackedQuadtree: [packed.backend, [...packed.pairs()]],
    Quadtree: [tree.backend, tree.query({ x: 1, y: 1 }).map((item) => item.name)],
    PriorityQueue: [queue.backend, [...queue.popMany()]],
    IndexedPriorityQueue: [timers.backend, [...timers.popMany()]],
  };
};
