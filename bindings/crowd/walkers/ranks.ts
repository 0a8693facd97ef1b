// Who gives way to whom. Ranks are whole numbers, and the higher has the right of way.
import { CLAIM, ESCAPING, HOPS, OWN_RANK, PARTY, PAUSE, RANK, SPEED, STEERED } from "../../../assembly/crowd/constants";
import type { Scene } from "./scene";
import type { Order, Walker } from "./walker";

const RESTING = 0;
const STEERING = 1;
export const RETURNING = 2;
/** Orders count down from here, and promotions up. That leaves a double the bits for a claim's fraction. */
const FIRST_ORDER = 2 ** 39;
const IN_WALL = 2 ** 41;
/** Parties are told apart by integers, so their numbers come round again. */
const PARTIES = 2 ** 29;

export function setRank({ store }: Scene, { row, tag }: Walker, rank: number): void {
  store.rows[row + OWN_RANK] = store.rows[row + RANK] = store.rows[row + CLAIM] = rank;
  store.rows[row + PAUSE] = store.tags[tag + HOPS] = 0;
}

function isSteered({ steerX, steerY }: Walker): boolean {
  return steerX !== 0 || steerY !== 0;
}

/** The rank for what it is doing. */
export function rankOf(scene: Scene, walker: Walker): number {
  // Others would wait for ever for one that outranks them and cannot walk.
  if (scene.store.rows[walker.row + SPEED] === 0) return RESTING;
  if (scene.has(walker, ESCAPING)) return IN_WALL;
  if (walker.order && !walker.isResting) return walker.isReturning ? RETURNING : FIRST_ORDER + walker.order.precedence;
  return isSteered(walker) ? STEERING : RESTING;
}

export function rerank(scene: Scene, walker: Walker): void {
  scene.mark(walker, STEERED, isSteered(walker) && !scene.has(walker, ESCAPING));
  setRank(scene, walker, rankOf(scene, walker));
}

/** Puts it above all that have orders. This breaks a deadlock in which it has had to give way, and could not. */
export function promote(scene: Scene, order: Order): void {
  order.precedence = ++scene.serial;
}

/** Those of an order that cannot reach its goal gather apart from those that can. */
export function setParty({ store }: Scene, { tag, order, waypoint }: Walker): void {
  store.tags[tag + PARTY] = order ? 2 * (order.serial % PARTIES) + (waypoint?.isFound === false ? 2 : 1) : 0;
}
