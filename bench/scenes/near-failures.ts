// Short trips on open ground that fail at their goal, each with a twin that is easy. A search that does not notice
// floods the whole map.
import type { Point } from "gamestruct";
import { EIGHT_WAY } from "./grid-queries";
import { mapFrom } from "./maps";
import { type PathQueries, type PathQuery, solver, type Trip } from "./path-oracle";

/** A trip from START, and the walls near it. All of it lies within SITE_SIDE cells of the origin. */
type Site = Omit<Trip, "start"> & { walls?: Point[] };

const SITE_SIDE = 32;
const SITE_SPACING = 64;
const START = { x: 10, y: 10 };
const goal = { x: 20, y: 14 };
const otherGoal = { x: 14, y: 24 };
const partial = true;

function blockRound({ x, y }: Point): Point[] {
  return Array.from({ length: 9 }, (_, at) => ({ x: x - 1 + (at % 3), y: y - 1 + Math.floor(at / 3) }));
}

const ringRound = (centre: Point) => blockRound(centre).filter((_, at) => at !== 4);
const largeUnitTo = (x: number): Site => ({
  goal: { x, y: 14 },
  walls: [{ x: 25, y: 14 }],
  options: { unitSize: 2, partial },
});

export const SEALED_GOAL: Site = { goal, walls: ringRound(goal), options: { partial } };

/** By name: the trip that fails, and its twin. */
export const NEAR_FAILURES: Record<string, [Site, Site]> = {
  "a blocked goal": [
    { goal, options: { blocked: [goal], partial } },
    { goal, walls: [goal], options: { partial } },
  ],
  "a ringed goal, with range": [
    { goal, options: { blocked: blockRound(goal), range: 1.5 } },
    { goal, options: { blocked: blockRound(goal).slice(1), range: 1.5 } },
  ],
  "a goal too tight for the unit": [largeUnitTo(24), largeUnitTo(22)],
  "two sealed goals": [
    { goal, otherGoals: [otherGoal], walls: [goal, otherGoal].flatMap(ringRound), options: { partial } },
    SEALED_GOAL,
  ],
};

/** The site's trip all over an open map, so that each query is new. The first row of sites are the earlier trips. */
export function atManyPlaces({ walls = [], ...trip }: Site, side: number): PathQueries {
  const sitesEachWay = side / SITE_SPACING;
  const isWall = (x: number, y: number) =>
    walls.some((wall) => wall.x === x % SITE_SPACING && wall.y === y % SITE_SPACING);
  const solved = solver(mapFrom(SITE_SIDE, isWall), EIGHT_WAY)({ ...trip, start: START });
  const queries = Array.from({ length: sitesEachWay ** 2 }, (_, at): PathQuery => {
    const [left, top] = [(at % sitesEachWay) * SITE_SPACING, Math.floor(at / sitesEachWay) * SITE_SPACING];
    const moved = ({ x, y }: Point) => ({ x: left + x, y: top + y });
    const { start, otherGoals, options } = solved;
    return {
      ...solved,
      start: moved(start),
      goal: moved(solved.goal),
      otherGoals: otherGoals?.map(moved),
      options: { ...options, blocked: options?.blocked?.map(moved) },
    };
  });
  const earlierTrips = queries.splice(0, sitesEachWay);
  return { map: mapFrom(side, isWall), diagonals: EIGHT_WAY, queries, earlierTrips };
}
