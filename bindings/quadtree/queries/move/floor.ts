// What holds a body up.
import type { Point } from "../../../geometry/shapes";
import { TOUCHING_SKINS } from "../../../geometry/tolerances";
import type { Hit } from "../../types";
import type { Body, Contact } from "./body";
import { addHit } from "./hits";

/** A surface that is level enough to stand on, or one side of a notch in which the body is wedged. */
export function floorUnder(body: Body, up: Point): Contact | undefined {
  const slope = surfaceUnder(body, up);
  if (!slope || body.isFloor(slope)) return slope;
  const floor = body.touching(-up.x, -up.y, (contact) => body.isFloor(contact));
  if (floor) return floor;
  const downhill = body.rise(-slope.normalY, slope.normalX) > 0 ? -1 : 1;
  return body.touching(-downhill * slope.normalY, downhill * slope.normalX) && slope;
}

/** What the body touches from above, however steep it is. */
export function surfaceUnder(body: Body, up: Point): Contact | undefined {
  return body.touching(-up.x, -up.y);
}

/** Moves the body down to a floor, if the first thing within `distance` below it is one. */
export function dropToFloor(body: Body, up: Point, distance: number, hits: Hit<number>[]): Contact | undefined {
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
