import type { Point } from "../../geometry/shapes";
import { setTurn } from "../../geometry/sine";

/** An affine map: where it takes the origin, and what becomes of a step along each axis. */
export interface Transform {
  origin: Point;
  xAxis: Point;
  yAxis: Point;
}

const ZERO = { x: 0, y: 0 };

export function translation(x: number, y: number): Transform {
  return { ...scaling(1, 1), origin: { x, y } };
}

export function scaling(x: number, y: number): Transform {
  return { origin: ZERO, xAxis: { x, y: 0 }, yAxis: { x: 0, y } };
}

/** Mirrors in the diagonal, so that x and y change places. */
export function transposition(): Transform {
  return { origin: ZERO, xAxis: { x: 0, y: 1 }, yAxis: { x: 1, y: 0 } };
}

/** From Tiled's isometric coordinates, in which a cell is `cellHeight` long on both axes, to the screen. */
export function isometric(cellWidth: number, cellHeight: number): Transform {
  const across = cellWidth / cellHeight / 2;
  return { origin: ZERO, xAxis: { x: across, y: 0.5 }, yAxis: { x: -across, y: 0.5 } };
}

function unitVector(radians: number): Point {
  const turn = { cos: 1, sin: 0 };
  setTurn(turn, radians);
  return { x: turn.cos, y: turn.sin };
}

/** The unit vector at an angle. Quarter turns are exact, so that a rectangle turned by one stays a rectangle. */
export function direction(degrees: number): Point {
  const rest = degrees % 90;
  let { x, y } = rest === 0 ? { x: 1, y: 0 } : unitVector((rest * Math.PI) / 180);
  for (let quarters = (((degrees - rest) / 90) % 4) + 4; quarters > 0; quarters--) [x, y] = [0 - y, x];
  return { x, y };
}

/** Clockwise on the screen. */
export function rotation(degrees: number): Transform {
  const xAxis = direction(degrees);
  return { origin: ZERO, xAxis, yAxis: { x: 0 - xAxis.y, y: xAxis.x } };
}

/** What becomes of a step, which the origin does not affect. */
export function applyToStep({ xAxis, yAxis }: Transform, { x, y }: Point): Point {
  return { x: xAxis.x * x + yAxis.x * y + 0, y: xAxis.y * x + yAxis.y * y + 0 }; // Adding 0 turns -0 into 0.
}

export function apply(transform: Transform, point: Point): Point {
  const { x, y } = applyToStep(transform, point);
  return { x: transform.origin.x + x, y: transform.origin.y + y };
}

/** One transform that does these, first to last. */
export function inTurn(...transforms: Transform[]): Transform {
  return transforms.reduce((first, next) => ({
    origin: apply(next, first.origin),
    xAxis: applyToStep(next, first.xAxis),
    yAxis: applyToStep(next, first.yAxis),
  }));
}
