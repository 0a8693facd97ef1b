import type { Point } from "gamestruct";
import { type Contender, peer, type Trial, TS, trial } from "../harness/types";
import { type HexTrips, isCheapest } from "../scenes/hexes";
import { cellAt, isOpen } from "../scenes/maps";

/** Overrating the way ahead by this little sends A* straight on among equally cheap cells. */
const TIE_BREAK = 1 + 1e-7;

function hexTrial<Answer>(
  input: HexTrips,
  find: (start: Point, goal: Point) => Answer,
  toPath: (answer: Answer) => Point[],
): Trial {
  return trial({
    cases: input.trips.length,
    run: (index) => find(input.trips[index].start, input.trips[index].goal),
    check: (answer, index) => isCheapest(input, toPath(answer), index),
  });
}

const leastCostOf = ({ map }: HexTrips): number => map.costs?.reduce((least, cost) => Math.min(least, cost)) ?? 1;

export const ourHexes: Contender<HexTrips> = {
  name: TS,
  role: "ours",
  async start(input) {
    const { walls, width, costs } = input.map;
    const cost = (wall: number, x: number, y: number) => (wall ? Infinity : (costs?.[y * width + x] ?? 1));
    const grid = (await import("gamestruct")).HexGrid.fromFlat(walls, width, { cost });
    return hexTrial(
      input,
      (start, goal) => grid.findPath(start, goal),
      ({ path }) => path,
    );
  },
};

/** It has no costs, so where they differ it does an easier job, and its paths are dearer. It counts x in half cells. */
export const rotHexes = peer<HexTrips>("rot.js", async (input) => {
  const { Path } = await import("rot-js");
  const halves = ({ x, y }: Point) => 2 * x + (y & 1);
  const isPassable = (x: number, y: number) => isOpen(input.map, x >> 1, y);
  const find = (start: Point, goal: Point) => {
    const path: Point[] = [];
    const search = new Path.AStar(halves(goal), goal.y, isPassable, { topology: 6 });
    search.compute(halves(start), start.y, (x, y) => path.push({ x: x >> 1, y }));
    return path;
  };
  return hexTrial(input, find, (path) => path);
});

/** Each hexagon's neighbours are listed beforehand, which is much faster than asking the grid for them. */
export const honeycomb = peer<HexTrips>("honeycomb-grid with abstract-astar", async (input) => {
  const { defineHex, Grid, rectangle, ring } = await import("honeycomb-grid");
  const { aStar } = await import("abstract-astar");
  const { map } = input;
  class Tile extends defineHex() {
    cost = 1;
    neighbours: Tile[] = [];
  }
  const grid = new Grid(Tile, rectangle({ width: map.width, height: map.height }));
  grid.forEach((tile) => {
    tile.cost = map.costs?.[cellAt(map, { x: tile.col, y: tile.row })] ?? 1;
    tile.neighbours = grid
      .traverse(ring({ center: tile, radius: 1 }))
      .toArray()
      .filter(({ col, row }) => isOpen(map, col, row));
  });
  const leastCost = leastCostOf(input);
  const find = (from: Point, to: Point) => {
    const [start, goal] = [from, to].map(({ x, y }) => grid.getHex({ col: x, row: y }) as Tile);
    return aStar<Tile>({
      start,
      goal,
      estimateFromNodeToGoal: (tile) => leastCost * grid.distance(tile, goal),
      neighborsAdjacentToNode: (tile) => tile.neighbours,
      actualCostToMove: (_, __, tile) => tile.cost,
    });
  };
  return hexTrial(input, find, (tiles = []) => tiles.map(({ col, row }) => ({ x: col, y: row })));
});

/** As the one for squares in hand-written.ts: a border of walls, typed arrays made once, marks, and a fast heap. */
export const plainHexAStar = peer<HexTrips>("hand-written A*", async (input) => {
  const { width, height, walls, costs } = input.map;
  const stride = width + 2;
  const cellOf = (x: number, y: number) => (y + 1) * stride + x + 1;
  /** 0 is a wall. */
  const tiles = new Float32Array(stride * (height + 2));
  walls.forEach((wall, at) => {
    if (!wall) tiles[cellOf(at % width, Math.floor(at / width))] = costs?.[at] ?? 1;
  });
  /** The six ways out of a cell in an even row, and then in an odd one. */
  const across = Int32Array.of(1, -1, 0, -1, 0, -1, 1, -1, 1, 0, 1, 0);
  const down = Int32Array.of(0, 0, 1, 1, -1, -1, 0, 0, 1, 1, -1, -1);
  const open = new (await import("flatqueue")).default<number>(6 * tiles.length);
  const leastRate = TIE_BREAK * leastCostOf(input);
  const fromStart = new Float64Array(tiles.length);
  const parents = new Int32Array(tiles.length);
  const marks = new Int32Array(tiles.length);
  let searches = 0;

  function pathTo(end: number): Point[] {
    const path: Point[] = [];
    for (let cell = end; cell !== 0; cell = parents[cell])
      path.push({ x: (cell % stride) - 1, y: Math.floor(cell / stride) - 1 });
    return path.reverse();
  }

  function find(start: Point, goal: Point): Point[] {
    const opened = 2 * ++searches;
    const closed = opened + 1;
    const [first, last] = [cellOf(start.x, start.y), cellOf(goal.x, goal.y)];
    const goalQ = goal.x - (goal.y >> 1);
    fromStart[first] = parents[first] = 0;
    open.clear();
    open.push(first, 0);
    while (open.length > 0) {
      const cell = open.pop() as number;
      if (cell === last) return pathTo(cell);
      if (marks[cell] === closed) continue;
      marks[cell] = closed;
      const y = ((cell / stride) | 0) - 1;
      const x = cell - (y + 1) * stride - 1;
      for (let way = 6 * (y & 1), end = way + 6; way < end; way++) {
        const to = cell + across[way] + down[way] * stride;
        if (!tiles[to] || marks[to] === closed) continue;
        const cost = fromStart[cell] + tiles[to];
        if (marks[to] === opened && cost >= fromStart[to]) continue;
        marks[to] = opened;
        fromStart[to] = cost;
        parents[to] = cell;
        const dq = x + across[way] - ((y + down[way]) >> 1) - goalQ;
        const dr = y + down[way] - goal.y;
        open.push(to, cost + leastRate * ((Math.abs(dq) + Math.abs(dr) + Math.abs(dq + dr)) >> 1));
      }
    }
    return [];
  }
  return hexTrial(input, find, (path) => path);
});
