import type { Grid, PathFollower, Point } from "gamestruct";
import { type Contender, onBothBackends, trial } from "../harness/types";
import { type Game, isLegal, leastCost, mapInFrame, type Plan, UNIT_KINDS } from "../scenes/game";
import { isShortest } from "../scenes/path-oracle";
import { APPROXIMATE, gridMaker } from "./our-paths";

const CELLS_PER_FRAME = 0.1;
/** Every path is checked step by step. The oracle is slow, so only in every so many frames is one checked for cost. */
const FRAMES_PER_COST_CHECK = 10;

/** No search is put off to a later frame, so the worst frame is the one in which a wall cuts the most paths. */
function ours(approximate: boolean): Contender<Game>[] {
  const kinds = UNIT_KINDS.map((kind) => ({ ...kind, approximate }));
  return onBothBackends<Game>(
    async (input, backend) => {
      const { PathFollower } = await import("gamestruct");
      const makeGrid = await gridMaker(input.map, "noCornerCutting", backend);
      const excesses: number[] = [];
      let grid: Grid;
      let units: { walker: PathFollower; goal: Point }[];

      const plan = (unit: number): Plan => {
        const { walker, goal } = units[unit];
        const start = { x: Math.round(walker.x), y: Math.round(walker.y) };
        const { path, cost } = grid.findPath(start, goal, kinds[unit % kinds.length]);
        walker.stop();
        walker.follow(path);
        return { unit, start, goal, path, cost };
      };
      return trial({
        cases: input.frames.length,
        takesMedianCase: true,
        excesses,
        renew() {
          grid?.dispose();
          grid = makeGrid();
          for (const kind of kinds) grid.prepare(kind);
          units = input.units.map(({ start, goal }) => ({ walker: new PathFollower([start]), goal }));
          for (const unit of units.keys()) plan(unit);
        },
        run(frame) {
          const { newWalls, orders } = input.frames[frame];
          for (const { x, y } of newWalls) grid.setWall(x, y);
          const plans = orders.map(({ unit, goal }) => {
            units[unit].goal = goal;
            return plan(unit);
          });
          units.forEach(({ walker }, unit) => {
            const kind = kinds[unit % kinds.length];
            if (newWalls.length > 0 && !walker.done && !grid.isPathClear(walker.remaining, kind))
              plans.push(plan(unit));
            walker.advance(CELLS_PER_FRAME);
          });
          return plans;
        },
        check(plans, frame) {
          const map = mapInFrame(input, frame);
          if (!plans.every((made) => isLegal(map, made))) return false;
          const last = plans[plans.length - 1];
          if (frame % FRAMES_PER_COST_CHECK !== 0 || last.path.length < 2) return true;
          const length = leastCost(map, last);
          const tolerance = length * 1e-6;
          if (!approximate) return isShortest(last.cost, { length, tolerance });
          excesses.push(Math.max(0, last.cost / length - 1));
          return last.cost >= length - tolerance;
        },
      });
    },
    approximate ? APPROXIMATE : "",
  );
}

export const ourGame = [...ours(false), ...ours(true)];
