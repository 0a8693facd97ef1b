// The main step of a move: along the motion, and then along whatever stops it.
import type { Point } from "../../../geometry/shapes";
import type { Hit } from "../../types";
import type { Body, Contact } from "./body";
import { addHit, haveOneNormal } from "./hits";
import { slipPast } from "./nudge";

/** The rest of the motion is dropped after this many surfaces. */
const MAX_SLIDES = 32;

/**
 * Each leg is what is left of the motion that was asked for, turned along the last surface met. If that is stopped at
 * once, the surface that stopped it gets its turn; and when one comes round again, the body is in a corner.
 * `part` is how much of the motion is still to be made. Returns how far following floors has raised the body.
 */
export function slide(body: Body, dx: number, dy: number, hits: Hit<number>[], part = 1): number {
  const { solid } = body;
  let leg: Point = { x: dx * part, y: dy * part };
  let left = part;
  let { nudge } = body.request;
  let climbed = 0;
  let isOnFloor = false;
  /** The surfaces met since the body last moved, and how many hits there were before the first and the last of them. */
  let metHere: Contact[] = [];
  let hitsBeforeFirst = 0;
  let hitsBeforeLast = 0;

  for (let slides = 0; slides < MAX_SLIDES && (leg.x !== 0 || leg.y !== 0); slides++) {
    const contact = body.sweep(leg.x, leg.y);
    const t = contact ? contact.t : 1;
    if (t > 0 && metHere.length > 0) {
      // The body got away along the last surface, so those before it were only the corners of a seam.
      if (hitsBeforeLast > hitsBeforeFirst) hits.splice(hitsBeforeFirst, hitsBeforeLast - hitsBeforeFirst);
      if (isOnFloor) climbed += Math.max(t * body.rise(leg.x, leg.y), 0);
      metHere = [];
    }
    if (!contact) {
      solid.moveTo(solid.x + leg.x, solid.y + leg.y);
      break;
    }
    body.advance(leg.x, leg.y, contact);
    left *= 1 - t;
    const slip = nudge > 0 ? slipPast(body, contact, leg, { x: dx, y: dy }, nudge) : 0;
    if (slip > 0) {
      nudge -= slip;
      leg = { x: dx * left, y: dy * left };
      metHere = [];
      continue;
    }
    if (metHere.some((other) => haveOneNormal(other, contact))) break;

    if (metHere.length === 0) hitsBeforeFirst = hits.length;
    // Two faces of one item at one spot are the sides of a tip, which the body only meets within its skin.
    const tip = hits.findIndex(({ item }, place) => place >= hitsBeforeFirst && item === contact.neighbour.id);
    if (tip >= 0) hits.splice(tip, 1);
    hitsBeforeLast = hits.length;
    metHere.push(contact);
    addHit(body, contact, 1 - left, hits);
    isOnFloor = body.isFloor(contact);
    leg = turnAlong(body, contact, isOnFloor, dx * left, dy * left);
  }
  return climbed;
}

/** What becomes of the motion dx, dy at a surface. */
function turnAlong(body: Body, { normalX, normalY }: Contact, isFloor: boolean, dx: number, dy: number): Point {
  if (normalX * dx + normalY * dy >= 0) return { x: dx, y: dy };
  // The surface's tangent is -normalY, normalX. Without `up`, and under a ceiling, the motion's part along it is kept.
  let along = normalX * dy - normalY * dx;
  const facingUp = body.rise(normalX, normalY);
  if (facingUp > 0) {
    const run = body.run(dx, dy);
    const rise = body.rise(dx, dy);
    const tangentRise = body.rise(-normalY, normalX);
    // On a floor the speed across is kept, and gravity adds nothing to it.
    if (isFloor) along = run / facingUp;
    // Pushing at a steep slope gains no height: a jump keeps its own, and a fall slides down.
    else if (run * tangentRise > 0) along = rise > 0 ? rise / tangentRise : rise * tangentRise;
  }
  return { x: -normalY * along, y: normalX * along };
}
