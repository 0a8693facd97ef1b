// A bearing orders directions as an angle does, but needs no trigonometry. It runs from 0 to 4 round the diamond
// |x| + |y| = 1, from the x axis toward the y axis.

export const WHOLE_TURN = 4;

export function bearingOf(x: number, y: number): number {
  const along = x / (Math.abs(x) + Math.abs(y));
  return 2 + (1 - 2 * +(y >= 0)) * (1 + along);
}

/** With `yAt`, the point of the diamond at a bearing. */
export function xAt(bearing: number): number {
  return Math.abs(bearing - 2) - 1;
}

export function yAt(bearing: number): number {
  return Math.abs(bearing - 3) - Math.abs(bearing - 1) + (bearing - 2);
}
