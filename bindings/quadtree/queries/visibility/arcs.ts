// Curves as chains of edges, in steps of a 32nd of a turn, which keep within 0.5% of the radius.
import type { Horizon } from "./horizon";

const STEPS_PER_QUARTER = 8;
const STEP_COS = 0.9807852804032304;
const STEP_SIN = 0.19509032201612825;

/** The rim of the light, by chords. */
export function addRim(horizon: Horizon, radius: number): void {
  for (let quarter = 0, startX = radius, startY = 0; quarter < 4; quarter++) {
    let x = startX;
    let y = startY;
    [startX, startY] = [-startY, startX];
    for (let left = STEPS_PER_QUARTER - 1; left >= 0; left--) {
      const nextX = left > 0 ? x * STEP_COS - y * STEP_SIN : startX;
      const nextY = left > 0 ? x * STEP_SIN + y * STEP_COS : startY;
      horizon.addEdge(x, y, nextX, nextY);
      x = nextX;
      y = nextY;
    }
  }
}

/**
 * An arc of under half a turn about x, y, between two unit normals that turn against the bearings, as those of a shape
 * seen from outside do. It is drawn by tangents, which lie outside the curve, so no light passes where curves touch.
 */
export function addArc(
  horizon: Horizon,
  x: number,
  y: number,
  radius: number,
  fromX: number,
  fromY: number,
  toX: number,
  toY: number,
): void {
  let normalX = fromX;
  let normalY = fromY;
  let lastX = x + radius * fromX;
  let lastY = y + radius * fromY;
  for (let isLast = false; !isLast; ) {
    isLast = !(normalX * toX + normalY * toY < STEP_COS);
    const nextX = isLast ? toX : normalX * STEP_COS + normalY * STEP_SIN;
    const nextY = isLast ? toY : normalY * STEP_COS - normalX * STEP_SIN;
    const reach = radius / (1 + normalX * nextX + normalY * nextY);
    const cornerX = x + reach * (normalX + nextX);
    const cornerY = y + reach * (normalY + nextY);
    horizon.addEdge(lastX, lastY, cornerX, cornerY);
    normalX = nextX;
    normalY = nextY;
    lastX = cornerX;
    lastY = cornerY;
  }
  horizon.addEdge(lastX, lastY, x + radius * toX, y + radius * toY);
}
