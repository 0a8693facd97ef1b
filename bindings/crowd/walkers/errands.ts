// Agents at rest that are packed too tightly to be pushed aside are sent a little way along the route of the one that
// they hold up. Those at the far end of the passage then go first, and make room for the rest.
import { AWAKE, MASS, RANK, X, Y } from "../../../assembly/crowd/constants";
import type { Point } from "../../geometry/shapes";
import { squaredGap } from "../ground/walls";
import { distance, type Waypoint } from "../routes/waypoint";
import { rerank, setRank } from "./ranks";
import type { Scene } from "./scene";
import type { Walker } from "./walker";

// Lengths, in radii.
/** How much of the route is cleared. */
const CLEARED = 24;
/** How far past the next turn each is sent, and how far it could walk in the time for which it tries. */
const ERRAND = 3;
const ERRAND_TIME = 15;
/** The stretch that is cleared is as wide as the bodies need, and wider by this share for each check that has failed. */
const WIDENING = 1 / 24;
const MAX_WIDTH = 3;

/**
 * Those that are sent on may form an arch at a door. So in the last few of each round of failed checks they stand back
 * from the turn instead, and the walker gives way to them.
 */
const ROUND = 18;
const BACK_CHECKS = 4;

/** Squares are numbered in rows of so many. Far ones may share a number, which costs only a few more tests. */
const SQUARES = 1 << 14;

function squareOf(x: number, y: number): number {
  return Math.floor(x) + SQUARES * Math.floor(y);
}

export function standsFree(scene: Scene, walker: Walker): boolean {
  return scene.stands(walker) && scene.store.rows[walker.row + MASS] < Infinity;
}

function legsOf(from: Point, route: Waypoint, length: number): [Point, Point][] {
  const legs: [Point, Point][] = [];
  let [start, left] = [from, length];
  for (let end: Waypoint | undefined = route; end && !end.viaLink && left > 0; start = end, end = end.next) {
    const whole = distance(start, end);
    const share = Math.min(left / whole, 1);
    if (whole > 0)
      legs.push([start, { x: start.x + share * (end.x - start.x), y: start.y + share * (end.y - start.y) }]);
    left -= whole;
  }
  return legs;
}

/** A leg of a route that is to be cleared for a walker. */
interface Stretch {
  readonly walker: Walker;
  readonly from: Point;
  readonly to: Point;
  readonly width: number;
}

/** Collects the stretches of a substep, so that one pass over the walkers finds who is in any. */
export class Clearings {
  readonly #scene: Scene;
  readonly #stretches: Stretch[] = [];

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  add(walker: Walker, route: Waypoint): void {
    const width = Math.min(1 + walker.stalls * WIDENING, MAX_WIDTH);
    // One that is beside two legs is sent along the later.
    const legs = legsOf(this.#scene.placeOf(walker), route, CLEARED * walker.radius).reverse();
    for (const [from, to] of legs) this.#stretches.push({ walker, from, to, width });
  }

  sendAway(walkers: readonly (Walker | undefined)[]): void {
    if (this.#stretches.length === 0) return;
    const scene = this.#scene;
    const { rows } = scene.store;
    const stretches = this.#stretches.splice(0);
    const free = walkers.filter((other) => other && !other.exit && standsFree(scene, other)) as Walker[];
    const largest = free.reduce((most, { radius }) => Math.max(most, radius), 0);
    const longest = CLEARED * stretches.reduce((most, { walker }) => Math.max(most, walker.radius), 0);
    // All that are in a stretch are within this of its start.
    const side = longest + MAX_WIDTH * (longest / CLEARED + largest);
    const bySquare = new Map<number, Stretch[]>();
    for (const stretch of stretches) {
      const square = squareOf(stretch.from.x / side, stretch.from.y / side);
      for (let step = 0; step < 9; step++) {
        const near = square + (step % 3) - 1 + (Math.floor(step / 3) - 1) * SQUARES;
        if (!bySquare.get(near)?.push(stretch)) bySquare.set(near, [stretch]);
      }
    }
    for (const other of free) {
      const near = bySquare.get(squareOf(rows[other.row + X] / side, rows[other.row + Y] / side));
      const stretch = near?.find((each) => this.#isIn(other, each));
      if (stretch) this.#send(other, stretch);
    }
  }

  #isIn(other: Walker, { walker, from, to, width }: Stretch): boolean {
    const { x, y } = this.#scene.placeOf(other);
    const reach = width * (walker.radius + other.radius);
    const gap = squaredGap(x - from.x, y - from.y, to.x - from.x, to.y - from.y);
    return gap < reach * reach && other !== walker.order?.leader;
  }

  #send(other: Walker, { walker, from, to }: Stretch): void {
    const scene = this.#scene;
    const place = scene.placeOf(other);
    const standsBack = walker.stalls % ROUND >= ROUND - BACK_CHECKS;
    const [start, end] = standsBack ? [to, place] : [from, to];
    const scale = (ERRAND * walker.radius) / (distance(start, end) || 1);
    other.exit = { x: end.x + scale * (end.x - start.x), y: end.y + scale * (end.y - start.y) };
    other.errandClock = ERRAND_TIME;
    other.returns = 0;
    scene.mark(other, AWAKE, true);
    setRank(scene, other, scene.store.rows[walker.row + RANK] + +standsBack);
  }
}

export function endErrand(scene: Scene, walker: Walker): void {
  if (walker.errandClock <= 0) return;
  walker.errandClock = 0;
  walker.exit = undefined;
  scene.dropWish(walker);
  rerank(scene, walker);
}
