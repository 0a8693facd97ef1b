import type { Bodies } from "./bodies";

/** Its time grows with the square of the count: 100,000 bodies would freeze the page for many seconds a frame. */
export const DOUBLE_LOOP_LIMIT = 5000;

/** What a quadtree replaces: tests every body against every other. Returns the number of pairs. */
export function markByDoubleLoop({ x, y, size, count, shape }: Bodies, marks: Uint8Array, mark: number): number {
  const isRound = shape === "circle";
  let pairs = 0;
  for (let a = 0; a < count; a++) {
    for (let b = a + 1; b < count; b++) {
      const dx = x[b] - x[a];
      const dy = y[b] - y[a];
      const reach = size[a] + size[b];
      const touches = isRound
        ? dx * dx + dy * dy <= reach * reach
        : dx <= size[a] && -dx <= size[b] && dy <= size[a] && -dy <= size[b];
      if (!touches) continue;
      marks[a] = mark;
      marks[b] = mark;
      pairs++;
    }
  }
  return pairs;
}
