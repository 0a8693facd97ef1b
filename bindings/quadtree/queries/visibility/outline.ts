// Turns the pieces of a horizon into points.
import type { Point } from "../../../geometry/shapes";
import { LIGHT_GAP, MAX_SEAM_SHARE } from "../../../geometry/tolerances";
import { xAt, yAt } from "./bearings";
import { FROM_BEARING, FROM_X, FROM_Y, type Horizon, OPEN, SHUT, TO_BEARING, TO_X, TO_Y } from "./horizon";
import type { Lamp } from "./lamp";
import type { Shadows } from "./shadows";

/** In the lamp's coordinates. */
interface Spot extends Point {
  /** It is the end of an edge, and so has no error of its own. */
  readonly isExact: boolean;
}

/** A lit stretch of an edge. */
interface Stretch {
  readonly from: Spot;
  readonly to: Spot;
  /** In bearings. */
  readonly width: number;
}

const EYE: Spot = { x: 0, y: 0, isExact: true };

function sizeOf({ x, y }: Point): number {
  return Math.abs(x) + Math.abs(y);
}

function pointOn(edges: Float64Array, edge: number, bearing: number, radius: number): Spot {
  if (edge === SHUT || edge === OPEN) return EYE;
  if (bearing === edges[edge + TO_BEARING]) return { x: edges[edge + TO_X], y: edges[edge + TO_Y], isExact: true };
  const fromX = edges[edge + FROM_X];
  const fromY = edges[edge + FROM_Y];
  if (bearing === edges[edge + FROM_BEARING]) return { x: fromX, y: fromY, isExact: true };
  const alongX = edges[edge + TO_X] - fromX;
  const alongY = edges[edge + TO_Y] - fromY;
  const rayX = xAt(bearing);
  const rayY = yAt(bearing);
  // Where an edge is seen nearly end on, rounding could put the point anywhere on its line.
  const share = Math.min(Math.max((fromX * rayY - fromY * rayX) / (alongY * rayX - alongX * rayY) || 0, 0), 1);
  const x = fromX + share * alongX;
  const y = fromY + share * alongY;
  const scale = x * x + y * y > radius * radius ? radius / Math.sqrt(x * x + y * y) : 1;
  return { x: x * scale, y: y * scale, isExact: false };
}

/**
 * Leaves out each stretch that is seen through no more than a rounding error beside the one before it. That is how
 * light would leak between shapes that touch. `end` is the side of a stretch that the next one follows.
 */
function withoutSlivers(stretches: Stretch[], end: "from" | "to", { gap, shortestTouching }: Shadows): Stretch[] {
  let widest = 0;
  return stretches.filter((stretch) => {
    if (stretch.width <= widest) return false;
    const distance = sizeOf(end === "to" ? stretch.to : stretch.from) || shortestTouching;
    widest = Math.min(gap / distance + LIGHT_GAP, MAX_SEAM_SHARE);
    return true;
  });
}

export function outlineOf(horizon: Horizon, lamp: Lamp, shadows: Shadows, startsAtEye: boolean): Point[] {
  const { bearings, edges: shown, length } = horizon.finish();
  const { edges } = horizon;
  const { radius } = lamp;
  const all: Stretch[] = [];
  // The last two entries only end the run.
  for (let at = 0; at < length - 2; at++) {
    const from = pointOn(edges, shown[at], bearings[at], radius);
    all.push({ from, to: pointOn(edges, shown[at], bearings[at + 1], radius), width: bearings[at + 1] - bearings[at] });
  }
  const stretches = withoutSlivers(withoutSlivers(all, "to", shadows).reverse(), "from", shadows).reverse();

  const points = startsAtEye ? [lamp.toWorld(0, 0)] : [];
  const first = stretches[0]?.from ?? EYE;
  let last = startsAtEye ? EYE : first;
  const add = (spot: Spot): void => {
    const apart = Math.abs(spot.x - last.x) + Math.abs(spot.y - last.y);
    if (apart > shadows.gap + LIGHT_GAP * sizeOf(spot)) points.push(lamp.toWorld(spot.x, spot.y));
    else if (spot.isExact && !last.isExact && points.length > 0)
      points[points.length - 1] = lamp.toWorld(spot.x, spot.y);
    else return;
    last = spot;
  };
  for (const { from, to } of stretches) {
    add(from);
    add(to);
  }
  // All round, the first point has the angle −π, which is better known as π, and so it comes last.
  if (!startsAtEye) add(first);
  return points.length > 0 ? points : [lamp.toWorld(0, 0)];
}
