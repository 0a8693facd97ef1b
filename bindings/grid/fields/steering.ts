// Turns a flow field's steps into headings. A unit only ever leaves its cell by a legal step, for the cell's `next` or
// for a cheaper one, so it meets no wall and cannot circle.
import type { Point } from "../../common/shapes";
import type { PathPoint } from "../map/points";

/** What steering reads of a flow field. */
export interface SteerableField {
  costAt(x: number, y: number): number;
  next(x: number, y: number): PathPoint | undefined;
  /** Whether the step to a neighbour was legal when the field was made. */
  canStep(fromX: number, fromY: number, toX: number, toY: number): boolean;
}

/** How many steps down the field a unit looks for its heading. */
const LOOK_AHEAD = 8;
/** A unit this many times nearer to one side of a corner than to the other could miss the corner point. */
const GRAZING = 16;

function unitVector(x: number, y: number): Point {
  const length = Math.sqrt(x * x + y * y);
  return { x: x / length, y: y / length };
}

function lookAhead(field: SteerableField, next: Point): Point {
  let target = next;
  for (let steps = 1; steps < LOOK_AHEAD; steps++) {
    const further = field.next(target.x, target.y);
    if (further === undefined || further.viaLink) break;
    target = further;
  }
  return target;
}

/** Whether the way to a diagonal neighbour through (viaX, viaY) is legal, and downhill from the cell. */
function leadsDown(field: SteerableField, cell: Point, viaX: number, viaY: number, toX: number, toY: number): boolean {
  const cost = field.costAt(cell.x, cell.y);
  if (!(field.costAt(viaX, viaY) < cost && field.costAt(toX, toY) < cost)) return false;
  return field.canStep(cell.x, cell.y, viaX, viaY) && field.canStep(viaX, viaY, toX, toY);
}

/** Whether a unit at (x, y) that heads for `target`, in another row and column, leaves its cell safely. */
function canHeadFor(field: SteerableField, cell: Point, x: number, y: number, target: Point): boolean {
  const signX = Math.sign(target.x - cell.x);
  const signY = Math.sign(target.y - cell.y);
  if (signX === 0 || signY === 0) return false;
  const gapX = 0.5 - signX * (x - cell.x);
  const gapY = 0.5 - signY * (y - cell.y);
  const leavesSideways = gapX * Math.abs(target.y - y) < gapY * Math.abs(target.x - x);
  const viaX = leavesSideways ? cell.x + signX : cell.x;
  const viaY = leavesSideways ? cell.y : cell.y + signY;
  return leadsDown(field, cell, viaX, viaY, cell.x + signX, cell.y + signY);
}

/** Heads through the corner point that a cell shares with its diagonal neighbour, entering neither cell beside it. */
function throughCorner(cell: Point, x: number, y: number, next: Point): Point {
  const gapX = (cell.x + next.x) / 2 - x;
  const gapY = (cell.y + next.y) / 2 - y;
  const isGrazing = Math.min(Math.abs(gapX), Math.abs(gapY)) * GRAZING <= Math.max(Math.abs(gapX), Math.abs(gapY));
  return isGrazing ? unitVector(cell.x - x, cell.y - y) : unitVector(gapX, gapY);
}

/** A unit vector down the field from (x, y); `undefined` where the nearest cell has no next step, or it is a link. */
export function steer(field: SteerableField, x: number, y: number): Point | undefined {
  const cell = { x: Math.round(x), y: Math.round(y) };
  const next = field.next(cell.x, cell.y);
  if (next === undefined || next.viaLink) return undefined;
  const target = lookAhead(field, next);
  if (canHeadFor(field, cell, x, y, target)) return unitVector(target.x - x, target.y - y);
  const isStraight = next.x === cell.x || next.y === cell.y;
  if (isStraight || canHeadFor(field, cell, x, y, next)) return unitVector(next.x - x, next.y - y);
  return throughCorner(cell, x, y, next);
}
