// A character's move: be pushed, get clear, slide, climb steps, and keep to the floor.
import { goesInto } from "../../../geometry/ray";
import type { Point } from "../../../geometry/shapes";
import { TOUCHING_SKINS } from "../../../geometry/tolerances";
import type { MoveRequest } from "../../input/options";
import type { Items } from "../../store/items";
import type { Hit, Move } from "../../types";
import type { Motion } from "../casts";
import { Body, type Contact } from "./body";
import { dropToFloor, floorUnder, surfaceUnder } from "./floor";
import { addHit } from "./hits";
import { pushOut } from "./push-out";
import { yieldToPushers } from "./pushers";
import { slide } from "./slide";
import { stepUp } from "./step";

/** The rest of the motion is dropped after this many steps. */
const MAX_STEPS = 32;

export function move(items: Items, motion: Motion, request: MoveRequest): Move<number> {
  const { mover, dx, dy } = motion;
  const { x, y } = mover;
  const { up, snap, stepHeight, nudge } = request;
  if (!Number.isFinite(mover.magnitude + Math.abs(dx) + Math.abs(dy) + snap + stepHeight + nudge)) {
    throw new RangeError(`The move from ${x}, ${y} by ${dx}, ${dy} reaches past the largest number.`);
  }
  const body = new Body(items, motion, request);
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
  const { solid, request } = body;
  const run = body.run(dx, dy);
  const { x, y } = solid;
  const partLeft = (): number => 1 - body.run(solid.x - x, solid.y - y) / run;
  const isShort = (): boolean => partLeft() * Math.abs(run) > TOUCHING_SKINS * body.skin;

  // Part of the way up a step, a body stands on what is too steep for a floor.
  const startsOnSurface = request.stepHeight > 0 && surfaceUnder(body, up) !== undefined;
  const snap = request.snap > 0 && (startsOnSurface || floorUnder(body, up)) ? request.snap : 0;
  const mayStep = (): boolean => request.stepHeight > 0 && isShort() && (startsOnSurface || !!surfaceUnder(body, up));

  let hitsBefore = hits.length;
  let climbed = slide(body, dx, dy, hits);
  for (let steps = 0; steps < MAX_STEPS && mayStep(); steps++) {
    const t = Math.max(1 - partLeft(), 0);
    // A longer stride could go right over a thin ledge.
    const step = stepUp(body, up, Math.sign(run) * Math.min(partLeft() * Math.abs(run), body.size / 2));
    if (!step) break;
    // The side of the ledge stopped nothing after all, and a game would take it for a wall.
    const isKept = (hit: Hit<number>): boolean => body.isFloor(hit) || body.run(hit.normalX, hit.normalY) * run >= 0;
    hits.push(...hits.splice(hitsBefore).filter(isKept));
    addHit(body, step.contact, Math.max(t, hits.at(-1)?.t ?? 0), hits);
    // Part of the way up a ledge, a round body stands on a corner that would otherwise be too steep.
    if (!isShort()) return step.contact;
    hitsBefore = hits.length;
    climbed += step.shift + slide(body, -up.y * run, up.x * run, hits, partLeft());
  }
  // A body that follows a ramp past its top is in the air by no more than it has climbed.
  return floorUnder(body, up) ?? dropToFloor(body, up, climbed + snap, hits);
}
