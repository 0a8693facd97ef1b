// What a careful programmer writes without a library: a border of walls, typed arrays made once, and a fast heap.
import type { Point } from "gamestruct";
import { peer } from "../harness/types";
import type { FlowQueries } from "../scenes/flow-queries";
import type { GridMap } from "../scenes/maps";
import type { PathQueries } from "../scenes/path-oracle";
import { flowTrial } from "./flow-fields";
import { pathTrial } from "./paths";

/** Overrating the way ahead by this little sends A* straight on among equally cheap cells. */
const TIE_BREAK = 1 + 1e-7;

async function bordered({ width, height, walls, costs }: GridMap) {
  const stride = width + 2;
  const cellAt = (x: number, y: number) => (y + 1) * stride + x + 1;
  /** 0 is a wall. */
  const tiles = new Float32Array(stride * (height + 2));
  walls.forEach((wall, at) => {
    if (!wall) tiles[cellAt(at % width, Math.floor(at / width))] = costs?.[at] ?? 1;
  });
  return {
    tiles,
    stride,
    cellAt,
    pointAt: (cell: number): Point => ({ x: (cell % stride) - 1, y: Math.floor(cell / stride) - 1 }),
    /** The eight ways out of a cell, the straight ones first. */
    across: Int32Array.of(1, -1, 0, 0, 1, 1, -1, -1),
    down: Int32Array.of(0, 0, 1, -1, 1, -1, 1, -1),
    open: new (await import("flatqueue")).default<number>(8 * tiles.length),
  };
}

export const plainDijkstra = peer<FlowQueries>("hand-written Dijkstra", async (input) => {
  const { tiles, stride, cellAt, pointAt, across, down, open } = await bordered(input.map);
  const toGoal = new Float64Array(tiles.length);
  const nextCell = new Int32Array(tiles.length);
  const next = (x: number, y: number) => (nextCell[cellAt(x, y)] === 0 ? undefined : pointAt(nextCell[cellAt(x, y)]));
  return flowTrial(input, (goal) => {
    toGoal.fill(Infinity);
    nextCell.fill(0);
    toGoal[cellAt(goal.x, goal.y)] = 0;
    open.push(cellAt(goal.x, goal.y), 0);
    while (open.length > 0) {
      const cost = open.peekValue() as number;
      const cell = open.pop() as number;
      if (cost > toGoal[cell]) continue;
      for (let way = 0; way < 8; way++) {
        const from = cell + across[way] + down[way] * stride;
        if (!tiles[from] || (way >= 4 && !(tiles[cell + across[way]] && tiles[from - across[way]]))) continue;
        const total = cost + tiles[cell] * (way < 4 ? 1 : Math.SQRT2);
        if (total >= toGoal[from]) continue;
        toGoal[from] = total;
        nextCell[from] = cell;
        open.push(from, total);
      }
    }
    return { next };
  });
});

/** For 8-way trips with no options. A cell's mark says in which search it was opened or closed, so nothing is cleared. */
export const plainAStar = peer<PathQueries>("hand-written A*", async (input) => {
  const { tiles, stride, cellAt, pointAt, across, down, open } = await bordered(input.map);
  const leastRate = TIE_BREAK * tiles.reduce((least, tile) => (tile > 0 && tile < least ? tile : least), Infinity);
  const fromStart = new Float64Array(tiles.length);
  const parents = new Int32Array(tiles.length);
  const marks = new Int32Array(tiles.length);
  let searches = 0;

  function pathTo(end: number): Point[] {
    const path: Point[] = [];
    for (let cell = end; cell !== 0; cell = parents[cell]) path.push(pointAt(cell));
    return path.reverse();
  }

  function find(start: Point, goal: Point): Point[] {
    const opened = 2 * ++searches;
    const closed = opened + 1;
    const [first, last] = [cellAt(start.x, start.y), cellAt(goal.x, goal.y)];
    fromStart[first] = parents[first] = 0;
    open.clear();
    open.push(first, 0);
    while (open.length > 0) {
      const cell = open.pop() as number;
      if (cell === last) return pathTo(cell);
      if (marks[cell] === closed) continue;
      marks[cell] = closed;
      const x = (cell % stride) - 1 - goal.x;
      const y = ((cell / stride) | 0) - 1 - goal.y;
      for (let way = 0; way < 8; way++) {
        const to = cell + across[way] + down[way] * stride;
        if (!tiles[to] || marks[to] === closed) continue;
        if (way >= 4 && !(tiles[cell + across[way]] && tiles[to - across[way]])) continue;
        const cost = fromStart[cell] + tiles[to] * (way < 4 ? 1 : Math.SQRT2);
        if (marks[to] === opened && cost >= fromStart[to]) continue;
        marks[to] = opened;
        fromStart[to] = cost;
        parents[to] = cell;
        const dx = Math.abs(x + across[way]);
        const dy = Math.abs(y + down[way]);
        open.push(to, cost + leastRate * (Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy)));
      }
    }
    return [];
  }
  return pathTrial(input, find, (path) => path);
});
