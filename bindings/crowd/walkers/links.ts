// Crossing a grid's link: an agent jumps from its start to a vacant place by its end.
import { DISC_RADIUS, DISC_X, DISC_Y, X, Y } from "../../../assembly/crowd/constants";
import type { Circle, Point } from "../../geometry/shapes";
import { distance, type Waypoint } from "../routes/waypoint";
import type { Scene } from "./scene";
import type { Order, Walker } from "./walker";

/** It looks this many radii from the end, and one more for each check that it has failed, up to so many beyond its group. */
const LEAST_RINGS = 3;
const MOST_RINGS = 24;

/** `landed` has those that have jumped since the substep, which the kernel knows only where they were. */
function canLand(scene: Scene, walker: Walker, end: Point, place: Point, landed: readonly Circle[]): boolean {
  const { numbers, kernel } = scene.store;
  numbers[DISC_X] = place.x;
  numbers[DISC_Y] = place.y;
  numbers[DISC_RADIUS] = walker.radius;
  if (!kernel.isVacant(walker.id)) return false;
  if (landed.some((other) => distance(other, place) < other.radius + walker.radius)) return false;
  return scene.walls.fit(place, walker) === place && scene.walls.isClear(end, place, 0, walker);
}

export function crossLink(scene: Scene, walker: Walker, end: Waypoint, landed: Circle[]): void {
  if (walker.isOutdated) {
    // The link may be gone, or its end walled up.
    scene.request(walker, "route");
    return;
  }
  const { radius } = walker;
  const mostRings = MOST_RINGS + Math.sqrt((walker.order as Order).gatheredArea + radius * radius) / radius;
  for (let ring = 0; ring <= Math.min(LEAST_RINGS + walker.stalls, mostRings); ring++) {
    for (let y = -ring; y <= ring; y++) {
      for (let x = -ring; x <= ring; x += Math.abs(y) === ring ? 1 : 2 * ring) {
        const place = { x: end.x + x * radius, y: end.y + y * radius, radius };
        if (!canLand(scene, walker, end, place, landed)) continue;
        scene.store.rows[walker.row + X] = place.x;
        scene.store.rows[walker.row + Y] = place.y;
        walker.waypoint = end.next?.viaLink === false ? end.next : end;
        landed.push(place);
        return;
      }
    }
  }
}
