// Checks a shape and writes it as a row of four numbers. Every shape takes this form on its way into a quadtree.
import { CIRCLE_MARK, POLYGON_MARK } from "../../../assembly/quadtree/constants";
import { checkFinite, checkSize, rejectType, show } from "../../common/checks";
import type { LookAlike } from "../../geometry/engine-objects";
import { pointLookAlike, polygonLookAlike, rectLookAlike, rejectLookAlike } from "../../geometry/look-alikes";
import type { Circle, Rect, Shape } from "../../geometry/shapes";
import { MAX_POLYGON_REACH, OUTLINE, type Outline, Solid } from "../../geometry/solid";
import { isGoodBox, isGoodCircle } from "../kernel/row";
import { Rows } from "./rows";

/** The fields of all kinds, before it is known which are there. */
type AnyShape = Rect & Circle & { rotation: number; points: unknown; [OUTLINE]?: Outline };

const MAX_SHOWN_FIELDS = 8;

/** The row of a call that takes one shape. It does not outlast a user's callback. */
const oneRow = /* @__PURE__ */ new Rows();

/** What follows a field's name in an error, as in " in row 3". */
export function placeOf(rows: Rows, row: number): string {
  if (rows === oneRow) return "";
  return rows.objects ? ` of the item ${showItem(rows.objects[rows.idOf(row)])}` : ` in row ${rows.idOf(row)}`;
}

function showItem(item: unknown): string {
  if (typeof item !== "object" || item === null) return show(item);
  const fields = Object.entries(Object.getOwnPropertyDescriptors(item)).filter(([, field]) => "value" in field);
  const shown = fields.slice(0, MAX_SHOWN_FIELDS).map(([name, { value }]) => `${name}: ${show(value)}`);
  return `{ ${shown.join(", ")}${fields.length > shown.length ? ", …" : ""} }`;
}

/** Throws for a shape that is not good. */
export function rejectShape(where: string, x: number, y: number, sizes: Record<string, number>): never {
  checkFinite(`x${where}`, x);
  checkFinite(`y${where}`, y);
  for (const [name, size] of Object.entries(sizes)) checkSize(name + where, size);
  const size = Object.entries(sizes).map(([name, value]) => `${name} ${value}`);
  throw new RangeError(`The shape${where} at ${x}, ${y} with ${size.join(" and ")} reaches past the largest number.`);
}

function setRow(rows: Rows, row: number, x: number, y: number, third: number, fourth: number): Rows {
  const { values } = rows;
  values[4 * row] = x;
  values[4 * row + 1] = y;
  values[4 * row + 2] = third;
  values[4 * row + 3] = fourth;
  return rows;
}

export function boxRow(x: number, y: number, width: number, height: number, rows = oneRow, row = 0): Rows {
  const areNumbers =
    typeof x === "number" && typeof y === "number" && typeof width === "number" && typeof height === "number";
  if (!(areNumbers && isGoodBox(x, y, width, height))) rejectShape(placeOf(rows, row), x, y, { width, height });
  return setRow(rows, row, x, y, width, height);
}

export function circleRow(x: number, y: number, radius: number, rows = oneRow, row = 0): Rows {
  const areNumbers = typeof x === "number" && typeof y === "number" && typeof radius === "number";
  if (!(areNumbers && isGoodCircle(x, y, radius))) rejectShape(placeOf(rows, row), x, y, { radius });
  return setRow(rows, row, x, y, radius, CIRCLE_MARK);
}

export function polygonRow(outline: Outline, x: number, y: number, rotation: number, rows = oneRow, row = 0): Rows {
  const areFinite = Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(rotation);
  if (!(areFinite && Math.max(Math.abs(x), Math.abs(y)) < MAX_POLYGON_REACH)) {
    const where = placeOf(rows, row);
    for (const [name, value] of Object.entries({ x, y, rotation })) checkFinite(name + where, value);
    throw new RangeError(
      `Expected the polygon${where} to be within ${MAX_POLYGON_REACH} of 0, but it is at ${x}, ${y}.`,
    );
  }
  while (rows.outlines.length < row) rows.outlines.push(undefined);
  rows.outlines[row] = outline;
  rows.hasPolygons = true;
  return setRow(rows, row, x, y, rotation, POLYGON_MARK);
}

/**
 * Where one line meets objects of many classes, each field that it reads is a slow look-up. So each kind of shape is read
 * by a function of its own, and the outline, which is the slowest, only where there are `points`.
 */
export function shapeRow(shape: Shape, rows = oneRow, row = 0): Rows {
  if (typeof shape !== "object" || shape === null) refuse(shape, rows, row);
  const { width, points } = shape as AnyShape;
  if (points !== undefined) {
    const outline = (shape as AnyShape)[OUTLINE];
    if (outline) return polygonRow(outline, shape.x, shape.y, (shape as AnyShape).rotation, rows, row);
    const lookAlike = polygonLookAlike(shape, points);
    if (lookAlike !== undefined) refuse(shape, rows, row, lookAlike);
  }
  return width === undefined
    ? roundRow(shape as AnyShape, points, rows, row)
    : rectRow(shape as Rect, width, rows, row);
}

function refuse(shape: unknown, rows: Rows, row: number, lookAlike?: LookAlike): never {
  const name = `the shape${placeOf(rows, row)}`;
  return lookAlike ? rejectLookAlike(name, lookAlike) : rejectType(name, shape, "an object");
}

function rectRow(shape: Rect, width: number, rows: Rows, row: number): Rows {
  const lookAlike = rectLookAlike(shape);
  if (lookAlike !== undefined) refuse(shape, rows, row, lookAlike);
  return boxRow(shape.x, shape.y, width, shape.height, rows, row);
}

function roundRow(shape: AnyShape, points: unknown, rows: Rows, row: number): Rows {
  const { height, radius } = shape;
  if (height !== undefined) return rectRow(shape, shape.width, rows, row);
  const lookAlike = radius === undefined ? pointLookAlike(shape, points) : undefined;
  if (lookAlike !== undefined) refuse(shape, rows, row, lookAlike);
  return circleRow(shape.x, shape.y, radius === undefined ? 0 : radius, rows, row);
}

/** Undefined unless the row is a polygon. */
export function outlineOf(rows: Rows, row: number): Outline | undefined {
  return rows.hasPolygons && rows.values[4 * row + 3] === POLYGON_MARK ? rows.outlines[row] : undefined;
}

/** The first row as a mover: its core is measured from its x, y. */
export function moverOf(rows: Rows): Solid {
  const { values } = rows;
  const mover = new Solid().moveTo(values[0], values[1]);
  const outline = outlineOf(rows, 0);
  if (outline) return outline.geometry.place(mover, outline, 0, 0, values[2]);
  return values[3] === CIRCLE_MARK
    ? mover.setCore(0, 0, 0, 0, values[2])
    : mover.setCore(0, 0, values[2], values[3], 0);
}

/** The first row as an obstacle: its core is where it stands. */
export function obstacleOf(rows: Rows): Solid {
  const { values } = rows;
  const outline = outlineOf(rows, 0);
  if (outline) return outline.geometry.place(new Solid(), outline, values[0], values[1], values[2]);
  const { x, y, maxX, maxY, radius } = moverOf(rows);
  return new Solid().setCore(x, y, x + maxX, y + maxY, radius);
}
