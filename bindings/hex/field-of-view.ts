// Shadowcasting, in each sixth of the plane. Ring k of a sixth has the places 0 to k, and a ray's "slope" is the place
// at which it crosses a ring, over k. Slopes are quotients of small whole numbers, so they compare exactly.
import type { Point } from "../geometry/shapes";
import { inReadingOrder, STEP_Q, STEP_R, stepsAcross } from "./lattice";
import { hasLineOfSight } from "./line-of-sight";
import type { View } from "./view";

/** The cells in sight, and the walls that touch the open ones among them. */
export function fieldOfView(view: View, eye: number, radius: number): Point[] {
  const { map } = view;
  const { lattice } = map;
  const eyeR = lattice.rOf(eye);
  const eyeQ = lattice.qOf(eye, eyeR);
  const inSight = [eye];
  for (let direction = 0; direction < 6; direction++) castSixth(view, eye, direction, radius, inSight);

  const walls = new Set<number>();
  const floor: number[] = [];
  for (const cell of inSight) {
    if (view.isWall(cell)) {
      walls.add(cell);
      continue;
    }
    floor.push(cell);
    const r = lattice.rOf(cell);
    const q = lattice.qOf(cell, r);
    for (let side = 0; side < 6; side++) {
      const next = cell + lattice.steps[side];
      if (!view.isWall(next) || map.isThinWall(cell, side)) continue;
      const nextQ = q + STEP_Q[side];
      const nextR = r + STEP_R[side];
      if (lattice.containsAxial(nextQ, nextR) && stepsAcross(nextQ - eyeQ, nextR - eyeR) <= radius) walls.add(next);
    }
  }
  // Numbers are in reading order under pointed tops, and sort much faster than points.
  const cells = Int32Array.from([...floor, ...walls]).sort();
  const points: Point[] = [];
  for (const cell of cells) points.push(lattice.pointOf(cell));
  return lattice.hasFlatTops ? inReadingOrder(points) : points;
}

/** Adds the cells whose centres are lit, but for those of slope 1, which the next sixth has. */
function castSixth(view: View, eye: number, direction: number, radius: number, inSight: number[]): void {
  const { lattice, closedSteps } = view.map;
  const eyeR = lattice.rOf(eye);
  const eyeQ = lattice.qOf(eye, eyeR);
  const qAt = (ring: number, place: number): number => eyeQ + ring * STEP_Q[direction] + place * STEP_Q[direction + 2];
  const rAt = (ring: number, place: number): number => eyeR + ring * STEP_R[direction] + place * STEP_R[direction + 2];
  const cellAt = (ring: number, place: number): number => {
    const q = qAt(ring, place);
    const r = rAt(ring, place);
    return lattice.containsAxial(q, r) ? lattice.cellAtAxial(q, r) : -1;
  };
  const blocks = (cell: number): boolean => cell < 0 || view.isWall(cell);

  // Thin walls cast no shadows here. Once one may have been passed, each lit cell has its own line tested.
  let needsLines = Boolean(closedSteps?.[eye]);
  let isMiddleShut = false;
  // The first and last slope of each beam of light. A shadow leaves out its own two edges.
  let beams = [0, 1];
  for (let ring = 1; ring <= radius && beams.length > 0; ring++) {
    const onward: number[] = [];
    for (let at = 0; at < beams.length; at += 2) {
      const first = beams[at];
      const last = beams[at + 1];
      let from = first;
      const lastPlace = Math.min(Math.ceil(last * ring), ring);
      for (let place = Math.floor(first * ring); place <= lastPlace; place++) {
        const cell = cellAt(ring, place);
        const slope = place / ring;
        needsLines ||= Boolean(closedSteps?.[cell]);
        const isLit = cell >= 0 && slope >= first && slope <= last && slope < 1 && !(isMiddleShut && slope === 0.5);
        if (isLit && (!needsLines || hasLineOfSight(view, eye, cell))) inSight.push(cell);
        if (!blocks(cell)) continue;
        const shadowFrom = Math.min((3 * place - 1) / (3 * ring + 1), (3 * place - 2) / (3 * ring - 1));
        const shadowTo = Math.max((3 * place + 2) / (3 * ring + 1), (3 * place + 1) / (3 * ring - 1));
        if (from <= Math.min(shadowFrom, last)) onward.push(from, Math.min(shadowFrom, last));
        from = Math.max(from, shadowTo);
      }
      if (from <= last) onward.push(from, last);
    }
    // The ray of slope ½ runs along edges, and so between the shadows of two walls side by side.
    if (ring & 1) isMiddleShut ||= blocks(cellAt(ring, ring >> 1)) && blocks(cellAt(ring, (ring >> 1) + 1));
    beams = onward;
    // That ray alone could go on for ever beyond the grid.
    if (isMiddleShut && beams.every((slope) => slope === 0.5)) return;
  }
}
