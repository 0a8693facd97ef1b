// The shortest path through a mesh of convex polygons, after Polyanya (Cui, Harabor and Grastien, IJCAI 2017).
//
// A root is a point that a path may turn at. An interval is the part of an edge that a root sees, kept here as the two rays
// that bound it. Expanding one pushes it through the polygon beyond. Unlike in the paper, a corner that comes into sight
// waits in the open list as a node of its own, and becomes a root once at most. So the search ends, whatever the ties.
import { doubled } from "../../common/arrays";
import type { Point } from "../../geometry/shapes";
import { OpenList } from "../../paths/open-list";
import type { Layer } from "../build/layer";
import { CORNER_SIZE, NO_CORNER, SEAM, WALL } from "../build/outline";
import type { Tile } from "../build/tile";
import type { Place, Spot } from "../locate/locate";
import { norm } from "../shapes/bounds";
import { ANGLE_SLACK, SAME_LENGTH } from "../tolerances";
import { fanOf } from "./fan";

// A root's numbers.
const X = 0;
const Y = 1;
/** The length of the shortest way found that may turn there. */
const COST = 2;
/** The length of the shortest way found at all. If that is less, no shortest path turns there. */
const LEAST = 3;
const PARENT = 4;
/** An edge that starts there; -1 once it has been expanded. */
const EDGE = 5;
const ROOT_SIZE = 6;

// An interval's numbers: its root, the edge by which it enters a polygon, and its right and left rays.
const INTERVAL_SIZE = 6;

export class Polyanya {
  /** Of the last search. */
  expanded = 0;

  readonly #open = new OpenList();
  #roots = new Float64Array(64 * ROOT_SIZE);
  #intervals = new Float64Array(64 * INTERVAL_SIZE);
  #rootTiles: Tile[] = [];
  #intervalTiles: Tile[] = [];
  #search = 0;
  #layer!: Layer;
  #goalSpots: readonly Spot[] = [];
  #goalX = 0.5;
  #goalY = 0.5;
  /** No path that is longer is of use. */
  #limit = 0.5;
  /** The last root of the best path so far. */
  #last = -1;

  /** The start, the corners passed and the goal; undefined if there is no path within `maxCost`. */
  run(layer: Layer, start: Place, goal: Place, maxCost: number): Point[] | undefined {
    this.#layer = layer;
    this.#goalSpots = goal.spots;
    this.#goalX = goal.x;
    this.#goalY = goal.y;
    this.#limit = maxCost;
    this.#last = -1;
    this.#search++;
    this.#rootTiles = [];
    this.#intervalTiles = [];
    this.expanded = 0;
    const open = this.#open;
    open.length = 0;

    const first = this.#addRoot(start.spots[0].tile, start.x, start.y);
    this.#roots[first + COST] = 0;
    for (const spot of start.spots) this.#lookFrom(first, spot, 0, 0, 0, 0);
    while (open.length > 0 && open.leastKey <= this.#limit) {
      const node = open.pop();
      if (node < 0) this.#turnAt(~node);
      else this.#expand(node);
    }
    if (this.#last < 0) return undefined;
    const path = [{ x: goal.x, y: goal.y }];
    const roots = this.#roots;
    for (let root = this.#last; root >= 0; root = roots[root + PARENT])
      path.push({ x: roots[root], y: roots[root + Y] });
    return path.reverse();
  }

  #addRoot(tile: Tile, x: number, y: number): number {
    const root = ROOT_SIZE * (this.#rootTiles.push(tile) - 1);
    if (root === this.#roots.length) this.#roots = doubled(this.#roots);
    const roots = this.#roots;
    roots[root + X] = x;
    roots[root + Y] = y;
    roots[root + COST] = roots[root + LEAST] = Infinity;
    roots[root + PARENT] = -1;
    roots[root + EDGE] = 0;
    return root;
  }

  /** The root sees the corner at which `edge` starts, which lies at dx, dy from it. */
  #see(from: number, tile: Tile, edge: number, dx: number, dy: number): void {
    if (tile.search !== this.#search) {
      tile.search = this.#search;
      tile.roots.fill(-1);
    }
    const corner = tile.cornerOf[edge];
    const x = tile.points[2 * edge];
    const y = tile.points[2 * edge + 1];
    if (tile.roots[corner] < 0) tile.roots[corner] = this.#addRoot(tile, x, y);
    const root = tile.roots[corner];
    const roots = this.#roots;
    const length = norm(dx, dy);
    const cost = roots[from + COST] + length;
    if (cost < roots[root + LEAST]) roots[root + LEAST] = cost;
    if (cost >= roots[root + COST] || isBeaten(cost, roots[root + LEAST]) || roots[root + EDGE] < 0) return;
    // A path can only turn round a corner whose walls are both on one side of it.
    const { corners } = tile;
    const at = CORNER_SIZE * corner;
    const one = dx * corners[at + 1] - dy * corners[at];
    const other = dx * corners[at + 3] - dy * corners[at + 2];
    const slack = this.#layer.tolerance + ANGLE_SLACK * length;
    if (Math.min(one, other) < -slack && Math.max(one, other) > slack) return;
    roots[root + COST] = cost;
    roots[root + PARENT] = from;
    roots[root + EDGE] = edge;
    this.#open.push(~root, cost + norm(this.#goalX - x, this.#goalY - y));
  }

  /** Looks from a corner into what it hid from its parent: between straight on and its farther wall. */
  #turnAt(root: number): void {
    const roots = this.#roots;
    const edge = roots[root + EDGE];
    if (edge < 0 || isBeaten(roots[root + COST], roots[root + LEAST])) return;
    roots[root + EDGE] = -1;
    const tile = this.#rootTiles[root / ROOT_SIZE];
    const spot = { tile, polygon: tile.polygonOf[edge] };
    const parent = roots[root + PARENT];
    const length = norm(roots[root + X] - roots[parent + X], roots[root + Y] - roots[parent + Y]);
    const dx = (roots[root + X] - roots[parent + X]) / length;
    const dy = (roots[root + Y] - roots[parent + Y]) / length;
    const { corners } = tile;
    let at = CORNER_SIZE * tile.cornerOf[edge];
    if (dx * corners[at + 2] + dy * corners[at + 3] > dx * corners[at] + dy * corners[at + 1]) at += 2;
    const wallX = corners[at];
    const wallY = corners[at + 1];
    const slack = 2 * (ANGLE_SLACK + this.#layer.tolerance / length);
    // Right round the tip of a segment, or with the parent on the corner itself, neither side can be ruled out.
    if (!(slack < 0.01 && dx * wallX + dy * wallY > -0.99)) this.#lookFrom(root, spot, 0, 0, 0, 0);
    else if (dx * wallY > dy * wallX) {
      this.#lookFrom(root, spot, dx + slack * dy, dy - slack * dx, wallX - slack * wallY, wallY + slack * wallX);
    } else this.#lookFrom(root, spot, wallX + slack * wallY, wallY - slack * wallX, dx - slack * dy, dy + slack * dx);
  }

  /** Makes an interval of each far edge of the polygons round a root, as far as it lies between two rays, if they are not 0. */
  #lookFrom(root: number, spot: Spot, rightX: number, rightY: number, leftX: number, leftY: number): void {
    const x = this.#roots[root + X];
    const y = this.#roots[root + Y];
    for (const { tile, polygon } of fanOf(this.#layer, spot, x, y)) {
      this.expanded++;
      const isGoalTile = this.#isGoalTile(tile);
      if (isGoalTile && this.#isGoal(tile, polygon)) this.#reachGoal(root);
      const { points, across, firstEdges } = tile;
      const end = firstEdges[polygon + 1];
      for (let next = firstEdges[polygon], edge = end - 1; next < end; edge = next++) {
        const px = points[2 * edge] - x;
        const py = points[2 * edge + 1] - y;
        const qx = points[2 * next] - x;
        const qy = points[2 * next + 1] - y;
        const isPIn = rightX * py >= rightY * px && leftX * py <= leftY * px;
        if (isPIn && tile.cornerOf[edge] !== NO_CORNER) this.#see(root, tile, edge, px, py);
        if (across[edge] === WALL || px * qy <= py * qx || (tile.isDeadEnd[edge] && !isGoalTile)) continue;
        if (!(isPIn || (px * rightY >= py * rightX && qx * rightY <= qy * rightX))) continue;
        const isQIn = rightX * qy >= rightY * qx && leftX * qy <= leftY * qx;
        this.#cross(root, tile, edge, isPIn ? px : rightX, isPIn ? py : rightY, isQIn ? qx : leftX, isQIn ? qy : leftY);
      }
    }
  }

  /** Pushes an interval through its polygon, and on through the next for as long as there is only one way on. */
  #expand(interval: number): void {
    const tile = this.#intervalTiles[interval / INTERVAL_SIZE];
    const { points, across, firstEdges, polygonOf, cornerOf, isDeadEnd } = tile;
    const isGoalTile = this.#isGoalTile(tile);
    const intervals = this.#intervals;
    const root = intervals[interval] | 0;
    let entry = intervals[interval + 1] | 0;
    let rightX = intervals[interval + 2];
    let rightY = intervals[interval + 3];
    let leftX = intervals[interval + 4];
    let leftY = intervals[interval + 5];
    const x = this.#roots[root + X];
    const y = this.#roots[root + Y];
    // A ray meets each polygon once at most.
    for (let steps = firstEdges.length; steps > 0; steps--) {
      this.expanded++;
      const polygon = polygonOf[entry];
      if (isGoalTile && this.#isGoal(tile, polygon) && this.#seesGoal(x, y, rightX, rightY, leftX, leftY)) {
        this.#reachGoal(root);
        return;
      }
      const first = firstEdges[polygon];
      const last = firstEdges[polygon + 1] - 1;
      let ways = 0;
      let way = 0;
      let wayRightX = rightX;
      let wayRightY = rightY;
      let wayLeftX = leftX;
      let wayLeftY = leftY;
      // From the right to the left. Each edge runs from p to q.
      let edge = entry < last ? entry + 1 : first;
      let px = points[2 * edge] - x;
      let py = points[2 * edge + 1] - y;
      let isPIn = rightX * py > rightY * px;
      while (edge !== entry) {
        const next = edge < last ? edge + 1 : first;
        const qx = points[2 * next] - x;
        const qy = points[2 * next + 1] - y;
        const pastRight = rightX * qy - rightY * qx;
        const pastLeft = leftX * qy - leftY * qx;
        if (pastRight >= 0 && pastLeft <= 0 && next !== entry && cornerOf[next] !== NO_CORNER) {
          this.#see(root, tile, next, qx, qy);
        }
        const isOpen = across[edge] !== WALL && (isDeadEnd[edge] === 0 || isGoalTile);
        if (pastRight > 0 && isOpen && leftX * py < leftY * px && px * qy > py * qx) {
          if (ways++ > 0) this.#cross(root, tile, way, wayRightX, wayRightY, wayLeftX, wayLeftY);
          way = edge;
          wayRightX = isPIn ? px : rightX;
          wayRightY = isPIn ? py : rightY;
          wayLeftX = pastLeft < 0 ? qx : leftX;
          wayLeftY = pastLeft < 0 ? qy : leftY;
        }
        if (pastLeft > 0) break;
        edge = next;
        px = qx;
        py = qy;
        isPIn = pastRight > 0;
      }
      if (ways === 0) return;
      if (ways > 1 || across[way] === SEAM) {
        this.#cross(root, tile, way, wayRightX, wayRightY, wayLeftX, wayLeftY);
        return;
      }
      entry = across[way];
      rightX = wayRightX;
      rightY = wayRightY;
      leftX = wayLeftX;
      leftY = wayLeftY;
    }
  }

  /** Queues what lies across an edge, between two rays. */
  #cross(root: number, tile: Tile, edge: number, rightX: number, rightY: number, leftX: number, leftY: number): void {
    if (tile.across[edge] !== SEAM) {
      this.#queue(root, tile, tile.across[edge], rightX, rightY, leftX, leftY);
      return;
    }
    for (const portal of this.#layer.portalsOf(tile, edge)) {
      this.#queue(root, portal.tile, portal.edge, rightX, rightY, leftX, leftY);
    }
  }

  /** The key is the length of the shortest line to the goal by way of the interval, with no regard to walls. */
  #queue(root: number, tile: Tile, entry: number, rightX: number, rightY: number, leftX: number, leftY: number): void {
    const { points } = tile;
    const roots = this.#roots;
    const x = roots[root + X];
    const y = roots[root + Y];
    // Seen from the root, the edge runs from q on the left to p on the right.
    const next = tile.after(entry);
    const px = points[2 * next] - x;
    const py = points[2 * next + 1] - y;
    const qx = points[2 * entry] - x;
    const qy = points[2 * entry + 1] - y;
    if (rightX * py > rightY * px) {
      rightX = px;
      rightY = py;
    }
    if (leftX * qy < leftY * qx) {
      leftX = qx;
      leftY = qy;
    }
    const span = px * qy - py * qx;
    if (span <= 0 || rightX * leftY <= rightY * leftX) return;
    const dx = qx - px;
    const dy = qy - py;
    let goalX = this.#goalX - x;
    let goalY = this.#goalY - y;
    const nearSide = dx * (goalY - py) - dy * (goalX - px);
    if (nearSide > 0) {
      const mirror = (2 * nearSide) / (dx * dx + dy * dy);
      goalX += mirror * dy;
      goalY -= mirror * dx;
    }
    let key = roots[root + COST];
    const isRight = rightX * goalY < rightY * goalX;
    const isLeft = leftX * goalY > leftY * goalX;
    if (isRight || isLeft) {
      const rayX = isRight ? rightX : leftX;
      const rayY = isRight ? rightY : leftY;
      const pastP = rayX * py - rayY * px;
      const share = pastP < 0 ? Math.min(pastP / (pastP - Math.max(rayX * qy - rayY * qx, 0)), 1) : 0;
      const endX = px + share * dx;
      const endY = py + share * dy;
      key += norm(endX, endY) + norm(goalX - endX, goalY - endY);
    } else key += norm(goalX, goalY);
    if (key > this.#limit) return;
    const interval = INTERVAL_SIZE * (this.#intervalTiles.push(tile) - 1);
    if (interval === this.#intervals.length) this.#intervals = doubled(this.#intervals);
    const intervals = this.#intervals;
    intervals[interval] = root;
    intervals[interval + 1] = entry;
    intervals[interval + 2] = rightX;
    intervals[interval + 3] = rightY;
    intervals[interval + 4] = leftX;
    intervals[interval + 5] = leftY;
    this.#open.push(interval, key);
  }

  #isGoalTile(tile: Tile): boolean {
    const spots = this.#goalSpots;
    for (let i = 0; i < spots.length; i++) if (spots[i].tile === tile) return true;
    return false;
  }

  #isGoal(tile: Tile, polygon: number): boolean {
    return this.#goalSpots.some((spot) => spot.tile === tile && spot.polygon === polygon);
  }

  #seesGoal(x: number, y: number, rightX: number, rightY: number, leftX: number, leftY: number): boolean {
    const dx = this.#goalX - x;
    const dy = this.#goalY - y;
    const slack = 2 * this.#layer.tolerance;
    return (
      rightX * dy - rightY * dx >= -slack * norm(rightX, rightY) &&
      leftX * dy - leftY * dx <= slack * norm(leftX, leftY)
    );
  }

  #reachGoal(root: number): void {
    const roots = this.#roots;
    const cost = roots[root + COST] + norm(this.#goalX - roots[root + X], this.#goalY - roots[root + Y]);
    if (cost > this.#limit) return;
    // What is left in the open list at the same length is a tie, and not worth expanding.
    this.#limit = cost * (1 - SAME_LENGTH);
    this.#last = root;
  }
}

function isBeaten(cost: number, least: number): boolean {
  return cost * (1 - SAME_LENGTH) > least;
}
