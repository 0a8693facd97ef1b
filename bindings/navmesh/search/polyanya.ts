// The shortest path through a mesh of convex polygons, after Polyanya (Cui, Harabor and Grastien, IJCAI 2017).
//
// The open list holds intervals, as in the paper, and also each corner that has come into sight. A corner becomes a root
// once at most, so the search ends whatever the ties. What it sees nearby comes from its view, with no polygon crossed.
import type { Point } from "../../geometry/shapes";
import { COST, FIRST, GOAL, MARK, NO_VIEW, SECOND, START, STRIDE, X, Y } from "../build/corners";
import type { Layer } from "../build/layer";
import type { Tile } from "../build/tile";
import type { Place, Spot } from "../locate/locate";
import { norm } from "../shapes/bounds";
import { ANGLE_SLACK, ON_LINE, SAME_LENGTH, SEARCH_MARGIN } from "../tolerances";
import { Arrivals } from "./arrivals";
import { estimate } from "./estimate";
import { fanOf, fanOfCorner } from "./fan";
import type { Landmarks } from "./landmarks";
import { OpenBuckets } from "./open-buckets";
import { INTERVAL_SIZE, ROOT, raysBetween, Sight } from "./sight";
import { COSINE_SCALE, HEADER, SIZE, TOO_LONG, Views } from "./views";

// Making a view builds the tiles all round, which a short trip can do without. It is one of so many tiles' sizes, and nodes.
const SHORT_TRIP = 4;
const SHORT_SEARCH = 48;

export interface Way {
  /** The start, the corners passed and the goal; undefined if there is no path within the limit, give or take a hair. */
  readonly path: Point[] | undefined;
  readonly expanded: number;
}

const searches = /* @__PURE__ */ new WeakMap<Layer, Polyanya>();

export function searchOf(layer: Layer): Polyanya {
  const search = searches.get(layer) ?? new Polyanya(layer);
  searches.set(layer, search);
  return search;
}

export class Polyanya extends Sight {
  readonly views: Views;
  /** From `prepare`. They are dropped at the first search after an edit. */
  landmarks: Landmarks | undefined = undefined;
  preparedVersion = -1;

  readonly #arrivals: Arrivals;
  /** It holds a corner by its number, and an interval by the complement of its own. */
  readonly #open = new OpenBuckets();
  /** A corner has this mark once the search has reached it, and one more once it is a root. */
  #mark = 0;
  #goalX = 0.5;
  #goalY = 0.5;
  #goalSpots: readonly Spot[] = [];
  /** No path that is longer is of use. */
  #limit = 0.5;
  /** The landmarks, once they are aimed at this goal. A trip with no turn does without. */
  #guide: Landmarks | undefined = undefined;
  #usesViews = false;

  constructor(layer: Layer) {
    super(layer);
    this.views = new Views(layer);
    this.#arrivals = new Arrivals(layer.corners);
  }

  run({ x, y, spots }: Place, goal: Place, maxCost: number): Way {
    const { layer } = this;
    const open = this.#open;
    this.#mark += 2;
    this.#goalX = goal.x;
    this.#goalY = goal.y;
    this.#goalSpots = goal.spots;
    this.#limit = Math.min(maxCost * (1 + SEARCH_MARGIN), Number.MAX_VALUE);
    if (this.preparedVersion !== layer.version) this.landmarks = undefined;
    this.#guide = undefined;
    this.#usesViews = this.landmarks !== undefined;
    this.#arrivals.reset();
    open.reset(norm(goal.x - x, goal.y - y));
    layer.corners.numbers[STRIDE * START + X] = x;
    layer.corners.numbers[STRIDE * START + Y] = y;
    layer.corners.numbers[STRIDE * GOAL + X] = goal.x;
    layer.corners.numbers[STRIDE * GOAL + Y] = goal.y;
    for (const spot of spots) {
      const fan = fanOf(layer, spot, x, y);
      if (!this.#reachGoalIn(START, fan)) this.lookFrom(START, fan, raysBetween(0, 0, 0, 0));
    }

    const { cell, seams } = spots[0].tile;
    const shortTrip = seams.length > 0 ? SHORT_TRIP * (cell.maxX - cell.minX) : 0;
    let expanded = 0;
    for (let queued = 0; ; expanded++) {
      for (; queued < this.tiles.length; queued++) this.#queue(queued);
      const key = open.peek();
      if (!(key <= this.#limit)) break;
      if (expanded > SHORT_SEARCH || key > shortTrip) this.#usesViews = true;
      const node = open.pop();
      if (node < 0) this.expand(~node);
      else if (this.#isDue(node, key, goal)) this.#turnAt(node);
      // An interval that is the only way on need not wait its turn, unless it could make a tile be built.
      while (node < 0 && queued + 1 === this.tiles.length && !this.isOnSeam(queued)) this.expand(queued++);
    }
    this.tiles = [];
    const isFound = layer.corners.numbers[STRIDE * GOAL + MARK] === this.#mark;
    return { path: isFound ? this.#arrivals.readPath() : undefined, expanded };
  }

  /** Corners that the start sees may have been queued before the landmarks were aimed. Those go back in the queue. */
  #isDue(corner: number, key: number, goal: Place): boolean {
    if (!this.landmarks || this.#arrivals.parentOf(corner) !== START) return true;
    if (!this.#guide) this.landmarks.aimAt(goal);
    this.#guide = this.landmarks;
    const sharper = this.layer.corners.numbers[STRIDE * corner + COST] + this.#guide.boundFrom(corner);
    if (sharper > key) this.#open.push(corner, sharper);
    return sharper <= key;
  }

  protected see(root: number, corner: number, dx: number, dy: number): void {
    const { corners, tolerance } = this.layer;
    const distance = norm(dx, dy);
    if (!corners.isTangent(corner, dx, dy, tolerance + ANGLE_SLACK * distance)) return;
    // A view would leave these out, and a path must not depend on whether one was used.
    if (root !== START && (distance <= tolerance / 2 || !corners.isTaut(root, dx, dy, tolerance))) return;
    this.#reach(root, corner, corners.numbers[STRIDE * root + COST] + distance);
  }

  #reach(root: number, corner: number, cost: number): void {
    const { numbers } = this.layer.corners;
    const at = STRIDE * corner;
    const mark = this.#mark;
    const isFirst = numbers[at + MARK] < mark;
    if (!isFirst && (cost >= numbers[at + COST] || numbers[at + MARK] > mark)) {
      if (cost <= numbers[at + COST] * (1 + SAME_LENGTH)) this.#arrivals.addTie(corner, root, cost);
      return;
    }
    numbers[at + MARK] = mark;
    numbers[at + COST] = cost;
    this.#arrivals.addShortest(corner, root, cost, isFirst);
    if (corner === GOAL) return;
    const straight = norm(this.#goalX - numbers[at + X], this.#goalY - numbers[at + Y]);
    const key = cost + (this.#guide ? Math.max(straight, this.#guide.boundFrom(corner)) : straight);
    if (key <= this.#limit) this.#open.push(corner, key);
  }

  /** Goes on from a corner into what it hid from its parent: between straight on and the wall ahead. */
  #turnAt(root: number): void {
    const { numbers, leastCosines } = this.layer.corners;
    const at = STRIDE * root;
    if (numbers[at + MARK] > this.#mark) return;
    numbers[at + MARK]++;
    const { tolerance } = this.layer;
    const parent = STRIDE * this.#arrivals.parentOf(root);
    const dx = numbers[at + X] - numbers[parent + X];
    const dy = numbers[at + Y] - numbers[parent + Y];
    const distance = norm(dx, dy) + tolerance / 4;
    const slack = 2 * (tolerance + ANGLE_SLACK * distance);
    const firstSide = dx * numbers[at + FIRST + Y] - dy * numbers[at + FIRST + X];
    const secondSide = dx * numbers[at + SECOND + Y] - dy * numbers[at + SECOND + X];
    const firstAhead = dx * numbers[at + FIRST + X] + dy * numbers[at + FIRST + Y];
    const secondAhead = dx * numbers[at + SECOND + X] + dy * numbers[at + SECOND + Y];
    // In line with a segment, both ways round it lead on.
    const takesFirst = firstSide >= -slack && secondSide >= -slack && firstAhead >= secondAhead - slack;
    const takesSecond = firstSide <= slack && secondSide <= slack && secondAhead >= firstAhead - slack;
    leastCosines[root] = (Math.max(firstAhead, secondAhead) - 2 * slack) / distance;
    if (takesFirst && takesSecond) this.#follow(root, SECOND);
    if (takesFirst || takesSecond) this.#follow(root, takesFirst ? FIRST : SECOND);
  }

  /** Takes the part of a view that a taut path can reach, which comes first in it. */
  #follow(root: number, wall: number): void {
    const { layer, views } = this;
    const start = this.#usesViews ? views.find(root, wall) : NO_VIEW;
    const { pool } = views;
    if (start === NO_VIEW || pool[start + SIZE] === TOO_LONG) {
      const fan = fanOfCorner(layer, root);
      if (!this.#reachGoalIn(root, fan)) this.lookRound(root, fan, wall);
      return;
    }
    const { corners } = layer;
    const { numbers } = corners;
    const at = STRIDE * root;
    const x = numbers[at + X];
    const y = numbers[at + Y];
    const cost = numbers[at + COST];
    const least = COSINE_SCALE * corners.leastCosines[root];
    const end = start + HEADER + pool[start + SIZE];
    for (let sight = start + HEADER; sight < end && pool[sight] >= least; sight += 2) {
      const corner = pool[sight + 1];
      this.#reach(root, corner, cost + norm(numbers[STRIDE * corner + X] - x, numbers[STRIDE * corner + Y] - y));
    }
    const dx = this.#goalX - x;
    const dy = this.#goalY - y;
    const isAhead = corners.isTaut(root, dx, dy, ON_LINE * layer.tolerance);
    if (isAhead && this.#mayShowGoal(root, wall)) this.#lookForGoal(root, dx, dy);
  }

  #mayShowGoal(root: number, wall: number): boolean {
    const spots = this.#goalSpots;
    for (let i = 0; i < spots.length; i++) if (this.views.mayShow(root, wall, spots[i])) return true;
    return false;
  }

  /** A view does not know of the goal, so a thin beam is sent toward it; or sight all round, if it is too near to aim at. */
  #lookForGoal(root: number, dx: number, dy: number): void {
    const fan = fanOfCorner(this.layer, root);
    const distance = norm(dx, dy);
    const scale = distance * ANGLE_SLACK > ON_LINE * this.layer.tolerance ? 1 / distance : 0;
    if (this.#reachGoalIn(root, fan)) return;
    this.lookFrom(root, fan, raysBetween(scale * dx, scale * dy, scale * dx, scale * dy));
  }

  #queue(interval: number): void {
    const { numbers } = this.layer.corners;
    const at = INTERVAL_SIZE * interval;
    const root = STRIDE * (this.intervals[at + ROOT] | 0);
    const x = numbers[root + X];
    const y = numbers[root + Y];
    const rest = estimate(this.tiles[interval], this.intervals, at, x, y, this.#goalX - x, this.#goalY - y);
    if (numbers[root + COST] + rest <= this.#limit) this.#open.push(~interval, numbers[root + COST] + rest);
  }

  protected enter(
    root: number,
    tile: Tile,
    polygon: number,
    rightX: number,
    rightY: number,
    leftX: number,
    leftY: number,
  ): void {
    if (!this.#holdsGoal(tile, polygon)) return;
    const { corners, tolerance } = this.layer;
    const dx = this.#goalX - corners.numbers[STRIDE * root + X];
    const dy = this.#goalY - corners.numbers[STRIDE * root + Y];
    if (rightX * dy - rightY * dx < -2 * tolerance * norm(rightX, rightY)) return;
    if (leftX * dy - leftY * dx <= 2 * tolerance * norm(leftX, leftY)) this.#reachGoal(root);
  }

  #holdsGoal(tile: Tile, polygon: number): boolean {
    const spots = this.#goalSpots;
    for (let i = 0; i < spots.length; i++) if (spots[i].polygon === polygon && spots[i].tile === tile) return true;
    return false;
  }

  /** False unless the goal is in one of the polygons round the root, and a taut path can go on to it. */
  #reachGoalIn(root: number, fan: readonly Spot[]): boolean {
    return fan.some(({ tile, polygon }) => this.#holdsGoal(tile, polygon)) && this.#reachGoal(root);
  }

  /** False if the path would not be taut. */
  #reachGoal(root: number): boolean {
    const { corners, tolerance } = this.layer;
    const dx = this.#goalX - corners.numbers[STRIDE * root + X];
    const dy = this.#goalY - corners.numbers[STRIDE * root + Y];
    const distance = norm(dx, dy);
    const cost = corners.numbers[STRIDE * root + COST] + distance;
    const slack = ON_LINE * tolerance;
    // A beam can graze through a wall that is as short as the tolerance, where sight round the corner would not.
    const isThroughWall = root !== START && !corners.isTangent(root, dx, dy, slack + 2 * ANGLE_SLACK * distance);
    if (isThroughWall || !corners.isTaut(root, dx, dy, slack)) return false;
    if (cost <= this.#limit) this.#reach(root, GOAL, cost);
    this.#limit = Math.min(this.#limit, cost * (1 + SEARCH_MARGIN));
    return true;
  }
}
