// Shadowcasting, in each sixth of the plane. Ring k of a sixth has the places 0 to k, and a ray's "slope" is the place
// at which it crosses a ring, over k. Slopes are quotients of small whole numbers, so they compare exactly.
import type { Point } from "../geometry/shapes";
import { inReadingOrder, STEP_Q, STEP_R, stepsAcross } from "./lattice";
import { hasLineOfSight } from "./line-of-sight";
import type { View } from "./view";

// All but the innermost corner of a cell, in turn from the start of its outer sides, in thirds of a place and of a ring.
const CORNER_PLACES = [-1, 1, 2, 1, -2];
const CORNER_RINGS = [1, 2, 1, -1, -1];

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
  const { map } = view;
  const { lattice } = map;
  const eyeR = lattice.rOf(eye);
  const eyeQ = lattice.qOf(eye, eyeR);
  const lastRing = Math.min(radius, lattice.width + lattice.height);
  // A shadow leaves out its own two edges. So on a ray that runs along the edges of cells, or through the end of a thin
  // wall, each cell has its own line tested.
  const unsureSlopes = new Set([0.5]);
  // The first and last slope of each beam of light.
  let beams = [0, 1];
  let onward: number[] = [];
  let litFrom = 0;
  let litTo = 0;

  /** Shadows come in the order of their first slopes. */
  const shade = (from: number, to: number): void => {
    if (litFrom <= Math.min(from, litTo)) onward.push(litFrom, Math.min(from, litTo));
    litFrom = Math.max(litFrom, to);
  };

  for (let ring = 0; ring <= lastRing && beams.length > 0; ring++) {
    for (let at = 0; at < beams.length; at += 2) {
      const first = beams[at];
      litFrom = first;
      litTo = beams[at + 1];
      for (let place = Math.floor(first * ring); place <= Math.ceil(litTo * ring); place++) {
        const q = eyeQ + ring * STEP_Q[direction] + place * STEP_Q[direction + 2];
        const r = eyeR + ring * STEP_R[direction] + place * STEP_R[direction + 2];
        const isOnGrid = lattice.containsAxial(q, r);
        const cell = lattice.cellAtAxial(q, r);
        const slope = place / ring;
        if (isOnGrid && place < ring && slope >= first && slope <= litTo) {
          if (!unsureSlopes.has(slope) || hasLineOfSight(view, eye, cell)) inSight.push(cell);
        }
        if (!isOnGrid || (ring > 0 && view.isWall(cell))) {
          const from = Math.min(cornerSlope(ring, place, 0), cornerSlope(ring, place, 4));
          shade(from, Math.max(cornerSlope(ring, place, 2), cornerSlope(ring, place, 3)));
        } else if (map.closedSteps?.[cell]) {
          // Its two outer sides, and the one toward the next place.
          for (let side = 0; side < (ring > 0 ? 3 : 2); side++) {
            if (!map.isThinWall(cell, (direction + side) % 6)) continue;
            const ends = [cornerSlope(ring, place, side), cornerSlope(ring, place, side + 1)];
            if (ends[0] !== ends[1]) shade(Math.min(...ends), Math.max(...ends));
            for (const end of ends) unsureSlopes.add(end);
          }
        }
      }
      if (litFrom <= litTo) onward.push(litFrom, litTo);
    }
    beams = onward;
    onward = [];
  }
}

function cornerSlope(ring: number, place: number, corner: number): number {
  return (3 * place + CORNER_PLACES[corner]) / (3 * ring + CORNER_RINGS[corner]);
}
