// Walking out of a wall that was built on an agent, or that it was put in.
import { AHEAD, AWAKE, ESCAPING, IGNORES_WALLS, SPEED, WISH_X, WISH_Y, X, Y } from "../../../assembly/crowd/constants";
import { endErrand } from "./errands";
import { rerank } from "./ranks";
import { forgetStalls } from "./resting";
import type { Scene } from "./scene";
import type { Walker } from "./walker";

function setEscaping(scene: Scene, walker: Walker, isEscaping: boolean): void {
  if (scene.has(walker, ESCAPING) === isEscaping) return;
  scene.noteLeaving(walker);
  scene.mark(walker, ESCAPING, isEscaping);
  scene.dropWish(walker);
  forgetStalls(scene, walker);
  rerank(scene, walker);
  if (!isEscaping && walker.order && !walker.isResting) scene.request(walker, "route");
}

/**
 * Sees whether it is in a wall, and if so finds its way out. On a map with no room for it, it has none. Unless the map
 * has changed, one that is deep in a wall keeps the exit that it has.
 */
export function checkFooting(scene: Scene, walker: Walker, keepsExit: boolean): void {
  const place = scene.placeOf(walker);
  const fit = scene.walls.fit(place, walker);
  if (fit === place && !scene.has(walker, ESCAPING)) return;
  endErrand(scene, walker);
  if (fit) walker.exit = fit === place ? undefined : fit;
  else if (!keepsExit || !scene.has(walker, IGNORES_WALLS)) walker.exit = scene.ground.nearestPlace(place, walker);
  scene.mark(walker, IGNORES_WALLS, !fit);
  setEscaping(scene, walker, fit !== place);
}

export function headForExit(scene: Scene, walker: Walker): void {
  const { exit, row } = walker;
  const { rows } = scene.store;
  const dx = exit ? exit.x - rows[row + X] : 0;
  const dy = exit ? exit.y - rows[row + Y] : 0;
  const length = Math.sqrt(dx * dx + dy * dy);
  const scale = length > 0 ? Math.min(rows[row + SPEED] / length, 1 / scene.seconds) : 0;
  rows[row + WISH_X] = scale * dx;
  rows[row + WISH_Y] = scale * dy;
  rows[row + AHEAD] = 0;
  if (exit) scene.mark(walker, AWAKE, true);
}

export function runErrand(scene: Scene, walker: Walker): void {
  const left = walker.errandClock - (scene.store.rows[walker.row + SPEED] * scene.seconds) / walker.radius;
  // One with no speed would never run its clock down.
  if (left <= 0 || left === walker.errandClock) endErrand(scene, walker);
  else {
    walker.errandClock = left;
    headForExit(scene, walker);
  }
}
