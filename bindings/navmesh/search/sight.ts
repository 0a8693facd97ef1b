// Carries what a root sees from polygon to polygon. It lists the intervals found, for a subclass to expand as it likes.
import { doubled } from "../../common/arrays";
import { FIRST, SECOND, STRIDE, X, Y } from "../build/corners";
import type { Layer } from "../build/layer";
import { NO_CORNER, SEAM, WALL } from "../build/outline";
import type { Tile } from "../build/tile";
import type { Spot } from "../locate/locate";
import { ANGLE_SLACK } from "../tolerances";

// An interval is the part of an edge that a root sees, between two rays from it. It leads out of the edge's polygon.
export const ROOT = 0;
export const EDGE = 1;
export const RIGHT = 2;
export const LEFT = 4;
export const INTERVAL_SIZE = 6;

export interface Rays {
  readonly rightX: number;
  readonly rightY: number;
  readonly leftX: number;
  readonly leftY: number;
}

export abstract class Sight {
  protected readonly layer: Layer;
  protected intervals = new Float64Array(16 * INTERVAL_SIZE);
  /** The tile of each interval. */
  protected tiles: Tile[] = [];

  constructor(layer: Layer) {
    this.layer = layer;
  }

  /** The root sees a corner, which lies at dx, dy from it. */
  protected abstract see(root: number, corner: number, dx: number, dy: number): void;
  /** The root sees into a polygon, between two rays. */
  protected abstract enter(
    root: number,
    tile: Tile,
    polygon: number,
    rightX: number,
    rightY: number,
    leftX: number,
    leftY: number,
  ): void;

  /** Looks at the far edges of the polygons round a root. The rays span less than half a turn, or are 0 for all round. */
  protected lookFrom(root: number, fan: readonly Spot[], { rightX, rightY, leftX, leftY }: Rays): void {
    const { tolerance, corners } = this.layer;
    const x = corners.numbers[STRIDE * root + X];
    const y = corners.numbers[STRIDE * root + Y];
    for (const { tile, polygon } of fan) {
      const { points, across, firstEdges, cornerOf } = tile;
      const end = firstEdges[polygon + 1];
      for (let next = firstEdges[polygon], edge = end - 1; next < end; edge = next++) {
        const px = points[2 * edge] - x;
        const py = points[2 * edge + 1] - y;
        const qx = points[2 * next] - x;
        const qy = points[2 * next + 1] - y;
        const pastRight = rightX * py - rightY * px;
        const pastLeft = leftX * py - leftY * px;
        if (cornerOf[edge] !== NO_CORNER && pastRight >= -tolerance && pastLeft <= tolerance) {
          this.see(root, cornerOf[edge], px, py);
        }
        if (across[edge] === WALL || px * qy <= py * qx) continue;
        const isPIn = pastRight >= 0 && pastLeft <= 0;
        if (!(isPIn || (pastRight <= 0 && qx * rightY <= qy * rightX))) continue;
        const isQIn = rightX * qy >= rightY * qx && leftX * qy <= leftY * qx;
        this.#add(root, tile, edge, isPIn ? px : rightX, isPIn ? py : rightY, isQIn ? qx : leftX, isQIn ? qy : leftY);
      }
    }
  }

  /** Looks from a corner between its wall FIRST or SECOND and the line of the other, which is where a taut path can go. */
  protected lookRound(root: number, fan: readonly Spot[], wall: number): void {
    const { numbers } = this.layer.corners;
    const sign = wall === FIRST ? 1 : -1;
    const rightX = -sign * numbers[STRIDE * root + SECOND + X];
    const rightY = -sign * numbers[STRIDE * root + SECOND + Y];
    const leftX = sign * numbers[STRIDE * root + FIRST + X];
    const leftY = sign * numbers[STRIDE * root + FIRST + Y];
    // At a sharp corner that is nearly half a turn, so it is taken in two parts.
    if (rightX * leftX + rightY * leftY < -0.9) {
      this.lookFrom(root, fan, raysBetween(rightX, rightY, -rightY, rightX));
      this.lookFrom(root, fan, raysBetween(-rightY, rightX, leftX, leftY));
    } else this.lookFrom(root, fan, raysBetween(rightX, rightY, leftX, leftY));
  }

  protected isOnSeam(interval: number): boolean {
    return this.tiles[interval].across[this.edgeOf(interval)] === SEAM;
  }

  protected edgeOf(interval: number): number {
    return this.intervals[INTERVAL_SIZE * interval + EDGE] | 0;
  }

  protected expand(interval: number): void {
    const tile = this.tiles[interval];
    const edge = this.edgeOf(interval);
    if (tile.across[edge] !== SEAM) this.#pass(interval, tile, tile.across[edge]);
    else for (const portal of this.layer.portalsOf(tile, edge)) this.#pass(interval, portal.tile, portal.edge);
  }

  #add(root: number, tile: Tile, edge: number, rightX: number, rightY: number, leftX: number, leftY: number): void {
    const at = INTERVAL_SIZE * (this.tiles.push(tile) - 1);
    if (at === this.intervals.length) this.intervals = doubled(this.intervals);
    const { intervals } = this;
    intervals[at + ROOT] = root;
    intervals[at + EDGE] = edge;
    intervals[at + RIGHT + X] = rightX;
    intervals[at + RIGHT + Y] = rightY;
    intervals[at + LEFT + X] = leftX;
    intervals[at + LEFT + Y] = leftY;
  }

  /** Goes through the polygon of the edge `entry`. All its corners lie beyond that edge, so two signs place each. */
  #pass(interval: number, tile: Tile, entry: number): void {
    const { intervals } = this;
    const at = INTERVAL_SIZE * interval;
    const root = intervals[at + ROOT] | 0;
    let rightX = intervals[at + RIGHT + X];
    let rightY = intervals[at + RIGHT + Y];
    let leftX = intervals[at + LEFT + X];
    let leftY = intervals[at + LEFT + Y];
    const x = this.layer.corners.numbers[STRIDE * root + X];
    const y = this.layer.corners.numbers[STRIDE * root + Y];
    const { points, across, firstEdges, cornerOf } = tile;
    const polygon = tile.polygonOf[entry];
    const first = firstEdges[polygon];
    const last = firstEdges[polygon + 1] - 1;
    // From the right to the left. Each edge runs from p to q.
    let edge = entry < last ? entry + 1 : first;
    let px = points[2 * edge] - x;
    let py = points[2 * edge + 1] - y;
    // Across a seam, the entry may be only a part of the interval, or none of it.
    const endX = points[2 * entry] - x;
    const endY = points[2 * entry + 1] - y;
    if (rightX * py > rightY * px) {
      rightX = px;
      rightY = py;
    }
    if (leftX * endY < leftY * endX) {
      leftX = endX;
      leftY = endY;
    }
    if (px * endY <= py * endX || rightX * leftY <= rightY * leftX) return;
    this.enter(root, tile, polygon, rightX, rightY, leftX, leftY);
    for (let isPIn = false; edge !== entry; ) {
      const next = edge < last ? edge + 1 : first;
      const qx = points[2 * next] - x;
      const qy = points[2 * next + 1] - y;
      const pastRight = rightX * qy - rightY * qx;
      const pastLeft = leftX * qy - leftY * qx;
      if (pastRight >= 0 && pastLeft <= 0 && cornerOf[next] !== NO_CORNER && next !== entry) {
        this.see(root, cornerOf[next], qx, qy);
      }
      if (pastRight > 0 && across[edge] !== WALL && leftX * py < leftY * px && px * qy > py * qx) {
        const isQIn = pastLeft < 0;
        this.#add(root, tile, edge, isPIn ? px : rightX, isPIn ? py : rightY, isQIn ? qx : leftX, isQIn ? qy : leftY);
      }
      if (pastLeft > 0) return;
      edge = next;
      px = qx;
      py = qy;
      isPIn = pastRight > 0;
    }
  }
}

/** From one unit direction leftward to another, and a hair more on each side. */
export function raysBetween(rightX: number, rightY: number, leftX: number, leftY: number): Rays {
  const slack = 2 * ANGLE_SLACK;
  return {
    rightX: rightX + slack * rightY,
    rightY: rightY - slack * rightX,
    leftX: leftX - slack * leftY,
    leftY: leftY + slack * leftX,
  };
}
