import { type Point, Polygon, type Shape } from "../../index";

/** Any shape, as a convex outline and how far it reaches beyond that. One corner makes a point, and two a line. */
export interface Convex {
  corners: Point[];
  radius: number;
}

export function convexOf(shape: Shape): Convex {
  if (shape instanceof Polygon) return { corners: shape.corners(), radius: shape.radius };
  const { x, y } = shape;
  if (!("width" in shape)) return { corners: [{ x, y }], radius: "radius" in shape ? shape.radius : 0 };
  const far = { x: x + shape.width, y: y + shape.height };
  const isLine = shape.width === 0 || shape.height === 0;
  return { corners: isLine ? [{ x, y }, far] : [{ x, y }, { x: far.x, y }, far, { x, y: far.y }], radius: 0 };
}

/** Andrew's monotone chain: the side of the hull from the first of the sorted points up to the last. */
function chainOf(points: Point[]): Point[] {
  const chain: Point[] = [];
  for (const c of points) {
    while (chain.length > 1) {
      const a = chain[chain.length - 2];
      const b = chain[chain.length - 1];
      if ((b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x)) break;
      chain.pop();
    }
    chain.push(c);
  }
  return chain.slice(0, -1);
}

/** The Minkowski sum of a figure and a convex outline. */
export function grown({ corners, radius }: Convex, outline: Point[]): Convex {
  const points: Point[] = [];
  for (const a of corners) for (const b of outline) points.push({ x: a.x + b.x, y: a.y + b.y });
  points.sort((a, b) => a.x - b.x || a.y - b.y);
  return { corners: [...chainOf(points), ...chainOf(points.reverse())], radius };
}

/** The least and greatest x of a figure at a height. Where it does not reach, left is Infinity and right -Infinity. */
export function spanAt({ corners, radius }: Convex, y: number): [left: number, right: number] {
  let left = Infinity;
  let right = -Infinity;
  const include = (x: number, reach: number) => {
    left = Math.min(left, x - reach);
    right = Math.max(right, x + reach);
  };
  for (const [index, a] of corners.entries()) {
    const gap = Math.abs(a.y - y);
    if (gap <= radius) include(a.x, Math.sqrt(radius * radius - gap * gap));
    const b = corners[(index + 1) % corners.length];
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    if (dy === 0) continue;
    // The edge, moved by the radius to either side.
    const scale = radius / Math.sqrt(dx * dx + dy * dy);
    for (const side of [scale, -scale]) {
      const height = y - dx * side;
      if (a.y < height !== b.y < height) include(a.x - dy * side + (dx * (height - a.y)) / dy, 0);
    }
  }
  return [left, right];
}
