// Walks the body up a low ledge.

import { farthestCorner, penetratesAt } from "../../../geometry/overlap";
import type { Point } from "../../../geometry/shapes";
import { Solid } from "../../../geometry/solid";
import { BEYOND_CORNER, TOUCHING_SKINS } from "../../../geometry/tolerances";
import type { Hit } from "../../types";
import type { Body, Contact } from "./body";
import { type Detour, findDetour, JUST_PAST, take } from "./detour";
import { surfaceUnder } from "./floor";
import { addHit } from "./hits";
import { slide } from "./slide";

/** The rest of the motion is dropped after this many steps. */
const MAX_STEPS = 32;
/** Parts of a distance that are tried in turn. */
const PARTS = [1, 0.5, 0.25, 0.125];
/** A slope that is too steep, but no higher than a step, is looked over for at most this many times its height. */
const MAX_SLOPE_WIDTH = 4;

const POINT = /* @__PURE__ */ new Solid();

/** `slide`, and up each ledge that stops it. Returns how far it has climbed, and the ledge if it ends with a step. */
export function slideUpSteps(
  body: Body,
  up: Point,
  dx: number,
  dy: number,
  startsOnGround: boolean,
  hits: Hit<number>[],
): { climbed: number; ledge: Contact | undefined } {
  const { solid } = body;
  const { x, y } = solid;
  const run = body.run(dx, dy);
  const partLeft = (): number => 1 - body.run(solid.x - x, solid.y - y) / run;
  const isShort = (): boolean => partLeft() * Math.abs(run) > TOUCHING_SKINS * body.skin;
  const isKept = (hit: Hit<number>): boolean => body.isFloor(hit) || body.run(hit.normalX, hit.normalY) * run >= 0;

  let hitsBefore = hits.length;
  let climbed = slide(body, dx, dy, hits);
  for (let steps = 0; steps < MAX_STEPS && isShort() && (startsOnGround || surfaceUnder(body, up)); steps++) {
    const t = Math.max(1 - partLeft(), 0);
    // A longer stride could go right over a thin ledge.
    const step = stepUp(body, up, Math.sign(run) * Math.min(partLeft() * Math.abs(run), body.size / 2));
    if (!step) break;
    // The side of the ledge stopped nothing after all, and a game would take it for a wall.
    hits.push(...hits.splice(hitsBefore).filter(isKept));
    addHit(body, step.contact, Math.max(t, hits.at(-1)?.t ?? 0), hits);
    if (!isShort()) return { climbed, ledge: step.contact };
    hitsBefore = hits.length;
    climbed += step.shift + slide(body, -up.y * run, up.x * run, hits, partLeft());
  }
  return { climbed, ledge: undefined };
}

/** Takes the body up to `run` across, onto a ledge at most `stepHeight` above its feet. Undefined if there is none. */
function stepUp(body: Body, up: Point, run: number): Detour | undefined {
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
