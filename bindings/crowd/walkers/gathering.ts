// Where a walker may stop for its order. The guide must have measured it.
import { BY_MATE, DRIVE_X, DRIVE_Y, VELOCITY_X, VELOCITY_Y } from "../../../assembly/crowd/constants";
import type { Guide } from "./guide";
import { DENSITY, rest, setGathered, setStatus } from "./resting";
import type { Scene } from "./scene";
import type { Order, Walker } from "./walker";

/** The disc is the one that those who have gathered need, and so grows outward from the goal. */
export function isInDisc(guide: Guide, { radius, order, waypoint }: Walker): boolean {
  const { gatheredArea, leader } = order as Order;
  const area = gatheredArea + radius * radius + (leader ? leader.radius * leader.radius : 0);
  return DENSITY * guide.left * guide.left <= area && !waypoint?.hasLinkAhead;
}

/** Whether it touches one that has gathered, within twice the radius that the whole group needs. */
export function isByGroup(scene: Scene, guide: Guide, walker: Walker): boolean {
  return scene.has(walker, BY_MATE) && DENSITY * guide.left * guide.left <= 4 * (walker.order as Order).area;
}

/** One whose leader is on the move has arrived, but walks on. */
export function gather(scene: Scene, guide: Guide, walker: Walker, isFound: boolean): void {
  const { leader } = walker.order as Order;
  setGathered(scene, walker, true);
  setStatus(scene, walker, isFound ? "arrived" : "unreachable");
  walker.restDistance = guide.left;
  if (!(leader && isFound && scene.hasWish(leader))) rest(scene, walker);
}

export function stopDead({ store: { rows } }: Scene, { row }: Walker): void {
  rows[row + DRIVE_X] = rows[row + DRIVE_Y] = 0;
  rows[row + VELOCITY_X] = rows[row + VELOCITY_Y] = 0;
}
