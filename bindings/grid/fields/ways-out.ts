// Leads a unit out of the depths of a wall. Only the positions at a wall's face have a total. From the others the way
// goes through the wall to the nearest exit: a position that the field leads on from, or an open goal.
//
// Ways are found when they are first read, and only round the position that is read. Each is the best of all by one
// fixed order, so it does not depend on earlier reads, and each step is nearer to an exit, so none can circle.

import { NEVER, NONE } from "../../../assembly/grid/constants";
import { lengthened } from "../../common/arrays";
import { OpenList } from "../../paths/open-list";
import { STEP_X, STEP_Y } from "../map/moves";
import { pack, packedX, packedY } from "../map/points";
import { SparseCells } from "./sparse-cells";
import { AT_GOAL, moveOf, type Steps, UNREACHED } from "./steps";

/** The lengths of steps are whole numbers, so that equal ways compare as equal. 99 / 70 is nearly √2. */
const STRAIGHT = 70;
const DIAGONAL = 99;

const FIRST_CAPACITY = 64;
/** Added to a direction or NONE, so that neither is 0. */
const KNOWN = 2;

/** The positions that one search has come to, numbered from 1. A wall may have millions, so they are kept in columns. */
class Spots {
  count = 0;
  readonly numbers = new SparseCells();
  positions = new Int32Array(FIRST_CAPACITY);
  /** 1 + the number of straight steps from the position that is read. */
  depths = new Int32Array(FIRST_CAPACITY);
  /** A bit for each straight direction in which the way may go on. Spot 0 stands for those not listed, and has none. */
  sides = new Uint8Array(FIRST_CAPACITY);
  /** The best way found: its length, the field's cost at its exit, and its first step. */
  lengths = new Float64Array(FIRST_CAPACITY);
  exitCosts = new Float64Array(FIRST_CAPACITY);
  steps = new Uint8Array(FIRST_CAPACITY);

  /** Lists the position, unless it is listed already. */
  add(x: number, y: number, depth: number): void {
    if (this.numbers.get(x, y) !== 0) return;
    const spot = ++this.count;
    if (spot === this.positions.length) {
      this.positions = lengthened(this.positions, 2 * spot);
      this.depths = lengthened(this.depths, 2 * spot);
      this.sides = lengthened(this.sides, 2 * spot);
      this.lengths = lengthened(this.lengths, 2 * spot);
      this.exitCosts = lengthened(this.exitCosts, 2 * spot);
      this.steps = lengthened(this.steps, 2 * spot);
    }
    this.numbers.set(x, y, spot);
    this.positions[spot] = pack(x, y);
    this.depths[spot] = depth;
    this.lengths[spot] = Infinity;
  }

  /** A diagonal step needs both ways round, since a unit that follows it may stray into either. */
  canStep(x: number, y: number, direction: number): boolean {
    if (direction < 4) return this.#hasSide(x, y, direction);
    const first = direction & 3;
    const second = (direction + 1) & 3;
    return (
      this.#hasSide(x, y, first) &&
      this.#hasSide(x, y, second) &&
      this.#hasSide(x + STEP_X[first], y + STEP_Y[first], second) &&
      this.#hasSide(x + STEP_X[second], y + STEP_Y[second], first)
    );
  }

  #hasSide(x: number, y: number, direction: number): boolean {
    return (this.sides[this.numbers.get(x, y)] & (1 << direction)) !== 0;
  }
}

export class WaysOut {
  readonly #steps: Steps;
  /** The cheapest straight step on open ground, which is what one in a wall counts for against `maxCost`. */
  readonly #leastStep: number;
  /** No way as long as this is within `maxCost`. */
  readonly #tooLong: number;
  /** By position: KNOWN + the direction of the first step or NONE; 0 until then. */
  readonly #known = new SparseCells();

  constructor(steps: Steps) {
    this.#steps = steps;
    this.#leastStep = steps.map.lattice.straightCost * steps.map.ground.least;
    this.#tooLong = STRAIGHT * (2 + (Math.max((steps.maxCost - steps.seeds.leastTotal) / this.#leastStep, 0) || 0));
  }

  /** The direction of the step from a position that has no total and at which the unit does not fit, or NONE. */
  stepFrom(x: number, y: number): number {
    if (this.#known.get(x, y) === 0) this.#findWaysRound(x, y);
    return this.#known.get(x, y) - KNOWN;
  }

  #findWaysRound(startX: number, startY: number): void {
    const spots = new Spots();
    const radius = this.#gather(spots, startX, startY);
    this.#spread(spots);
    const { positions, depths, lengths, exitCosts, steps } = spots;
    for (let spot = 1; spot <= spots.count; spot++) {
      const length = lengths[spot];
      // A way is surely the best if no way as short could leave what was gathered. A diagonal step goes two deep.
      if (depths[spot] + (2 * Math.min(length, this.#tooLong)) / DIAGONAL > radius) continue;
      const isInField =
        length > 0 &&
        length < this.#tooLong &&
        exitCosts[spot] + (length / STRAIGHT) * this.#leastStep <= this.#steps.maxCost;
      this.#known.set(packedX(positions[spot]), packedY(positions[spot]), KNOWN + (isInField ? steps[spot] : NONE));
    }
  }

  /**
   * Lists the wall and its exits, breadth first, to twice the depth of the first exit. That settles the start and many
   * positions round it, which later reads then get for nothing. Returns that depth, or Infinity for a whole wall.
   */
  #gather(spots: Spots, startX: number, startY: number): number {
    const steps = this.#steps;
    let radius = (4 * this.#tooLong) / DIAGONAL;
    let isCutShort = false;
    spots.add(startX, startY, 1);
    for (let spot = 1; spot <= spots.count; spot++) {
      const x = packedX(spots.positions[spot]);
      const y = packedY(spots.positions[spot]);
      const depth = spots.depths[spot];
      const fits = steps.fits(x, y);
      const move = moveOf(steps.entryAt(x, y));
      if (move !== UNREACHED && (fits || move !== AT_GOAL)) {
        spots.lengths[spot] = 0;
        spots.exitCosts[spot] = steps.costAt(x, y);
        radius = Math.min(radius, 2 * depth + 2);
      }
      // Open ground with no way on would strand the unit, and so would a goal in a wall.
      if (fits || move !== UNREACHED) continue;
      isCutShort ||= depth > radius;
      for (let direction = 0; direction < 4 && depth <= radius; direction++) {
        if (!steps.map.canStepThroughWalls(x, y, direction)) continue;
        spots.add(x + STEP_X[direction], y + STEP_Y[direction], depth + 1);
        spots.sides[spot] |= 1 << direction;
      }
    }
    return isCutShort ? radius : Infinity;
  }

  /** Dijkstra's search back from the exits. Ties go to the exit that is cheaper, and then to the lower direction. */
  #spread(spots: Spots): void {
    const { numbers, positions, lengths, exitCosts, steps } = spots;
    const directions = this.#steps.map.lattice.rule === NEVER ? 4 : 8;
    const open = new OpenList();
    for (let spot = 1; spot <= spots.count; spot++) if (lengths[spot] === 0) open.push(spot, 0);
    while (open.length > 0) {
      const spot = open.pop();
      for (let direction = 0; direction < directions; direction++) {
        const x = packedX(positions[spot]) - STEP_X[direction];
        const y = packedY(positions[spot]) - STEP_Y[direction];
        const from = numbers.get(x, y);
        const length = lengths[spot] + (direction < 4 ? STRAIGHT : DIAGONAL);
        if (length > lengths[from] || !spots.canStep(x, y, direction)) continue;
        if (length < lengths[from]) open.push(from, length);
        else if ((exitCosts[spot] - exitCosts[from] || direction - steps[from]) >= 0) continue;
        lengths[from] = length;
        exitCosts[from] = exitCosts[spot];
        steps[from] = direction;
      }
    }
  }
}
