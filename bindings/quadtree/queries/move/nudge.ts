// Slips the body past a corner that it would only clip.

import { lengthOf } from "../../../geometry/distance";
import { goesInto } from "../../../geometry/ray";
import type { Point } from "../../../geometry/shapes";
import type { Body, Contact } from "./body";
import { type Detour, findDetour, isWayClear, JUST_PAST, take } from "./detour";

/** Shifts the body by at most `most`, if its `leg` then clears what it has just met. Returns how far; 0 if it cannot. */
export function slipPast(body: Body, contact: Contact, leg: Point, asked: Point, most: number): number {
  // Nobody wants to slip off the edge of a floor.
  if (body.isFloor(contact)) return 0;
  if (contact.isCurved) return slipPastArc(body, contact, leg, asked, most);
  const { normalX, normalY } = contact;
  const into = -(normalX * asked.x + normalY * asked.y);
  const ahead = { x: -normalX * JUST_PAST * body.skin, y: -normalY * JUST_PAST * body.skin };
  let best: { detour: Detour; side: Point } | undefined;
  for (const way of [1, -1]) {
    const side = { x: -way * normalY, y: way * normalX };
    // A body that is going along a wall, more than into it, is not drawn back to the corner behind it.
    if (side.x * asked.x + side.y * asked.y <= -into) continue;
    const detour = findDetour(body, ahead, side, most);
    if (detour && detour.shift < (best?.detour.shift ?? Infinity)) best = { detour, side };
  }
  // Only the shift is made here. The slide takes the body on.
  if (best) take(body, best.detour, best.side, { x: 0, y: 0 });
  return best?.detour.shift ?? 0;
}

/** On an arc, the normal tells by how much the leg is off the tangent that would just clear it. */
function slipPastArc(
  body: Body,
  { neighbour, normalX, normalY }: Contact,
  leg: Point,
  asked: Point,
  most: number,
): number {
  const { solid } = body;
  const length = lengthOf(leg.x, leg.y);
  const unitX = leg.x / length;
  const unitY = leg.y / length;
  const radius = solid.radius + neighbour.solid.radius;
  const across = unitX * normalY - unitY * normalX;
  const shift = radius * (1 - Math.abs(across));
  const side = across < 0 ? { x: unitY, y: -unitX } : { x: -unitY, y: unitX };
  // A leg that some other surface has turned could be nudged backward, and the body would then rock to and fro.
  if (goesInto(side.x, side.y, asked.x, asked.y)) return 0;
  const abeam = -radius * (unitX * normalX + unitY * normalY);
  if (shift > most + body.skin || !isWayClear(body, side, shift, { x: unitX * abeam, y: unitY * abeam })) return 0;
  solid.moveTo(solid.x + side.x * shift, solid.y + side.y * shift);
  return shift;
}
