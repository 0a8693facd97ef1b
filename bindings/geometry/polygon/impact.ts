// The sweep for polygons: a ray from the origin against the difference of two shapes.

import { lengthOf, magnitudeOf } from "../distance";
import { entryTime, exitTime, goesInto, impact, touchCircle } from "../ray";
import { DIRECTION_X, DIRECTION_Y, type Impact, type Solid } from "../solid";
import { LINE_MARGIN } from "../tolerances";
import { type Difference, differenceOf, EDGE_SIZE, normalXOf, normalYOf, OUTSIDE } from "./difference";

export function firstTouch(mover: Solid, dx: number, dy: number, obstacle: Solid): Impact | undefined {
  const difference = differenceOf(mover, mover.x, mover.y, obstacle);
  if (difference.radius < 0) return touchInset(difference, dx, dy);
  if (difference.radius > 0) return touchRounded(difference, dx, dy);
  return isLine(difference) ? crossLine(mover, dx, dy, obstacle) : touchSharp(difference, dx, dy);
}

/** The line has a margin, at its ends too, so that nothing slips through the joint of two or is left on the line itself. */
export function crossLine(mover: Solid, dx: number, dy: number, obstacle: Solid): Impact | undefined {
  const hasThickness = mover.hull?.outline.thickness || obstacle.hull?.outline.thickness;
  if (hasThickness || mover.radius + obstacle.radius !== 0) return undefined;
  const difference = differenceOf(mover, mover.x, mover.y, obstacle);
  if (!isLine(difference)) return undefined;
  const { edges, end } = difference;
  const side = Math.sign(edges[OUTSIDE]);
  const normalX = side * normalXOf(edges, 0);
  const normalY = side * normalYOf(edges, 0);
  const approach = -(normalX * dx + normalY * dy);
  if (!(approach > 0)) return undefined;

  const margin = LINE_MARGIN * Math.max(mover.magnitude, obstacle.magnitude, Math.abs(dx), Math.abs(dy));
  let least = Infinity;
  let most = -Infinity;
  for (let at = 0; at < end; at += EDGE_SIZE) {
    const along = normalX * edges[at + 1] - normalY * edges[at];
    least = Math.min(least, along - margin);
    most = Math.max(most, along + margin);
  }
  const gap = side * edges[OUTSIDE];
  const sideways = normalX * dy - normalY * dx;
  const from = Math.max(entryTime(least, most, sideways), (gap - margin) / approach, 0);
  const to = Math.min(exitTime(least, most, sideways), (gap + margin) / approach, 1);
  return from <= to ? impact(Math.min(Math.max(gap / approach, from), to), normalX, normalY) : undefined;
}

function isLine({ edges, end }: Difference): boolean {
  for (let at = EDGE_SIZE; at < end; at += EDGE_SIZE) {
    if (edges[DIRECTION_X] * edges[at + DIRECTION_Y] !== edges[DIRECTION_Y] * edges[at + DIRECTION_X]) return false;
  }
  return true;
}

/** Whether there are vertices on both sides of the ray's line. */
function isInTheWay({ edges, end }: Difference, dx: number, dy: number): boolean {
  const unit = magnitudeOf(dx, dy);
  const alongX = dx / unit;
  const alongY = dy / unit;
  let least = Infinity;
  let most = -Infinity;
  for (let at = 0; at < end; at += EDGE_SIZE) {
    const side = alongX * edges[at + 1] - alongY * edges[at];
    least = Math.min(least, side);
    most = Math.max(most, side);
  }
  return least < 0 && most > 0;
}

/** The ray gets in when it has crossed the lines of all the edges that face it (Cyrus and Beck, 1978). */
function touchSharp(difference: Difference, dx: number, dy: number): Impact | undefined {
  if (!isInTheWay(difference, dx, dy)) return undefined;
  const { edges, end } = difference;
  let first: Impact | undefined;
  let entry = -Infinity;
  for (let at = 0; at < end; at += EDGE_SIZE) {
    const normalX = normalXOf(edges, at);
    const normalY = normalYOf(edges, at);
    if (!goesInto(normalX, normalY, dx, dy)) {
      if (edges[at + OUTSIDE] >= 0) return undefined;
      continue;
    }
    const t = -edges[at + OUTSIDE] / (normalX * dx + normalY * dy);
    if (t > entry) first = impact(t, normalX, normalY);
    else if (first && t === entry && (normalX !== first.normalX || normalY !== first.normalY)) first.isCorner = true;
    entry = Math.max(entry, t);
  }
  return entry <= 1 ? first : undefined;
}

/** With the edges drawn in, the vertices no longer tell what is in the way: the ray must get in before it gets out. */
function touchInset({ edges, end, radius }: Difference, dx: number, dy: number): Impact | undefined {
  let entry = -Infinity;
  let exit = Infinity;
  let entryEdge = 0;
  for (let at = 0; at < end; at += EDGE_SIZE) {
    const gap = edges[at + OUTSIDE] - radius;
    const approach = -(normalXOf(edges, at) * dx + normalYOf(edges, at) * dy);
    if (gap >= 0 && gap >= approach) return undefined;
    if (approach < 0) exit = Math.min(exit, gap / approach);
    else if (approach > 0 && gap / approach > entry) {
      entry = gap / approach;
      entryEdge = at;
    }
  }
  return entry < exit ? impact(entry, normalXOf(edges, entryEdge), normalYOf(edges, entryEdge)) : undefined;
}

/** The rounded shape's border is its edges moved out by the radius, and a circle at each vertex. */
function touchRounded({ edges, end, radius }: Difference, dx: number, dy: number): Impact | undefined {
  const length = lengthOf(dx, dy);
  const unitX = dx / length;
  const unitY = dy / length;
  for (let at = 0; at < end; at += EDGE_SIZE) {
    const normalX = normalXOf(edges, at);
    const normalY = normalYOf(edges, at);
    const gap = edges[at + OUTSIDE] - radius;
    if (gap < 0) continue;
    if (!goesInto(normalX, normalY, dx, dy)) return undefined;
    const t = -gap / (normalX * dx + normalY * dy);
    if (t > 1) return undefined;
    const shift = radius * (unitX * normalY - unitY * normalX);
    const startSide = unitX * edges[at + 1] - unitY * edges[at] + shift;
    const endSide = unitX * edges[at + EDGE_SIZE + 1] - unitY * edges[at + EDGE_SIZE] + shift;
    if (startSide >= 0 && endSide <= 0) return impact(t, normalX, normalY);
  }
  let first: Impact | undefined;
  for (let at = 0; at < end; at += EDGE_SIZE) {
    const touch = touchCircle(edges[at], edges[at + 1], radius, dx, dy);
    if (touch && (!first || touch.t < first.t)) first = touch;
  }
  return first;
}
