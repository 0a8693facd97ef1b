// Stopping for an order, and setting off again.
import { ATTENDED, GATHERED, HAS_TURN, INSISTS } from "../../../assembly/crowd/constants";
import { rerank } from "./ranks";
import type { Scene } from "./scene";
import type { AgentStatus, Order, Walker } from "./walker";

/** The share of a disc that a group at rest covers. */
export const DENSITY = 0.72;

export function setStatus(scene: Scene, walker: Walker, status: AgentStatus): void {
  if (status === walker.status) return;
  walker.status = status;
  if (status === "arrived" || status === "unreachable") scene.finished.add(walker);
  else if (scene.finished.size > 0) scene.finished.delete(walker);
}

export function setGathered(scene: Scene, walker: Walker, isGathered: boolean): void {
  if (scene.has(walker, GATHERED) === isGathered) return;
  scene.mark(walker, GATHERED, isGathered);
  (walker.order as Order).gatheredArea += (isGathered ? 1 : -1) * walker.radius * walker.radius;
}

export function forgetStalls(scene: Scene, walker: Walker): void {
  walker.stalls = walker.waits = walker.turnChecks = 0;
  walker.checkedRest = Infinity;
  scene.mark(walker, INSISTS | HAS_TURN, false);
}

export function rest(scene: Scene, walker: Walker): void {
  walker.isResting = true;
  walker.isReturning = false;
  walker.checkClock = 0;
  forgetStalls(scene, walker);
  scene.cancelRequest(walker);
  if (walker.isOutdated && walker.status === "unreachable") scene.request(walker, "refresh");
  scene.dropWish(walker);
  rerank(scene, walker);
}

export function setOff(scene: Scene, walker: Walker, isReturning: boolean): void {
  scene.noteLeaving(walker);
  setGathered(scene, walker, false);
  scene.mark(walker, ATTENDED, true);
  walker.isResting = false;
  walker.isReturning = isReturning;
  forgetStalls(scene, walker);
  rerank(scene, walker);
}
