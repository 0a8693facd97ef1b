// Turns shapes into the edges that they show to the eye.
import { DIRECTION_LENGTH, DIRECTION_X, DIRECTION_Y, type Solid, VERTEX_SIZE } from "../../../geometry/solid";
import { LIGHT_GAP, MAX_SHAPE_TO_LIGHT } from "../../../geometry/tolerances";
import { addArc } from "./arcs";
import type { Horizon } from "./horizon";
import type { Lamp } from "./lamp";

/**
 * A corner of a shape's core in the lamp's coordinates, with the edge that leaves it. Its fields start as
 * fractions, so that the engine stores them as doubles from the first.
 */
class Corner {
  x = 0.5;
  y = 0.5;
  /** A unit vector out of the edge. */
  normalX = 0.5;
  normalY = 0.5;
  /** How far the eye is outside the edge's line. */
  height = 0.5;
}

export class Shadows {
  /** The widest gap that rounding may have left between the shapes. */
  gap = 0;
  /** The shortest edge that touches the eye, whose direction is the least sure. */
  shortestTouching = Infinity;
  readonly #lamp: Lamp;
  readonly #horizon: Horizon;
  readonly #corners: Corner[] = [];
  #count = 0;

  constructor(lamp: Lamp, horizon: Horizon) {
    this.#lamp = lamp;
    this.#horizon = horizon;
  }

  add(solid: Solid): void {
    const { x, y, radius } = this.#lamp;
    const gap = LIGHT_GAP * (Math.abs(x) + Math.abs(y) + Math.min(solid.magnitude, MAX_SHAPE_TO_LIGHT * radius));
    if (gap > this.gap) this.gap = gap;
    this.#readCorners(solid);
    if (solid.radius > gap) this.#addRound(solid.radius, gap);
    else if (this.#count > 1) this.#addSharp(gap);
  }

  #readCorners({ hull, minX, minY, maxX, maxY }: Solid): void {
    const { x, y, radius } = this.#lamp;
    this.#count = 0;
    if (minX === maxX && minY === maxY) this.#addCorner(minX - x, minY - y, 0, 0);
    else if (hull) {
      const { vertices } = hull;
      for (let at = 0; at < vertices.length; at += VERTEX_SIZE) {
        const length = vertices[at + DIRECTION_LENGTH];
        this.#addCorner(
          vertices[at] - x,
          vertices[at + 1] - y,
          vertices[at + DIRECTION_Y] / length,
          -vertices[at + DIRECTION_X] / length,
        );
      }
    } else {
      // A box may be of any size, so it is cut down to a little more than the light.
      const left = Math.max(minX - x, -2 * radius);
      const top = Math.max(minY - y, -2 * radius);
      const right = Math.min(maxX - x, 2 * radius);
      const bottom = Math.min(maxY - y, 2 * radius);
      this.#addCorner(left, top, 0, -1);
      this.#addCorner(right, top, 1, 0);
      this.#addCorner(right, bottom, 0, 1);
      this.#addCorner(left, bottom, -1, 0);
    }
  }

  #addCorner(x: number, y: number, normalX: number, normalY: number): void {
    const lamp = this.#lamp;
    if (this.#count === this.#corners.length) this.#corners.push(new Corner());
    const corner = this.#corners[this.#count++];
    corner.x = lamp.turnedX(x, y);
    corner.y = lamp.turnedY(x, y);
    corner.normalX = lamp.turnedX(normalX, normalY);
    corner.normalY = lamp.turnedY(normalX, normalY);
    corner.height = -(x * normalX + y * normalY);
  }

  #after(index: number): Corner {
    return this.#corners[index + 1 < this.#count ? index + 1 : 0];
  }

  #before(index: number): Corner {
    return this.#corners[index > 0 ? index - 1 : this.#count - 1];
  }

  #addSharp(gap: number): void {
    const corners = this.#corners;
    let isOutside = false;
    for (let index = this.#count - 1; index >= 0; index--) {
      const corner = corners[index];
      if (!(corner.height > gap)) continue;
      const next = this.#after(index);
      this.#horizon.addEdge(next.x, next.y, corner.x, corner.y);
      isOutside = true;
    }
    if (!isOutside) this.#addTouching(gap);
  }

  /** An eye on a side or a corner is shut off from the directions that lead in. A segment has none. An eye inside is left free. */
  #addTouching(gap: number): void {
    const corners = this.#corners.slice(0, this.#count);
    const touches = (corner: Corner): boolean => corner.height >= -gap;
    const firsts = corners.filter((corner, index) => touches(corner) && !touches(this.#before(index)));
    const last = corners.find((corner, index) => touches(corner) && !touches(this.#after(index)));
    if (firsts.length !== 1 || !last) return;
    this.#horizon.addWedge(-last.normalY, last.normalX, firsts[0].normalY, -firsts[0].normalX);
    for (const corner of [firsts[0], last]) {
      const next = this.#after(corners.indexOf(corner));
      this.shortestTouching = Math.min(
        this.shortestTouching,
        Math.abs(next.x - corner.x) + Math.abs(next.y - corner.y),
      );
    }
  }

  #addRound(radius: number, gap: number): void {
    const corners = this.#corners;
    // The point of the core that is nearest the eye.
    let nearX = corners[0].x;
    let nearY = corners[0].y;
    let isInCore = this.#count > 2;
    for (let index = 0; index < this.#count; index++) {
      const { x, y, normalX, normalY, height } = corners[index];
      const next = this.#after(index);
      const isBesideEdge = x * normalY - y * normalX > 0 && next.x * normalY - next.y * normalX < 0;
      const ownX = isBesideEdge ? -height * normalX : x;
      const ownY = isBesideEdge ? -height * normalY : y;
      if (height > 0) isInCore = false;
      if (ownX * ownX + ownY * ownY >= nearX * nearX + nearY * nearY) continue;
      nearX = ownX;
      nearY = ownY;
    }
    const clearance = Math.sqrt(nearX * nearX + nearY * nearY) - radius;
    if (isInCore || clearance < -gap) return;
    if (clearance <= gap) {
      this.#horizon.addWedge(nearY, -nearX, -nearY, nearX);
      this.shortestTouching = Math.min(this.shortestTouching, radius);
      return;
    }
    for (let index = this.#count - 1; index >= 0; index--) {
      const corner = corners[index];
      if (corner.height > radius) {
        const next = this.#after(index);
        const outX = radius * corner.normalX;
        const outY = radius * corner.normalY;
        this.#horizon.addEdge(next.x + outX, next.y + outY, corner.x + outX, corner.y + outY);
      }
      this.#addBend(corner, this.#before(index), radius);
    }
  }

  /** What the eye sees of the arc from a corner's own edge back to the edge before it. */
  #addBend({ x, y, normalX, normalY, height }: Corner, before: Corner, radius: number): void {
    const squared = x * x + y * y;
    const facesEye =
      this.#count === 1 || (x * normalY - y * normalX < 0 && x * before.normalY - y * before.normalX > 0);
    if (!(facesEye || height > radius || before.height > radius)) return;
    // Beside an edge that is hidden, the arc ends where a ray grazes it.
    const toward = -radius / squared;
    const aside = Math.sqrt(Math.max(squared - radius * radius, 0)) / squared;
    const fromX = height > radius ? normalX : toward * x + aside * y;
    const fromY = height > radius ? normalY : toward * y - aside * x;
    const toX = before.height > radius ? before.normalX : toward * x - aside * y;
    const toY = before.height > radius ? before.normalY : toward * y + aside * x;
    if (facesEye) {
      // A tangent at the nearest point keeps the chain from touching an eye that is close.
      const inward = -1 / Math.sqrt(squared);
      addArc(this.#horizon, x, y, radius, fromX, fromY, inward * x, inward * y);
      addArc(this.#horizon, x, y, radius, inward * x, inward * y, toX, toY);
    } else addArc(this.#horizon, x, y, radius, fromX, fromY, toX, toY);
  }
}
