import type { Point } from "gamestruct";
import { type Contender, peer, type Trial, trial } from "../harness/types";
import { cellAt, type GridMap, pointAt } from "../scenes/maps";
import { gridNetwork, isRightPath, type PathQueries } from "../scenes/path-oracle";
import { timed } from "../support/timed";

/** `find` is timed. Turning its answer into points is not, so a peer pays only for its own kind of result. */
export function pathTrial<Answer>(
  input: PathQueries,
  find: (start: Point, goal: Point) => Answer | Promise<Answer>,
  pointsOf: (answer: Answer) => Point[],
): Trial {
  const { queries } = input;
  return trial<Answer>({
    cases: queries.length,
    run: (index) => find(queries[index].start, queries[index].goal),
    check: (answer, index) => isRightPath(input, index, pointsOf(answer)),
  });
}

const fromPairs = (path: number[][] | null): Point[] => (path ?? []).map(([x, y]) => ({ x, y }));

function rowsOf({ width, height }: GridMap, tiles: Uint8Array | Float32Array): number[][] {
  return Array.from({ length: height }, (_, y) => Array.from(tiles.subarray(y * width, (y + 1) * width)));
}

function pathFindingJs(name: string, usesJumpPoints: boolean): Contender<PathQueries> {
  return peer(name, async (input) => {
    const { default: PF } = await import("pathfinding");
    const options =
      input.diagonals === "never"
        ? { diagonalMovement: PF.DiagonalMovement.Never, heuristic: PF.Heuristic.manhattan }
        : { diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile };
    const finder = usesJumpPoints ? PF.JumpPointFinder(options) : new PF.AStarFinder(options);
    const clean = new PF.Grid(rowsOf(input.map, input.map.walls));
    let grid = clean;
    return {
      ...pathTrial(input, (start, goal) => finder.findPath(start.x, start.y, goal.x, goal.y, grid), fromPairs),
      // A search spoils its grid. Users must pay for this copy, but we leave it out of the time.
      before() {
        grid = clean.clone();
        // Two young collections move the copy out of the way, or the search would pay for that.
        for (const _ of [1, 2]) globalThis.gc?.({ type: "minor" });
      },
    };
  });
}

export const pathFindingAStar = pathFindingJs("PathFinding.js A*", false);
export const pathFindingJumps = pathFindingJs("PathFinding.js jump points", true);

function ngraph(algorithm: "aStar" | "nba"): Contender<PathQueries> {
  return peer(`ngraph.path ${algorithm}`, async (input) => {
    const { map, diagonals } = input;
    const graph = (await import("ngraph.graph")).default<Point, number>();
    const network = gridNetwork(map, diagonals);
    // With even costs a step weighs the same both ways, and one link serves.
    const oriented = map.costs !== undefined;
    map.walls.forEach((wall, cell) => {
      if (!wall) graph.addNode(cell, pointAt(map, cell));
    });
    for (let from = 0; from < network.nodeCount; from++) {
      network.forEachArc(from, (to, weight) => (oriented || from < to) && graph.addLink(from, to, weight));
    }
    const finder = (await import("ngraph.path"))[algorithm](graph, {
      oriented,
      distance: (_from, _to, link) => link.data,
      heuristic(from, to) {
        const dx = Math.abs(from.data.x - to.data.x);
        const dy = Math.abs(from.data.y - to.data.y);
        return Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy);
      },
    });
    const find = (start: Point, goal: Point) => finder.find(cellAt(map, start), cellAt(map, goal));
    return pathTrial(input, find, (nodes) => nodes.map(({ data }) => data).reverse());
  });
}

export const ngraphAStar = ngraph("aStar");
export const ngraphNba = ngraph("nba");

export const easystar = peer<PathQueries>("easystarjs", async (input) => {
  const { map } = input;
  const finder = new (await import("easystarjs")).default.js();
  const tileCosts = [...new Set(map.costs ?? [1])];
  finder.setGrid(rowsOf(map, map.costs ?? map.walls.map((wall) => 1 - wall)));
  finder.setAcceptableTiles(tileCosts);
  for (const cost of tileCosts) finder.setTileCost(cost, cost);
  finder.enableSync();
  finder.enableDiagonals();
  finder.disableCornerCutting();
  const find = (start: Point, goal: Point) => {
    let found: Point[] = [];
    finder.findPath(start.x, start.y, goal.x, goal.y, (path) => {
      found = path ?? [];
    });
    finder.calculate();
    return found;
  };
  return pathTrial(input, find, (path) => path);
});

export const fastAstar = peer<PathQueries>("fast-astar", async (input) => {
  const { width, height, walls } = input.map;
  const { Astar, Grid } = await import("fast-astar");
  const grid = new Grid({ col: width, row: height });
  walls.forEach((wall, cell) => {
    if (wall) grid.setWalkAt(cell % width, Math.floor(cell / width), false);
  });
  const finder = new Astar(grid);
  const find = (start: Point, goal: Point) =>
    finder.search([start.x, start.y], [goal.x, goal.y], { optimalResult: true });
  return pathTrial(input, find, fromPairs);
});

export const l1PathFinder = peer<PathQueries>("l1-path-finder", async (input) => {
  const { width, height, walls } = input.map;
  const [{ default: createPlanner }, { default: ndarray }] = [await import("l1-path-finder"), await import("ndarray")];
  const [planner, preparationMs] = timed(() => createPlanner(ndarray(walls, [width, height], [1, width])));
  const find = (start: Point, goal: Point) => {
    const corners: number[] = [];
    planner.search(start.x, start.y, goal.x, goal.y, corners);
    return corners;
  };
  return { ...pathTrial(input, find, everyStep), preparationMs };
});

/** Fills in the cells between x0, y0, x1, y1, … */
function everyStep(corners: number[]): Point[] {
  if (corners.length === 0) return [];
  let [x, y] = corners;
  const path = [{ x, y }];
  for (let at = 2; at < corners.length; at += 2) {
    while (x !== corners[at] || y !== corners[at + 1]) {
      x += Math.sign(corners[at] - x);
      y += Math.sign(corners[at + 1] - y);
      path.push({ x, y });
    }
  }
  return path;
}
