// Turns what an editor draws into the shapes that a quadtree takes.
import { ROUNDNESS } from "../../geometry/tolerances";
import { type Point, Polygon, type Shape } from "../../index";
import { isSimple, trapezoidsOf } from "./self-crossing";
import { apply, applyToStep, direction, type Transform } from "./transform";

/** A drawing in its own frame. A box, and the oval or capsule that fills one, has a corner at 0, 0. */
export type Figure =
  | { kind: "box" | "oval" | "capsule"; width: number; height: number }
  | { kind: "polygon" | "polyline"; points: Point[] };

/** An oval's polygon lies inside it, by at most half a percent of its longer radius. */
const OVAL_CORNERS = 32;
/** The most that `Polygon.split` takes. */
const MAX_OUTLINE_POINTS = 4096;

function isSame(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

function lengthOf({ x, y }: Point): number {
  return Math.sqrt(x * x + y * y);
}

/** Whether two steps are equally long and at right angles, but for rounding. */
function isSquare(a: Point, b: Point): boolean {
  const slack = ROUNDNESS * lengthOf(a);
  return Math.abs(lengthOf(a) - lengthOf(b)) <= slack && Math.abs(a.x * b.x + a.y * b.y) <= slack * lengthOf(a);
}

function polylineShapes(points: Point[], transform: Transform): Shape[] {
  const steps = points.map((point) => applyToStep(transform, point));
  const segments = steps.flatMap((to, index) =>
    index === 0 || isSame(steps[index - 1], to) ? [] : [new Polygon([steps[index - 1], to], transform.origin)],
  );
  return segments.length > 0 ? segments : points.slice(0, 1).map((point) => apply(transform, point));
}

function polygonShapes(points: Point[], transform: Transform): Shape[] {
  if (points.length > MAX_OUTLINE_POINTS) {
    throw new RangeError(`It may have at most ${MAX_OUTLINE_POINTS} points, but it has ${points.length}.`);
  }
  const outline = points
    .map((point) => applyToStep(transform, point))
    .filter((step, index, steps) => !isSame(step, steps[(index + 1) % steps.length]));
  if (outline.length > 2 && isSimple(outline)) return Polygon.split(outline, transform.origin);
  // An outline drawn by hand often overshoots its first point, and Tiled does not mind.
  const pieces = trapezoidsOf(outline).map((corners) => new Polygon(corners, transform.origin));
  return pieces.length > 0 ? pieces : polylineShapes(points, transform);
}

function boxShapes(width: number, height: number, transform: Transform): Shape[] {
  const { origin, xAxis, yAxis } = transform;
  const isUpright = (xAxis.y === 0 && yAxis.x === 0) || (xAxis.x === 0 && yAxis.y === 0);
  if (!isUpright) {
    const corners = [
      { x: 0, y: 0 },
      { x: width, y: 0 },
      { x: width, y: height },
      { x: 0, y: height },
    ];
    return polygonShapes(corners, transform);
  }
  const { x, y } = applyToStep(transform, { x: width, y: height });
  return [{ x: origin.x + Math.min(x, 0), y: origin.y + Math.min(y, 0), width: Math.abs(x), height: Math.abs(y) }];
}

let unitCircle: Point[] | undefined;

/** The outline of a box whose corners are cut to quarters of an oval with these radii. */
function roundedOutline(width: number, height: number, radii: Point): Point[] {
  const perQuarter = OVAL_CORNERS / 4;
  const straight = { x: Math.abs(width) / 2 - radii.x, y: Math.abs(height) / 2 - radii.y };
  unitCircle ??= Array.from({ length: OVAL_CORNERS }, (_, corner) => direction((360 * corner) / OVAL_CORNERS));
  const points: Point[] = [];
  for (let quarter = 0; quarter < 4; quarter++) {
    const side = unitCircle[(quarter + 0.5) * perQuarter];
    const center = { x: width / 2 + Math.sign(side.x) * straight.x, y: height / 2 + Math.sign(side.y) * straight.y };
    for (let step = 0; step <= perQuarter; step++) {
      const { x, y } = unitCircle[(quarter * perQuarter + step) % OVAL_CORNERS];
      points.push({ x: center.x + x * radii.x, y: center.y + y * radii.y });
    }
  }
  return points;
}

/** An oval or a capsule: exact where its ends are still round after the transform, and a polygon elsewhere. */
function roundedShapes(width: number, height: number, radii: Point, transform: Transform): Shape[] {
  const across = applyToStep(transform, { x: radii.x, y: 0 });
  if (!isSquare(across, applyToStep(transform, { x: 0, y: radii.y }))) {
    const outline = roundedOutline(width, height, radii).map((point) => applyToStep(transform, point));
    return [new Polygon(outline, transform.origin)];
  }
  const center = apply(transform, { x: width / 2, y: height / 2 });
  const end = applyToStep(transform, { x: Math.abs(width) / 2 - radii.x, y: Math.abs(height) / 2 - radii.y });
  const circle = { ...center, radius: lengthOf(across) };
  return [end.x === 0 && end.y === 0 ? circle : new Polygon([{ x: 0 - end.x, y: 0 - end.y }, end], circle)];
}

export function shapesOf(figure: Figure, transform: Transform): Shape[] {
  if ("points" in figure) return (figure.kind === "polygon" ? polygonShapes : polylineShapes)(figure.points, transform);
  const { kind, width, height } = figure;
  if (width === 0 && height === 0) return [{ ...transform.origin }];
  if (kind === "box" || width === 0 || height === 0) return boxShapes(width, height, transform);
  const radii = { x: Math.abs(width) / 2, y: Math.abs(height) / 2 };
  if (kind === "capsule") radii.x = radii.y = Math.min(radii.x, radii.y);
  return roundedShapes(width, height, radii, transform);
}
