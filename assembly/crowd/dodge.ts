// Bends a body's wish before it meets those that it is heading for.
import {
  AHEAD,
  BERTH,
  BY_POST,
  BY_POSTS,
  CHOICE_X,
  CHOICE_Y,
  FLAGS,
  INSISTS,
  LEADER,
  LOOK_AHEAD,
  LOOK_RADIUS,
  ROW_LENGTH,
  TAG_LENGTH,
} from "./constants";
import { isByWall, isPost } from "./right-of-way";

/** Two that would miss each other on the left by less than this share of their berth keep right instead. */
const KEEP_RIGHT = 0.25;
/** One that wishes to go the same way at this share of the pace, or more, is queued behind and not overtaken. */
const SAME_PACE = 0.8;
/** The most that a dodge adds to the wish, as a share of the speed at which the two close. */
const MAX_DODGE = 1.0;

/**
 * Each threat asks for the change of velocity that would just clear it, to the side on which the two would pass anyway.
 * They both see the same side. The requests are averaged, the sooner the weightier.
 */
export function dodge(bodies: Bodies, body: i32): void {
  const id = bodies.ids[body];
  const wishX = bodies.wishX[body];
  const wishY = bodies.wishY[body];
  const paceSquared = wishX * wishX + wishY * wishY;
  const ahead = bodies.rows[id * ROW_LENGTH + AHEAD];
  const mass = bodies.mass[body];
  let sumX: f64 = 0;
  let sumY: f64 = 0;
  let weights: f64 = 0;
  let posts = 0;
  for (let at = bodies.firstThreat[body]; at < bodies.firstWall[body]; at++) {
    const other = bodies.near[at];
    if (bodies.wishX[other] * wishX + bodies.wishY[other] * wishY > SAME_PACE * paceSquared) continue;
    const dx = bodies.x[other] - bodies.x[body];
    const dy = bodies.y[other] - bodies.y[body];
    if (dx * wishX + dy * wishY <= 0 || bodies.ids[other] === bodies.tags[id * TAG_LENGTH + LEADER]) continue;
    const closingX = wishX - bodies.velocityX[other];
    const closingY = wishY - bodies.velocityY[other];
    const perClosing = 1 / Math.sqrt(closingX * closingX + closingY * closingY);
    const reach = bodies.radius[body] + bodies.radius[other];
    const berth = BERTH * reach;
    const along = (closingX * dx + closingY * dy) * perClosing;
    const miss = (closingX * dy - closingY * dx) * perClosing;
    const gap = along - Math.sqrt(Math.abs(reach * reach - miss * miss));
    if (gap > 0 && gap * gap * perClosing * perClosing * paceSquared >= ahead * ahead) continue;

    const otherMass = bodies.mass[other];
    if (isPost(bodies, other)) posts++;
    const share = otherMass >= mass ? 1.0 : (2 * otherMass) / (mass + otherMass);
    const isOncoming = bodies.wishX[other] * wishX + bodies.wishY[other] * wishY < 0;
    const side: f64 = miss > (isOncoming ? KEEP_RIGHT * berth : 0.0) ? -1 : 1;
    let turn = (berth + side * miss) / (along > 0.5 * reach ? along : 0.5 * reach);
    if (turn > MAX_DODGE) turn = MAX_DODGE;
    const nearness = 1 - along / ((LOOK_AHEAD + LOOK_RADIUS) * reach);
    const weight = nearness * nearness * share * (berth - Math.abs(miss));
    sumX -= weight * share * side * turn * closingY;
    sumY += weight * share * side * turn * closingX;
    weights += weight;
  }
  if (posts > 0) bodies.tags[id * TAG_LENGTH + FLAGS] |= posts > 1 ? BY_POST | BY_POSTS : BY_POST;
  bodies.numbers[CHOICE_X] = wishX;
  bodies.numbers[CHOICE_Y] = wishY;
  // One that is stuck by a wall would dodge into it for ever, and so never claim its way.
  if (weights <= 0 || (posts === 0 && (bodies.flags[body] & INSISTS) !== 0 && isByWall(bodies, body))) return;
  const x = wishX + sumX / weights;
  const y = wishY + sumY / weights;
  const lengthSquared = x * x + y * y;
  const scale = lengthSquared > paceSquared ? Math.sqrt(paceSquared / lengthSquared) : 1.0;
  bodies.numbers[CHOICE_X] = scale * x;
  bodies.numbers[CHOICE_Y] = scale * y;
}
