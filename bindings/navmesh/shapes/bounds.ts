import { gapTo } from "../../geometry/distance";
import type { Bounds } from "../../paths/mesh-ground";

/** Points as x, y, x, y and so on. */
export type Ring = number[];

export function boundsOf(points: Ring, margin = 0): Bounds {
  let minX = Infinity;
  let minY = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  for (let at = 0; at < points.length; at += 2) {
    minX = Math.min(minX, points[at] - margin);
    minY = Math.min(minY, points[at + 1] - margin);
    maxX = Math.max(maxX, points[at] + margin);
    maxY = Math.max(maxY, points[at + 1] + margin);
  }
  return { minX, minY, maxX, maxY };
}

export function boundsOfAll(boxes: readonly Bounds[]): Bounds {
  let { minX, minY, maxX, maxY } = boundsOf([]);
  for (const box of boxes) {
    minX = Math.min(minX, box.minX);
    minY = Math.min(minY, box.minY);
    maxX = Math.max(maxX, box.maxX);
    maxY = Math.max(maxY, box.maxY);
  }
  return { minX, minY, maxX, maxY };
}

export function widened({ minX, minY, maxX, maxY }: Bounds, margin: number): Bounds {
  return { minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin };
}

export function meet(a: Bounds, b: Bounds): boolean {
  return a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;
}

export function edgeMayMeet(ax: number, ay: number, bx: number, by: number, box: Bounds): boolean {
  const meetsAcross = Math.min(ax, bx) <= box.maxX && Math.max(ax, bx) >= box.minX;
  return meetsAcross && Math.min(ay, by) <= box.maxY && Math.max(ay, by) >= box.minY;
}

export function distanceToBox(x: number, y: number, box: Bounds): number {
  return norm(gapTo(x, box.minX, box.maxX), gapTo(y, box.minY, box.maxY));
}

/** The length of a vector. A mesh's limits keep its square in range. */
export function norm(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** How far along a→b its nearest point to x, y is, from 0 to 1. */
export function shareAlong(x: number, y: number, ax: number, ay: number, bx: number, by: number): number {
  const share = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) * (bx - ax) + (by - ay) * (by - ay));
  return share > 0 ? Math.min(share, 1) : 0;
}

export function distanceToEdge(x: number, y: number, ax: number, ay: number, bx: number, by: number): number {
  const share = shareAlong(x, y, ax, ay, bx, by);
  return norm(x - ax - share * (bx - ax), y - ay - share * (by - ay));
}
