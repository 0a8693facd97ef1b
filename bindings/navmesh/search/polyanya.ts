// The shortest path through a mesh of convex polygons, after Polyanya (Cui, Harabor and Grastien, IJCAI 2017).
//
// The open list holds intervals, as in the paper, and also each corner that has come into sight. A corner becomes a root
// once at most, so the search ends whatever the ties. What it sees nearby comes from its view, with no polygon crossed.
import type { Point } from "../../geometry/shapes";
import { OpenList } from "../../paths/open-list";
import { Corner, type Interval } from "../build/corner";
import type { Layer } from "../build/layer";
import type { Tile } from "../build/tile";
import type { Place, Spot } from "../locate/locate";
import { norm } from "../shapes/bounds";
import { ANGLE_SLACK, SAME_LENGTH } from "../tolerances";
import { fanOf } from "./fan";
import { type Rays, raysBetween, Sight } from "./sight";
import { viewOf } from "./views";

export interface Way {
  /** The start, the corners passed and the goal; undefined if there is no path within the limit. */
  readonly path: Point[] | undefined;
  readonly expanded: number;
}

// Making a view builds the tiles all round, which a short trip can do without. It is one of so many tiles' sizes, and nodes.
const SHORT_TRIP = 4;
const SHORT_SEARCH = 64;

/** No search runs inside another, so all share one. */
const open = /* @__PURE__ */ new OpenList();

export function shortestWay(layer: Layer, start: Place, goal: Place, maxCost: number): Way {
  return new Polyanya(layer, goal, maxCost).run(start);
}

class Polyanya extends Sight {
  readonly #search: number;
  readonly #goalX: number;
  readonly #goalY: number;
  readonly #goalSpots: readonly Spot[];
  /** A corner is in the open list by its place here, and an interval by the complement of its place. */
  readonly #corners: Corner[] = [];
  readonly #intervals: Interval[] = [];
  /** No path that is longer is of use. */
  #limit = Infinity;
  #usesViews = false;
  /** The last root of the best path so far. */
  #last: Corner | undefined = undefined;

  constructor(layer: Layer, goal: Place, maxCost: number) {
    super(layer);
    this.#search = ++layer.searches;
    open.length = 0;
    this.#goalX = goal.x;
    this.#goalY = goal.y;
    this.#goalSpots = goal.spots;
    this.#limit = maxCost;
  }

  run({ x, y, spots }: Place): Way {
    const first = new Corner(spots[0].tile, spots[0].polygon, x, y, [0, 0, 0, 0], 0);
    first.cost = 0;
    for (const spot of spots) this.#lookForGoal(first, spot, raysBetween(0, 0, 0, 0, 0));
    const { cell, seams } = first.tile;
    const shortTrip = seams.length > 0 ? SHORT_TRIP * (cell.maxX - cell.minX) : 0;
    let expanded = 0;
    for (; open.length > 0 && open.leastKey <= this.#limit; expanded++) {
      this.#usesViews ||= open.leastKey > shortTrip || expanded > SHORT_SEARCH;
      const node = open.pop();
      if (node >= 0) this.#turnAt(this.#corners[node]);
      else this.expand(this.#intervals[~node]);
    }
    const path = [{ x: this.#goalX, y: this.#goalY }];
    for (let root = this.#last; root; root = root.parent) path.push({ x: root.x, y: root.y });
    // A parent would keep its tile alive after an edit had dropped it.
    for (const corner of this.#corners) corner.parent = undefined;
    return { path: this.#last && path.reverse(), expanded };
  }

  protected see(root: Corner, corner: Corner, dx: number, dy: number): void {
    const distance = norm(dx, dy);
    if (corner.isTangent(dx, dy, this.layer.tolerance + ANGLE_SLACK * distance)) this.#reach(root, corner, distance);
  }

  #reach(from: Corner, corner: Corner, distance: number): void {
    const cost = from.cost + distance;
    if (corner.search === this.#search && (cost >= corner.cost || corner.isExpanded)) return;
    const key = cost + norm(this.#goalX - corner.x, this.#goalY - corner.y);
    if (key > this.#limit) return;
    corner.search = this.#search;
    corner.cost = cost;
    corner.parent = from;
    corner.isExpanded = false;
    open.push(this.#corners.push(corner) - 1, key);
  }

  /** Goes on from a corner into what it hid from its parent: between straight on and the wall ahead. */
  #turnAt(root: Corner): void {
    if (root.isExpanded) return;
    root.isExpanded = true;
    const parent = root.parent as Corner;
    const { tolerance } = this.layer;
    const dx = root.x - parent.x;
    const dy = root.y - parent.y;
    const distance = norm(dx, dy);
    const slack = 2 * (tolerance + ANGLE_SLACK * distance);
    const firstSide = dx * root.firstY - dy * root.firstX;
    const secondSide = dx * root.secondY - dy * root.secondX;
    // Both hold along a straight wall, where only one leads on, and in line with a segment, where both do.
    const firstAhead = dx * root.firstX + dy * root.firstY;
    const secondAhead = dx * root.secondX + dy * root.secondY;
    if (Math.min(firstSide, secondSide) >= -slack && firstAhead >= secondAhead - slack) {
      this.#follow(root, true, distance > tolerance ? (firstAhead - slack) / distance : -2);
    }
    if (Math.max(firstSide, secondSide) <= slack && secondAhead >= firstAhead - slack) {
      this.#follow(root, false, distance > tolerance ? (secondAhead - slack) / distance : -2);
    }
  }

  /** Takes the part of a view whose angle from the wall has at least this cosine. */
  #follow(root: Corner, isFirst: boolean, leastCosine: number): void {
    const { layer } = this;
    const view = this.#usesViews ? viewOf(layer, root, isFirst) : undefined;
    if (!view?.isWhole) {
      const fan = fanOf(layer, root, root.x, root.y);
      if (!this.#reachGoalIn(root, fan)) this.lookRound(root, fan, isFirst);
      return;
    }
    const { corners, measures, tiles } = view;
    for (let i = 0; i < corners.length && measures[2 * i] >= leastCosine; i++) {
      this.#reach(root, corners[i], measures[2 * i + 1]);
    }
    const wallX = isFirst ? root.firstX : root.secondX;
    const wallY = isFirst ? root.firstY : root.secondY;
    // A view does not know of the goal, so a thin beam is sent toward it.
    const dx = this.#goalX - root.x;
    const dy = this.#goalY - root.y;
    const distance = norm(dx, dy);
    const slack = 4 * this.layer.tolerance;
    if (dx * wallX + dy * wallY < leastCosine * distance - slack) return;
    if (!this.#goalSpots.some(({ tile }) => tiles.includes(tile))) return;
    const [x, y] = [dx / distance, dy / distance];
    const isNear = distance * ANGLE_SLACK < slack;
    this.#lookForGoal(root, root, isNear ? raysBetween(0, 0, 0, 0, 0) : raysBetween(x, y, x, y, ANGLE_SLACK));
  }

  #lookForGoal(root: Corner, spot: Spot, rays: Rays): void {
    const fan = fanOf(this.layer, spot, root.x, root.y);
    if (!this.#reachGoalIn(root, fan)) this.lookFrom(root, fan, rays);
  }

  /** False unless the goal is in one of the polygons round the root. */
  #reachGoalIn(root: Corner, fan: readonly Spot[]): boolean {
    const isThere = fan.some(({ tile, polygon }) => this.#holdsGoal(tile, polygon));
    if (isThere) this.#reachGoal(root);
    return isThere;
  }

  /** The key is the length of the shortest line to the goal by way of the interval, with no regard to walls. */
  protected defer(interval: Interval): void {
    const { root, tile, edge, rightX, rightY, leftX, leftY } = interval;
    const { points } = tile;
    // Seen from the root, the edge runs from p on the right to the left.
    const next = tile.after(edge);
    const px = points[2 * edge] - root.x;
    const py = points[2 * edge + 1] - root.y;
    const dx = points[2 * next] - points[2 * edge];
    const dy = points[2 * next + 1] - points[2 * edge + 1];
    let goalX = this.#goalX - root.x;
    let goalY = this.#goalY - root.y;
    const nearSide = dx * (goalY - py) - dy * (goalX - px);
    if (nearSide > 0) {
      const mirror = (2 * nearSide) / (dx * dx + dy * dy);
      goalX += mirror * dy;
      goalY -= mirror * dx;
    }
    let key = root.cost;
    const isRight = rightX * goalY < rightY * goalX;
    if (isRight || leftX * goalY > leftY * goalX) {
      const rayX = isRight ? rightX : leftX;
      const rayY = isRight ? rightY : leftY;
      const toRay = rayY * px - rayX * py;
      const share = toRay > 0 ? toRay / Math.max(rayX * dy - rayY * dx, toRay) : 0;
      const endX = px + share * dx;
      const endY = py + share * dy;
      key += norm(endX, endY) + norm(goalX - endX, goalY - endY);
    } else key += norm(goalX, goalY);
    if (key <= this.#limit) open.push(~(this.#intervals.push(interval) - 1), key);
  }

  protected enter(root: Corner, tile: Tile, polygon: number, { rightX, rightY, leftX, leftY }: Rays): void {
    if (!this.#holdsGoal(tile, polygon)) return;
    const dx = this.#goalX - root.x;
    const dy = this.#goalY - root.y;
    const slack = 2 * this.layer.tolerance;
    if (rightX * dy - rightY * dx < -slack * norm(rightX, rightY)) return;
    if (leftX * dy - leftY * dx <= slack * norm(leftX, leftY)) this.#reachGoal(root);
  }

  #holdsGoal(tile: Tile, polygon: number): boolean {
    const spots = this.#goalSpots;
    for (let i = 0; i < spots.length; i++) if (spots[i].polygon === polygon && spots[i].tile === tile) return true;
    return false;
  }

  #reachGoal(root: Corner): void {
    const cost = root.cost + norm(this.#goalX - root.x, this.#goalY - root.y);
    if (cost > this.#limit) return;
    // What is left in the open list at the same length is a tie, and not worth expanding.
    this.#limit = cost > 0 ? cost * (1 - SAME_LENGTH) : -1;
    this.#last = root;
  }
}
