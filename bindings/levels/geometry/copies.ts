import { type Point, Polygon, type Shape } from "../../index";

/** Each kind is written out, since V8 is very slow to add a field to an object that was made by spreading. */
function movedCopy(shape: Exclude<Shape, Polygon>, by: Point): Shape {
  const x = shape.x + by.x;
  const y = shape.y + by.y;
  if ("width" in shape) return { x, y, width: shape.width, height: shape.height };
  return "radius" in shape ? { x, y, radius: shape.radius } : { x, y };
}

/** A function that makes copies of a shape, each moved by a step. */
export function copierOf(shape: Shape): (by: Point) => Shape {
  if (!(shape instanceof Polygon)) return (by) => movedCopy(shape, by);
  // A polygon's outline never changes, so copies share it. The constructor would check and measure it again for each.
  const fixed = Reflect.ownKeys(shape)
    .filter((key) => key === "points" || key === "radius" || typeof key === "symbol")
    .map((key) => ({ key, field: Object.getOwnPropertyDescriptor(shape, key) as PropertyDescriptor }));
  return (by) => {
    const copy: Polygon = Object.create(Polygon.prototype);
    copy.x = shape.x + by.x;
    copy.y = shape.y + by.y;
    copy.rotation = shape.rotation;
    for (const { key, field } of fixed) Object.defineProperty(copy, key, field);
    return copy;
  };
}
