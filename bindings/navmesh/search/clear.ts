// Whether a body can go straight from point to point.
import type { Point } from "../../geometry/shapes";
import type { Layer } from "../build/layer";
import { WALL_SIZE } from "../build/outline";
import { locate, type Place } from "../locate/locate";
import { boundsOf, distanceToEdge, edgeMayMeet } from "../shapes/bounds";
import { BODY_COARSENESS, ON_LINE, SAME_LENGTH } from "../tolerances";
import { fanOf } from "./fan";
import { searchOf } from "./polyanya";
import { distanceBetween } from "./polyline";

/** It is so if the shortest path is no longer than the line, and keeps to it. Under that limit a search only walks the line. */
export function isInSight(layer: Layer, a: Place, b: Place): boolean {
  if (a.spots.length === 0 || b.spots.length === 0) return false;
  const slack = ON_LINE * layer.tolerance;
  const { path } = searchOf(layer).run(a, b, distanceBetween(a, b) * (1 + SAME_LENGTH) + slack);
  return path?.every(({ x, y }) => distanceToEdge(x, y, a.x, a.y, b.x, b.y) <= slack) ?? false;
}

/** For a body of no size. A point on a segment is on both its sides, but the path must leave by the side that it came. */
export function isClearForPoint(base: Layer, path: readonly Point[]): boolean {
  let from = locate(base, path[0]);
  for (let i = 1; i < path.length && from.spots.length > 0; i++) {
    const { x, y, spots } = locate(base, path[i]);
    const before = from;
    const sides = spots.map((spot) => ({ x, y, spots: fanOf(base, spot, x, y) }));
    const reached = sides.filter((side) => isInSight(base, before, side));
    from = { x, y, spots: spots.filter((_, at) => reached.includes(sides[at])) };
  }
  return from.spots.length > 0;
}

/** It measures from the walls of the base layer, so it needs no mesh for the radius. */
export function isClearForBody(base: Layer, path: readonly Point[], radius: number): boolean {
  if (locate(base, path[0]).spots.length === 0) return false;
  const least = radius - ON_LINE * BODY_COARSENESS * base.tolerance;
  return path.every((point, i) => (i === 0 && path.length > 1) || keepsAway(base, path[i - 1] ?? point, point, least));
}

function keepsAway(base: Layer, a: Point, b: Point, least: number): boolean {
  const box = boundsOf([a.x, a.y, b.x, b.y], least);
  const sideOf = (x: number, y: number): number => (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
  const reach = least * distanceBetween(a, b);
  const isAside = (p: number, q: number): boolean => Math.min(p, q) > reach || Math.max(p, q) < -reach;
  for (const leaf of base.root.leavesIn(box)) {
    const { minX, minY, maxX, maxY } = leaf.outer;
    const rises = (b.x - a.x) * (b.y - a.y) > 0;
    if (isAside(sideOf(minX, rises ? maxY : minY), sideOf(maxX, rises ? minY : maxY))) continue;
    const { walls } = base.tileOf(leaf);
    for (let at = 0; at < walls.length; at += WALL_SIZE) {
      const px = walls[at];
      const py = walls[at + 1];
      const qx = walls[at + 2];
      const qy = walls[at + 3];
      if (!edgeMayMeet(px, py, qx, qy, box) || isAside(sideOf(px, py), sideOf(qx, qy))) continue;
      const sideOfA = (qx - px) * (a.y - py) - (qy - py) * (a.x - px);
      const sideOfB = (qx - px) * (b.y - py) - (qy - py) * (b.x - px);
      // Sides mean nothing for a wall that is in line with the leg, so the crossing must be on both.
      const share = sideOfA / (sideOfA - sideOfB);
      const crosses = share > 0 && share < 1;
      const gap = Math.min(
        crosses ? distanceToEdge(a.x + share * (b.x - a.x), a.y + share * (b.y - a.y), px, py, qx, qy) : Infinity,
        distanceToEdge(px, py, a.x, a.y, b.x, b.y),
        distanceToEdge(qx, qy, a.x, a.y, b.x, b.y),
        distanceToEdge(a.x, a.y, px, py, qx, qy),
        distanceToEdge(b.x, b.y, px, py, qx, qy),
      );
      if (gap < least) return false;
    }
  }
  return true;
}
