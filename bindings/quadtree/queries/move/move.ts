// A character's move: be pushed, get clear, slide, climb steps, and keep to the floor.
import { goesInto } from "../../../geometry/ray";
import type { Point } from "../../../geometry/shapes";
import type { MoveRequest } from "../../input/options";
import type { Items } from "../../store/items";
import type { Hit, Move } from "../../types";
import type { Motion } from "../casts";
import { Body, type Contact } from "./body";
import { dropToFloor, floorUnder, surfaceUnder } from "./floor";
import { pushOut } from "./push-out";
import { yieldToPushers } from "./pushers";
import { slide } from "./slide";
import { spareSolids } from "./spare-solids";
import { slideUpSteps } from "./step";

export function move(items: Items, motion: Motion, request: MoveRequest): Move<number> {
  const { mover, dx, dy } = motion;
  const { x, y } = mover;
  const { snap, stepHeight, nudge } = request;
  if (!Number.isFinite(mover.magnitude + Math.abs(dx) + Math.abs(dy) + snap + stepHeight + nudge)) {
    throw new RangeError(`The move from ${x}, ${y} by ${dx}, ${dy} reaches past the largest number.`);
  }
  const { taken } = spareSolids;
  try {
    return moveBody(new Body(items, motion, request), dx, dy);
  } finally {
    spareSolids.taken = taken;
  }
}

function moveBody(body: Body, dx: number, dy: number): Move<number> {
  const mover = body.solid;
  const { x, y } = mover;
  const { up } = body.request;
  const hits: Hit<number>[] = [];
  yieldToPushers(body, hits);
  pushOut(body, hits);
  let floor: Contact | undefined;
  if (!up) slide(body, dx, dy, hits);
  else if (goesInto(-up.x, -up.y, dx, dy)) floor = jump(body, up, dx, dy, hits);
  else floor = walk(body, up, dx, dy, hits);
  return {
    x: mover.x,
    y: mover.y,
    dx: mover.x - x,
    dy: mover.y - y,
    hits,
    floor: floor && body.hitOn(floor.neighbour, 1, floor),
  };
}

/** A motion that goes up. Returns the floor at its end. */
function jump(body: Body, up: Point, dx: number, dy: number, hits: Hit<number>[]): Contact | undefined {
  slide(body, dx, dy, hits);
  const floor = floorUnder(body, up);
  // A jump from below a shelf does not stand on it, even if it ends level with it.
  return floor?.neighbour.isOneWay && !hits.some(({ item }) => item === floor.neighbour.id) ? undefined : floor;
}

/** A motion that is level or goes down. Returns the floor at its end. */
function walk(body: Body, up: Point, dx: number, dy: number, hits: Hit<number>[]): Contact | undefined {
  const { snap, stepHeight } = body.request;
  // Part of the way up a step, a body stands on what is too steep for a floor.
  const ground = stepHeight > 0 ? surfaceUnder(body, up) : snap > 0 ? floorUnder(body, up) : undefined;
  const { climbed, ledge } =
    stepHeight > 0
      ? slideUpSteps(body, up, dx, dy, ground !== undefined, hits)
      : { climbed: slide(body, dx, dy, hits), ledge: undefined };
  // A body that follows a ramp past its top is in the air by no more than it has climbed.
  return ledge ?? floorUnder(body, up) ?? dropToFloor(body, up, climbed + (ground ? snap : 0), hits);
}
