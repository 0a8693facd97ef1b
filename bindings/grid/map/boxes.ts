// A box's four sides are cells that belong to it.
import type { Box } from "../../generated/grid";
import { packedX, packedY, type Size } from "./points";

export function boxAt(x: number, y: number): Box {
  return { left: x, top: y, right: x, bottom: y };
}

export function wholeOf(size: Size): Box {
  return { left: 0, top: 0, right: size.width - 1, bottom: size.height - 1 };
}

/** With no points, the first cell. */
export function boxRound(points: readonly number[]): Box {
  const box = boxAt(packedX(points[0] ?? 0), packedY(points[0] ?? 0));
  for (const point of points) {
    box.left = Math.min(box.left, packedX(point));
    box.top = Math.min(box.top, packedY(point));
    box.right = Math.max(box.right, packedX(point));
    box.bottom = Math.max(box.bottom, packedY(point));
  }
  return box;
}

/** The box with `before` more cells to the left and above, and `after` to the right and below, cut to the map. */
export function widened(size: Size, box: Box, before: number, after: number): Box {
  return {
    left: Math.max(box.left - before, 0),
    top: Math.max(box.top - before, 0),
    right: Math.min(box.right + after, size.width - 1),
    bottom: Math.min(box.bottom + after, size.height - 1),
  };
}

/** The same round one packed point. */
export function boxNear(size: Size, point: number, before: number, after: number): Box {
  return widened(size, boxAt(packedX(point), packedY(point)), before, after);
}

/** The least box that holds both. */
export function joined(a: Box, b: Box): Box {
  return {
    left: Math.min(a.left, b.left),
    top: Math.min(a.top, b.top),
    right: Math.max(a.right, b.right),
    bottom: Math.max(a.bottom, b.bottom),
  };
}

export function areaOf(box: Box): number {
  return (box.right - box.left + 1) * (box.bottom - box.top + 1);
}

export function holds(box: Box, x: number, y: number): boolean {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}
