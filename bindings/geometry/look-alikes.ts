// Objects that have a shape's fields but are not that shape. Read as one, they would collide in the wrong place.
// The tests run for every shape in every frame, so each first reads the few fields that rule out most objects.
import { isArrayLike } from "../common/checks";
import { engineLookAlike, type LookAlike, mendedBy } from "./engine-objects";

/** A user's object, of which nothing is known. */
type Fields = Partial<Record<string, unknown>>;

/** A polygon's own keys, in the order that a copy of it has them. */
const POLYGON_KEYS = ["x", "y", "rotation", "points", "radius"];

export function rejectLookAlike(name: string, { is, advice }: LookAlike): never {
  throw new TypeError(`Expected ${name} to be a rectangle, circle, point or Polygon, but it is ${is}. ${advice}`);
}

/** For an object with a `width`. */
export function rectLookAlike(shape: object): LookAlike | undefined {
  const { getBounds, setPosition } = shape as Fields;
  return getBounds === undefined && setPosition === undefined ? undefined : engineLookAlike(shape);
}

/** For an object that has these `points` and is not a `Polygon`, whatever its size. */
export function polygonLookAlike(shape: object, points: unknown): LookAlike | undefined {
  return isArrayLike(points) && isCopyOfPolygon(shape) ? lostPolygon(shape) : undefined;
}

/** For an object with no `width` or `radius`. `points` is its field of that name. */
export function pointLookAlike(shape: object, points: unknown): LookAlike | undefined {
  const { type, w, r } = shape as Fields;
  if (type === undefined && w === undefined && r === undefined && points === undefined) return undefined;
  return engineLookAlike(shape) ?? (isArrayLike(points) ? lostPolygon(shape) : shortNames(shape));
}

/** For columns with no `width`, `height` or `radius`, which would be points. */
export function checkPointColumns(columns: object): void {
  const { w, h, r, g, points } = columns as Fields;
  const reject = (found: string, advice: string): never => {
    throw new TypeError(
      `Expected the columns to be x and y alone, or to name a size, but they have ${found}. ${advice}`,
    );
  };
  if (isArrayLike(w) && isArrayLike(h)) reject("w and h", "Pass { x, y, width: w, height: h }.");
  if (isArrayLike(r) && g === undefined) reject("r", "Pass { x, y, radius: r }. If r is no size, pass { x, y } alone.");
  // A column of numbers is a score.
  if (isArrayLike(points) && typeof points[0] === "object") {
    reject("points", "Add each row with insertShape(new Polygon(points, { x, y })).");
  }
}

function shortNames({ w, h, r, g }: Fields): LookAlike | undefined {
  const isSize = (value: unknown): boolean => typeof value === "number" || typeof value === "string";
  if (isSize(w) && isSize(h)) {
    const is = `an object with w ${w} and h ${h} in place of width and height`;
    return mendedBy(is, "({ x, y, w, h }) => ({ x, y, width: w, height: h })");
  }
  // Beside g, it is the red of a colour.
  if (!isSize(r) || g !== undefined) return undefined;
  // Nothing tells a radius from a row: the c of { x, y, r, c } may be a column or a colour.
  return {
    is: `an object with r ${r} and no radius`,
    advice:
      "If it is a point, and r is a row or a hexagon's coordinate, pass { x, y } or use shapeOf: ({ x, y }) => ({ x, y }). " +
      "If it is a circle, pass { x, y, radius: r } or use shapeOf: ({ x, y, r }) => ({ x, y, radius: r })",
  };
}

/** A circle or rectangle may have `points` to draw, as an asteroid has, so it takes more to tell a polygon's copy. */
function isCopyOfPolygon(shape: Fields): boolean {
  if (shape.format === "gamestruct/polygon") return true;
  if (typeof shape.rotation !== "number") return false;
  // On a rectangle, a radius of 0 may be that of its corners.
  if (shape.radius === 0 && shape.width === undefined) return true;
  let matched = 0;
  for (const key in shape) {
    matched = key === POLYGON_KEYS[matched] ? matched + 1 : 0;
    if (matched === POLYGON_KEYS.length) return true;
  }
  return false;
}

function lostPolygon({ format }: Fields): LookAlike {
  return format === "gamestruct/polygon"
    ? { is: "the JSON of a Polygon", advice: "Make it one again with Polygon.fromJSON(json)." }
    : {
        is: "another object with an array of points",
        advice:
          "Make it one with new Polygon(points, { x, y, rotation, radius }). If it is a point, use shapeOf: ({ x, y }) => ({ x, y })",
      };
}
