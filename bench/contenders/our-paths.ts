import type { Backend, Grid, PathOptions, PathResult, Point } from "gamestruct";
import { type Contender, onBothBackends, trial } from "../harness/types";
import { type GridMap, pointAt } from "../scenes/maps";
import { type Diagonals, isRightPath, isShortest, type PathQueries, pathCost, type Trip } from "../scenes/path-oracle";
import { timed } from "../support/timed";

export async function gridMaker(map: GridMap, diagonals: Diagonals, backend: Backend): Promise<() => Grid> {
  const { Grid } = await import("gamestruct");
  const { width, walls, costs, kinds, closedSteps = [], links = [] } = map;
  const tiles = costs?.map((cost, cell) => (walls[cell] ? Infinity : cost)) ?? walls;
  return () => {
    const grid = Grid.fromFlat(tiles, width, { backend, diagonals, cost: costs && Number });
    kinds?.forEach((kind, cell) => {
      const { x, y } = pointAt(map, cell);
      if (kind !== 0) grid.setTerrain(x, y, kind);
    });
    for (const { from, to } of closedSteps) grid.setStep(from, to, false);
    for (const { from, to, cost } of links) grid.addLink(from, to, cost);
    return grid;
  };
}

interface Setup {
  variant?: string;
  options?: PathOptions;
  /** How many of the scene's earlier trips the grid answers before it is timed. Default: all. */
  history?: number;
  isSliced?: boolean;
}

/** Each pass over the queries gets a new grid, so none is asked twice of one. */
function ours({ variant, options = {}, history, isSliced }: Setup): Contender<PathQueries>[] {
  const callFor = (trip: Trip) => {
    const { start, edit } = trip;
    const goal = trip.otherGoals ? [trip.goal, ...trip.otherGoals] : trip.goal;
    const allOptions = { ...trip.options, ...options };
    return (grid: Grid): PathResult<Point> => {
      if (edit) grid.setWall(edit.x, edit.y, edit.wall);
      if (!isSliced) return grid.findPath(start, goal, allOptions);
      return grid.search(start, goal, allOptions).step(Infinity) as PathResult<Point>;
    };
  };
  return onBothBackends<PathQueries>(async (input, backend) => {
    const { map, diagonals, queries, earlierTrips = [] } = input;
    const makeGrid = await gridMaker(map, diagonals, backend);
    const calls = queries.map(callFor);
    const excesses: number[] = [];
    let [grid, preparationMs] = timed(makeGrid);
    return trial({
      cases: queries.length,
      preparationMs: options.approximate ? undefined : preparationMs,
      excesses,
      renew() {
        grid.dispose();
        grid = makeGrid();
        if (options.approximate) grid.prepare(options);
        for (const trip of earlierTrips.slice(0, history)) callFor(trip)(grid);
      },
      run: (index) => calls[index](grid),
      check({ path, cost }, index) {
        const query = queries[index];
        if (!options.approximate || path.length === 0)
          return isRightPath(input, index, path) && isShortest(cost, query);
        excesses.push(Math.max(0, cost / query.length - 1));
        return Math.abs(pathCost(input, index, path) - cost) <= query.tolerance;
      },
    });
  }, variant);
}

const A_STAR = " (A*)";
export const APPROXIMATE = " (approximate)";
const SLICED = " (search)";

export const ourDefault = ours({});
/** Only wasm has a cache of jumps. */
export const ourFirstQueries = ours({ variant: " (first queries)", history: 0 }).slice(0, 1);
export const ourAStar = ours({ variant: A_STAR, options: { algorithm: "astar" }, history: 2 });
export const ourSliced = ours({ variant: SLICED, isSliced: true });
/** An exact search on terrain is slow, so it gets few earlier trips. */
export const ourExactOnTerrain = ours({ history: 8 });
export const ourApproximate = ours({ variant: APPROXIMATE, options: { approximate: true } });

/** On a grid that has made one exact search, so that its memory is what `approximate` adds. */
export const ourPrepare = onBothBackends<PathQueries>(async (input, backend) => {
  const grid = (await gridMaker(input.map, input.diagonals, backend))();
  const [{ start, goal }] = input.queries;
  grid.findPath(start, goal);
  return trial({
    cases: 1,
    run: () => grid.prepare({ approximate: true }),
    check: () => Number.isFinite(pathCost(input, 0, grid.findPath(start, goal, { approximate: true }).path)),
  });
});

/** Makes the grid inside the measurement, so that its memory counts. */
export const ourGridAndSearch = onBothBackends<PathQueries>(async (input, backend) => {
  const makeGrid = await gridMaker(input.map, input.diagonals, backend);
  const [{ start, goal }] = input.queries;
  let grid: Grid;
  return trial({
    cases: 1,
    run() {
      grid = makeGrid();
      return grid.findPath(start, goal, { algorithm: "astar" });
    },
    check: ({ path }) => isRightPath(input, 0, path),
  });
});
