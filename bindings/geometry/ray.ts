// The parts that the sweeps of boxes and of polygons share.

import { lengthOf } from "./distance";
import type { Impact, Separation } from "./solid";
import { GRAZE } from "./tolerances";

export function impact(t: number, normalX: number, normalY: number, isCorner = false, isCurved = false): Impact {
  // Adding 0 turns -0 into 0.
  return { t: Math.max(t, 0), normalX: normalX + 0, normalY: normalY + 0, isCorner, isCurved };
}

/** Whether the motion goes against the normal by more than a rounding error. */
export function goesInto(normalX: number, normalY: number, dx: number, dy: number): boolean {
  const alongX = normalX * dx;
  const alongY = normalY * dy;
  return alongX + alongY < -GRAZE * (Math.abs(alongX) + Math.abs(alongY));
}

/** A ray from the origin against a circle, measured along and across the ray, which stays accurate from afar. */
export function touchCircle(x: number, y: number, radius: number, dx: number, dy: number): Impact | undefined {
  const length = lengthOf(dx, dy);
  const unitX = dx / length;
  const unitY = dy / length;
  const along = x * unitX + y * unitY;
  const across = (y * unitX - x * unitY) / radius;
  if (!(along > 0 && Math.abs(across) < 1 - GRAZE)) return undefined;
  const halfChord = Math.sqrt((1 - across) * (1 + across));
  const t = (along - halfChord * radius) / length;
  if (t > 1) return undefined;
  return impact(t, across * unitY - halfChord * unitX, -across * unitX - halfChord * unitY, false, true);
}

/** Keeps the shorter of two ways, and of equally short ones the one that dx, dy follows best. */
export function offer(
  nearest: Separation,
  distance: number,
  normalX: number,
  normalY: number,
  dx: number,
  dy: number,
): void {
  if (distance > nearest.distance) return;
  if (distance === nearest.distance && normalX * dx + normalY * dy <= nearest.normalX * dx + nearest.normalY * dy)
    return;
  nearest.distance = distance;
  nearest.normalX = normalX + 0;
  nearest.normalY = normalY + 0;
}

/** When a move enters the open range from..to. One that is at rest on this axis is inside always or never. */
export function entryTime(from: number, to: number, motion: number): number {
  if (motion === 0) return from < 0 && to > 0 ? -Infinity : Infinity;
  return (motion > 0 ? from : to) / motion;
}

export function exitTime(from: number, to: number, motion: number): number {
  return motion === 0 ? Infinity : (motion > 0 ? to : from) / motion;
}
