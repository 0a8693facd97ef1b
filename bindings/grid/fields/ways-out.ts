// Leads a unit out of the depths of a wall. Only the positions at a wall's face have a total. From the others the way
// goes through the wall to the nearest exit: a position that the field leads on from, or an open goal.
//
// Ways are found when they are first read, and only round the position that is read. Each is the best of all by one
// fixed order, so it does not depend on earlier reads, and each step is nearer to an exit, so none can circle.
import { NEVER, NONE } from "../../../assembly/grid/constants";
import { OpenList } from "../../paths/open-list";
import { STEP_X, STEP_Y } from "../map/moves";
import { pack } from "../map/points";
import { AT_GOAL, moveOf, type Steps, UNREACHED } from "./steps";

/** The lengths of steps are whole numbers, so that equal ways compare as equal. 99 / 70 is nearly √2. */
const STRAIGHT = 70;
const DIAGONAL = 99;

/** A position that one search has come to. */
interface Spot {
  readonly number: number;
  readonly x: number;
  readonly y: number;
  /** 1 + the number of straight steps from the position that is read. */
  readonly depth: number;
  /** By straight direction: where the way may go on. */
  readonly sides: (Spot | undefined)[];
  /** Each spot with a step to this one, and the direction of that step. */
  readonly entries: { from: Spot; direction: number }[];
  /** The best way found: its length, the field's cost at its exit, and its first step. */
  length: number;
  exitCost: number;
  step: number;
}

/** A diagonal step needs both ways round, since a unit that follows it may stray into either. */
function endOfStep({ sides }: Spot, direction: number): Spot | undefined {
  if (direction < 4) return sides[direction];
  const first = direction & 3;
  const second = (direction + 1) & 3;
  return sides[first]?.sides[second] && sides[second]?.sides[first];
}

export class WaysOut {
  readonly #steps: Steps;
  /** The cheapest straight step on open ground, which is what one in a wall counts for against `maxCost`. */
  readonly #leastStep: number;
  /** No way as long as this is within `maxCost`. */
  readonly #tooLong: number;
  /** By position: the direction of the first step, or NONE. */
  readonly #known = new Map<number, number>();

  constructor(steps: Steps) {
    this.#steps = steps;
    this.#leastStep = steps.map.lattice.straightCost * steps.map.ground.least;
    this.#tooLong = STRAIGHT * (2 + (Math.max((steps.maxCost - steps.seeds.leastTotal) / this.#leastStep, 0) || 0));
  }

  /** The direction of the step from a position that has no total and at which the unit does not fit, or NONE. */
  stepFrom(x: number, y: number): number {
    if (!this.#known.has(pack(x, y))) this.#findWaysRound(x, y);
    return this.#known.get(pack(x, y)) as number;
  }

  #findWaysRound(startX: number, startY: number): void {
    const { spots, radius } = this.#gather(startX, startY);
    this.#spread(spots);
    for (const { x, y, depth, length, exitCost, step } of spots) {
      // A way is surely the best if no way as short could leave what was gathered. A diagonal step goes two deep.
      if (depth + (2 * Math.min(length, this.#tooLong)) / DIAGONAL > radius) continue;
      const isInField =
        length < this.#tooLong && exitCost + (length / STRAIGHT) * this.#leastStep <= this.#steps.maxCost;
      this.#known.set(pack(x, y), isInField ? step : NONE);
    }
  }

  /**
   * Lists the wall and its exits, breadth first, to twice the depth of the first exit. That settles the start and many
   * positions round it, which later reads then get for nothing. `radius` is Infinity if the whole wall is listed.
   */
  #gather(startX: number, startY: number): { spots: Spot[]; radius: number } {
    const steps = this.#steps;
    const spots = new Map<number, Spot>();
    const spotAt = (x: number, y: number, depth: number): Spot => {
      let spot = spots.get(pack(x, y));
      if (spot) return spot;
      spot = { number: spots.size, x, y, depth, sides: [], entries: [], length: Infinity, exitCost: 0, step: NONE };
      spots.set(pack(x, y), spot);
      return spot;
    };
    let radius = (4 * this.#tooLong) / DIAGONAL;
    let isCutShort = false;
    spotAt(startX, startY, 1);
    for (const spot of spots.values()) {
      const { x, y, depth } = spot;
      const fits = steps.fits(x, y);
      const move = moveOf(steps.entryAt(x, y));
      if (move !== UNREACHED && (fits || move !== AT_GOAL)) {
        spot.length = 0;
        spot.exitCost = steps.costAt(x, y);
        radius = Math.min(radius, 2 * depth + 2);
      }
      // Open ground with no way on would strand the unit, and so would a goal in a wall.
      if (fits || move !== UNREACHED) continue;
      isCutShort ||= depth > radius;
      for (let direction = 0; direction < 4 && depth <= radius; direction++) {
        const isOpen = steps.map.canStepThroughWalls(x, y, direction);
        spot.sides.push(isOpen ? spotAt(x + STEP_X[direction], y + STEP_Y[direction], depth + 1) : undefined);
      }
    }
    return { spots: [...spots.values()], radius: isCutShort ? radius : Infinity };
  }

  /** Dijkstra's search back from the exits. Ties go to the exit that is cheaper, and then to the lower direction. */
  #spread(spots: readonly Spot[]): void {
    const directions = this.#steps.map.lattice.rule === NEVER ? 4 : 8;
    const open = new OpenList();
    for (const from of spots) {
      if (from.length === 0) open.push(from.number, 0);
      for (let direction = 0; direction < directions; direction++)
        endOfStep(from, direction)?.entries.push({ from, direction });
    }
    while (open.length > 0) {
      const spot = spots[open.pop()];
      for (const { from, direction } of spot.entries) {
        const length = spot.length + (direction < 4 ? STRAIGHT : DIAGONAL);
        if (length > from.length) continue;
        if (length < from.length) open.push(from.number, length);
        else if ((spot.exitCost - from.exitCost || direction - from.step) >= 0) continue;
        from.length = length;
        from.exitCost = spot.exitCost;
        from.step = direction;
      }
    }
  }
}
