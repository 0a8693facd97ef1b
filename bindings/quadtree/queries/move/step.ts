// Walks the body up a low ledge.
import { farthestCorner, penetratesAt } from "../../../geometry/overlap";
import type { Point } from "../../../geometry/shapes";
import { Solid } from "../../../geometry/solid";
import { TOUCHING_SKINS } from "../../../geometry/tolerances";
import type { Body } from "./body";
import { type Detour, findDetour, JUST_PAST, take } from "./detour";

/** Parts of a distance that are tried in turn. */
const PARTS = [1, 1 / 2, 1 / 4, 1 / 8];
/** The ground beyond a corner is judged at this part of the body's size from it. */
const BEYOND_CORNER = 1 / 1024;
/** A slope that is too steep, but no higher than a step, is looked over for at most this many times its height. */
const MAX_SLOPE_WIDTH = 4;

const POINT = /* @__PURE__ */ new Solid();

/** Takes the body up to `run` across, onto a ledge at most `stepHeight` above its feet. Undefined if there is none. */
export function stepUp(body: Body, up: Point, run: number): Detour | undefined {
  const { stepHeight, maxSlope } = body.request;
  const way = Math.sign(run);
  const ahead = (distance: number): Point => ({ x: -up.y * way * distance, y: up.x * way * distance });
  const detourFor = (distance: number): Detour | undefined => findDetour(body, ahead(distance), up, stepHeight);
  const reach = body.size / 2 + stepHeight * Math.min(1 / maxSlope, MAX_SLOPE_WIDTH);

  // A stride is cut short where it would take the body into the next step of a stair.
  for (const stride of [...PARTS.map((part) => part * Math.abs(run)), JUST_PAST * body.skin]) {
    const detour = detourFor(stride);
    if (!detour) continue;
    // Part of the way up a short, steep slope will do, if there is footing farther on.
    const leadsToFooting =
      isFooting(body, detour, up, ahead(1)) ||
      PARTS.some((part) => isFooting(body, detourFor(stride + part * reach), up, ahead(1)));
    if (!leadsToFooting) continue;
    take(body, detour, up, ahead(stride));
    return detour;
  }
  return undefined;
}

function isFooting(body: Body, detour: Detour | undefined, up: Point, forward: Point): boolean {
  if (!detour) return false;
  const { shift, contact } = detour;
  const { neighbour, normalX, normalY } = contact;
  const { stepHeight, maxSlope } = body.request;
  // A round body touches a corner above its feet, and it is the corner's height that it must have room to rise.
  const height = shift + body.solid.radius * (1 - body.rise(normalX, normalY));
  if (height > stepHeight + 2 * TOUCHING_SKINS * body.skin) return false;
  if (height > shift && body.sweep(up.x * height, up.y * height)) return false;
  if (body.isFloor(contact)) return true;
  if (!contact.isCurved || neighbour.solid.radius > 0) return false;

  // However steeply it touches that corner, it is the edge of a ledge if what lies beyond is no steeper than floor.
  const corner = farthestCorner(neighbour.solid, normalX, normalY);
  const beyond = BEYOND_CORNER * body.size;
  const above = beyond * maxSlope + TOUCHING_SKINS * body.skin;
  const x = corner.x + forward.x * beyond + up.x * above;
  const y = corner.y + forward.y * beyond + up.y * above;
  return !body.neighbours.some(({ solid, isOneWay }) => !isOneWay && penetratesAt(POINT, x, y, solid));
}
