// The first step of a move: whatever has moved into the body pushes it on, or crushes it against something else.
//
// An item's shortest way out says nothing of where the item came from: it would shed a rider from the edge of a lift,
// and put a hero on top of the press that is coming down on him. So the item's last motion is played again.

import { lengthOf } from "../../../geometry/distance";
import { separationAt } from "../../../geometry/overlap";
import type { Point } from "../../../geometry/shapes";
import type { Hit } from "../../types";
import type { Body, Contact, Neighbour, Normal } from "./body";

/** A body slides along what it is pushed against only if that gains this much on the pusher for each unit slid. */
const MIN_ESCAPE = 1 / 4;
/** The part of its size by which a body is barely in something. */
const BARELY = 1 / 8;
/** It is crushed if it is not clear after sliding along this many surfaces. */
const MAX_SLIDES = 4;
/** In one move it gives way to this many items at most, since each push means a new look at all the others. */
const MAX_PUSHES = 8;
/** An item that was in the body already still pushes it if it has come in by no more than this many of its motions. */
const MAX_MOTIONS = 4;

/** What pushes or crushes the body is added to `hits`. */
export function yieldToPushers(body: Body, hits: Hit<number>[]): void {
  let leapers = body.leapers();
  if (leapers.length === 0 && !body.neighbours.some(hasMoved)) return;

  // One at a time, in the order in which they met the body: once the first tile of a lift has raised it, the rest miss.
  const handled: number[] = [];
  while (handled.length < MAX_PUSHES) {
    let first: Push | undefined;
    for (const [at, neighbour] of [...leapers, ...body.neighbours].entries()) {
      if (!neighbour.hasJustMoved || handled.includes(neighbour.id)) continue;
      const push = pushBy(body, neighbour, at < leapers.length);
      if (push && (!first || push.contact.t < first.contact.t)) first = push;
    }
    if (!first) break;
    handled.push(first.contact.neighbour.id);
    giveWay(body, first, hits);
    body.gather(0, 0);
    leapers = body.leapers();
  }

  for (const neighbour of body.neighbours) {
    const press = body.presses?.has(neighbour.id) ? undefined : pressBy(body, neighbour);
    if (press) crush(body, neighbour, press, hits);
  }
}

function hasMoved({ motion }: Neighbour): boolean {
  return motion !== undefined;
}

interface Push {
  contact: Contact;
  /** The part of the item's motion that came after it met the body. */
  rest: Point;
}

/** Seen from the item, it is the body that came the other way: from its own place plus the item's motion. */
function pushBy(body: Body, neighbour: Neighbour, hasLeapt: boolean): Push | undefined {
  const { x, y } = body.solid;
  const motion = neighbour.motion as Point;
  const overlaps = body.isInside(neighbour, x, y);
  const overlapped = body.isInside(neighbour, x + motion.x, y + motion.y);
  // What was in the body already is not pushing it if it has left, is a shelf on its way through, or is crushing it.
  if (overlapped && (!overlaps || neighbour.isOneWay || pressBy(body, neighbour))) return undefined;
  // Otherwise it may be a lift that was updated twice for one move, so its way is followed farther back.
  const dx = overlapped ? MAX_MOTIONS * motion.x : motion.x;
  const dy = overlapped ? MAX_MOTIONS * motion.y : motion.y;
  if (!Number.isFinite(x + dx + (y + dy)) || (overlapped && body.isInside(neighbour, x + dx, y + dy))) return undefined;

  const contact = body.sweepAmong([neighbour], x + dx, y + dy, -dx, -dy);
  // An item that is clear of the body, and too slow to have gone over it, has only cut a corner that it really went
  // round, as another character does. But a lift does take up a rider on its very edge.
  if (!contact || !(overlaps || hasLeapt || body.isFloor(contact))) return undefined;
  return { contact, rest: { x: dx * (1 - contact.t), y: dy * (1 - contact.t) } };
}

function giveWay(body: Body, { contact, rest }: Push, hits: Hit<number>[]): void {
  const { solid } = body;
  const { neighbour, normalX, normalY } = contact;
  const { up } = body.request;
  const facingUp = body.rise(normalX, normalY);
  // How far the body has yet to go along the normal.
  let depth = rest.x * normalX + rest.y * normalY;
  // A floor lifts straight up. Carrying its rider across is left to the game, as it is on a floor that does not rise.
  const isLifted = up !== undefined && body.isFloor(contact);
  let leg = isLifted ? { x: (up.x * depth) / facingUp, y: (up.y * depth) / facingUp } : rest;

  // What moves, and lies on top of a rider, is lifted by him in its turn; or it is a press, and crushes him on the lift.
  const isInTheWay = ({ neighbour: other }: Contact): boolean =>
    other.id !== neighbour.id &&
    !(isLifted && other.motion && !other.isStatic) &&
    !body.isInside(other, solid.x, solid.y);
  for (let slides = 0; slides < MAX_SLIDES; slides++) {
    const obstacle = body.sweep(leg.x, leg.y, isInTheWay);
    if (!obstacle) {
      solid.moveTo(solid.x + leg.x, solid.y + leg.y);
      body.makeFlush(neighbour, normalX, normalY);
      hits.push(body.hitOn(neighbour, 0, contact));
      return;
    }
    body.advance(leg.x, leg.y, obstacle);
    // A shelf goes through a body that it cannot lift.
    if (neighbour.isOneWay) return;
    depth *= 1 - obstacle.t;
    const gain = obstacle.normalX * normalY - obstacle.normalY * normalX;
    // Feet do not slip on a floor.
    if (Math.abs(gain) < MIN_ESCAPE || (facingUp < 0 && body.isFloor(obstacle))) break;
    leg = { x: (-obstacle.normalY * depth) / gain, y: (obstacle.normalX * depth) / gain };
  }
  crush(body, neighbour, contact, hits);
}

/**
 * The way that an item presses the body against something else, along the line of its last motion. A press that has
 * stopped, or is drawing back, holds the body just as one that is coming down does.
 */
function pressBy(body: Body, neighbour: Neighbour): Normal | undefined {
  const { x, y } = body.solid;
  const { motion } = neighbour;
  if (!motion || neighbour.isOneWay || !body.isInside(neighbour, x, y)) return undefined;
  const length = lengthOf(motion.x, motion.y);
  if (!neighbour.hasJustMoved) {
    // A body that is barely in the side of a crate, which fell there long ago, is simply pushed out.
    const { distance, normalX, normalY } = separationAt(body.solid, x, y, neighbour.solid);
    const isInSide = Math.abs(normalX * motion.x + normalY * motion.y) < MIN_ESCAPE * length;
    if (isInSide && -distance <= BARELY * body.size) return undefined;
  }
  let anvil: Contact | undefined;
  let squarest = MIN_ESCAPE;
  for (const way of length < Infinity ? [1, -1] : []) {
    const unitX = (way * motion.x) / length;
    const unitY = (way * motion.y) / length;
    const other = body.touching(unitX, unitY, (contact) => !body.isInside(contact.neighbour, x, y));
    const squareness = other ? -(other.normalX * unitX + other.normalY * unitY) : 0;
    if (squareness > squarest) [anvil, squarest] = [other, squareness];
  }
  // Subtracting from 0 never gives -0.
  return anvil && { normalX: 0 - anvil.normalX, normalY: 0 - anvil.normalY };
}

function crush(body: Body, neighbour: Neighbour, press: Normal, hits: Hit<number>[]): void {
  body.presses ??= new Map();
  body.presses.set(neighbour.id, press);
  hits.push(body.hitOn(neighbour, 0, press));
}
