// The way round a corner that the body only just meets: up a step, or past the edge of a door.
import type { Point } from "../../../geometry/shapes";
import { TOUCHING_SKINS } from "../../../geometry/tolerances";
import type { Body, Contact } from "./body";

/** In skins: far enough past a face to be over the corner's other side, and too short to be over anything else. */
export const JUST_PAST = 4 * TOUCHING_SKINS;

/** A shift to one side, after which the body can go on. */
export interface Detour {
  shift: number;
  /** The side of the corner that it is then flush with. */
  contact: Contact;
}

/**
 * The least shift along `side`, of at most `most`, that lets the body go `ahead`. It is found by putting the body
 * there, shifted all the way, and bringing it back. What it would then start in, such as a door's far post, is left to
 * the check of the way itself.
 */
export function findDetour(body: Body, ahead: Point, side: Point, most: number): Detour | undefined {
  const { solid } = body;
  const reach = most + TOUCHING_SKINS * body.skin;
  body.gather(ahead.x, ahead.y, reach);
  const x = solid.x + ahead.x + side.x * reach;
  const y = solid.y + ahead.y + side.y * reach;
  const clear = body.neighbours.filter((neighbour) => !body.isInside(neighbour, x, y));
  const contact = body.sweepAmong(clear, x, y, -side.x * reach, -side.y * reach);
  const shift = contact ? reach * (1 - contact.t) : 0;
  return contact && shift > body.skin && isWayClear(body, side, shift, ahead) ? { shift, contact } : undefined;
}

export function isWayClear(body: Body, side: Point, shift: number, ahead: Point): boolean {
  const { solid } = body;
  const { x, y } = solid;
  if (body.sweep(side.x * shift, side.y * shift)) return false;
  solid.moveTo(x + side.x * shift, y + side.y * shift);
  const isClear = !body.sweep(ahead.x, ahead.y);
  solid.moveTo(x, y);
  return isClear;
}

export function take(body: Body, { shift, contact }: Detour, side: Point, ahead: Point): void {
  const { solid } = body;
  solid.moveTo(solid.x + side.x * shift + ahead.x, solid.y + side.y * shift + ahead.y);
  body.makeFlush(contact.neighbour, contact.normalX, contact.normalY);
}
