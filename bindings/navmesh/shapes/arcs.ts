// Arcs as polygons. Each starts at the unit normal a, and turns as the x axis turns toward the y axis, until the normal b.
import { ARC_SLACK } from "../tolerances";
import type { Ring } from "./bounds";

// An outer arc takes steps of a sixteenth of a turn, and an inner one of a sixty-fourth.
const OUTER_COS = 0.9238795325112867;
const OUTER_SIN = 0.3826834323650898;
const INNER_COS = 0.9951847266721969;
const INNER_SIN = 0.0980171403295606;

/** No corner of an outer arc is farther than this many radii from its centre. */
export const ARC_REACH = 1.02;

/** Adds the corners of an arc of at most half a turn, whose sides touch the true arc from outside. */
export function addOuterArc(
  ring: Ring,
  x: number,
  y: number,
  radius: number,
  ax: number,
  ay: number,
  bx: number,
  by: number,
): void {
  for (let isLast = false; !isLast; ) {
    isLast = ax * bx + ay * by >= OUTER_COS - ARC_SLACK;
    const nextX = isLast ? bx : OUTER_COS * ax - OUTER_SIN * ay;
    const nextY = isLast ? by : OUTER_SIN * ax + OUTER_COS * ay;
    const mitre = 1 + (ax * nextX + ay * nextY);
    ring.push(x + radius * ((ax + nextX) / mitre), y + radius * ((ay + nextY) / mitre));
    ax = nextX;
    ay = nextY;
  }
}

/** Adds the corners of an arc of at most half a turn, which lie on the true arc. */
export function addInnerArc(
  ring: Ring,
  x: number,
  y: number,
  radius: number,
  ax: number,
  ay: number,
  bx: number,
  by: number,
): void {
  ring.push(x + radius * ax, y + radius * ay);
  while (ax * bx + ay * by < INNER_COS - ARC_SLACK) {
    [ax, ay] = [INNER_COS * ax - INNER_SIN * ay, INNER_SIN * ax + INNER_COS * ay];
    ring.push(x + radius * ax, y + radius * ay);
  }
  ring.push(x + radius * bx, y + radius * by);
}
