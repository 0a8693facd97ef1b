// A character's move: push out, slide, and keep to the floor.

import { goesInto } from "../../../geometry/ray";
import type { Point } from "../../../geometry/shapes";
import { TOUCHING_SKINS } from "../../../geometry/tolerances";
import type { MoveRequest } from "../../input/options";
import type { Items } from "../../store/items";
import type { Hit, Move } from "../../types";
import type { Motion } from "../casts";
import { Body, type Contact } from "./body";
import { liftOntoShelf, pushOut } from "./push-out";
import { addHit, slide } from "./slide";

export function move(items: Items, motion: Motion, request: MoveRequest): Move<number> {
  const { mover, dx, dy } = motion;
  const { up, snap, oneWay } = request;
  if (!Number.isFinite(mover.magnitude + Math.abs(dx) + Math.abs(dy) + snap)) {
    throw new RangeError(`The move from ${mover.x}, ${mover.y} by ${dx}, ${dy} reaches past the largest number.`);
  }
  const body = new Body(items, motion, request);
  const hits: Hit<number>[] = [];
  pushOut(body, hits);
  if (!up) {
    slide(body, dx, dy, hits);
    return { x: mover.x, y: mover.y, hits, floor: undefined };
  }

  const isRising = goesInto(-up.x, -up.y, dx, dy);
  if (oneWay && snap > 0 && !isRising) liftOntoShelf(body, up, hits);
  const snaps = snap > 0 && !isRising && floorUnder(body, up) !== undefined;
  const climbed = slide(body, dx, dy, hits);
  let floor = floorUnder(body, up);
  // A body that follows a ramp past its top is in the air by no more than it has climbed.
  if (!floor && !isRising) floor = dropToFloor(body, up, climbed + (snaps ? snap : 0), hits);
  // A jump from below a shelf does not stand on it, even if it ends level with it.
  const shelf = isRising && floor?.neighbour.isOneWay && floor.neighbour;
  if (shelf && !hits.some(({ item }) => item === shelf.id)) floor = undefined;
  return { x: mover.x, y: mover.y, hits, floor: floor && body.hitOn(floor.neighbour, 1, floor) };
}

function floorUnder(body: Body, up: Point): Contact | undefined {
  const depth = TOUCHING_SKINS * body.skin;
  return body.sweep(-up.x * depth, -up.y * depth, (contact) => body.isFloor(contact));
}

/** Moves the body down to a floor, if the first thing within `distance` below it is one. */
function dropToFloor(body: Body, up: Point, distance: number, hits: Hit<number>[]): Contact | undefined {
  if (distance === 0) return undefined;
  const { x, y } = body.solid;
  const depth = distance + TOUCHING_SKINS * body.skin;
  const contact = body.sweep(-up.x * depth, -up.y * depth);
  if (!contact) return undefined;
  body.advance(-up.x * depth, -up.y * depth, contact);
  const floor = body.isFloor(contact) ? contact : floorUnder(body, up);
  if (floor) addHit(body, floor, 1, hits);
  else body.solid.moveTo(x, y);
  return floor;
}
