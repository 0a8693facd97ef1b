// Convex shapes by the textbook: separating axes, and distances from points to segments. It shares no code or method
// with the library.
import { Polygon } from "../../bindings";
import { pick } from "./quadtree-scenes";
import { box, polygon } from "./shapes";

/** A shape as corners with a radius, moved by dx, dy and measured in units of `unit`. */
export function convexOf(shape, dx = 0, dy = 0, unit = 1) {
  const { x, y, width, height, points, rotation, radius = 0 } = shape;
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  let offsets = [[0, 0]];
  if (points) offsets = points.map((p) => [p.x * cos - p.y * sin, p.x * sin + p.y * cos]);
  else if (width !== undefined)
    offsets = [
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ];
  return {
    corners: offsets.map(([u, v]) => ({ x: (x + dx + u) / unit, y: (y + dy + v) / unit })),
    radius: radius / unit,
  };
}

const edgesOf = ({ corners }) => corners.map((from, i) => [from, corners[(i + 1) % corners.length]]);

function toSegment(point, [from, to]) {
  const [x, y, edgeX, edgeY] = [point.x - from.x, point.y - from.y, to.x - from.x, to.y - from.y];
  const along = Math.min(Math.max((x * edgeX + y * edgeY) / (edgeX * edgeX + edgeY * edgeY) || 0, 0), 1);
  return Math.hypot(x - along * edgeX, y - along * edgeY);
}

/** The gap between the cores' shadows on an axis. */
function gapOn(x, y, a, b) {
  let [minA, maxA, minB, maxB] = [Infinity, -Infinity, Infinity, -Infinity];
  for (const p of a.corners) [minA, maxA] = [Math.min(minA, p.x * x + p.y * y), Math.max(maxA, p.x * x + p.y * y)];
  for (const p of b.corners) [minB, maxB] = [Math.min(minB, p.x * x + p.y * y), Math.max(maxB, p.x * x + p.y * y)];
  return Math.max(minA - maxB, minB - maxA) / Math.hypot(x, y);
}

/** The distance between two convex shapes; below 0, how deep they are in each other. */
export function distanceOf(a, b) {
  const [edgesA, edgesB] = [edgesOf(a), edgesOf(b)];
  let gap = Math.max(gapOn(1, 0, a, b), gapOn(0, 1, a, b));
  for (const [from, to] of [...edgesA, ...edgesB]) {
    if (from.x !== to.x || from.y !== to.y) gap = Math.max(gap, gapOn(to.y - from.y, from.x - to.x, a, b));
  }
  if (gap > 0) {
    gap = Infinity;
    for (const point of a.corners) for (const edge of edgesB) gap = Math.min(gap, toSegment(point, edge));
    for (const point of b.corners) for (const edge of edgesA) gap = Math.min(gap, toSegment(point, edge));
  }
  return gap - a.radius - b.radius;
}

/** The least of a convex function from 0 to 1. */
export function leastOf(at) {
  let [low, high] = [0, 1];
  for (let i = 0; i < 56; i++) {
    const third = (high - low) / 3;
    if (at(low + third) <= at(high - third)) high -= third;
    else low += third;
  }
  return at(high);
}

/** Any kind of shape, polygons most often, about `unit` across. */
export function anyConvex(random, x, y, unit = 1) {
  const size = () => (0.2 + 2 * random()) * unit;
  const rotation = pick(random, [0, Math.PI / 2, 40 * (random() - 0.5), random()]);
  const options = { x, y, rotation, radius: pick(random, [0, 0, size() / 3]) };
  const kind = random();
  if (kind < 0.12) return box(x, y, size(), size());
  if (kind < 0.24) return { x, y, radius: size() / 2 };
  if (kind < 0.3) return { x, y };
  if (kind < 0.45) return polygon([-size(), 0, size(), pick(random, [0, size()])], options);
  if (kind < 0.6) return Polygon.box(size(), size(), options);
  const [across, down, count] = [size(), size(), pick(random, [3, 3, 4, 5, 7, 12])];
  const angles = Array.from({ length: count }, (_, i) => (2 * Math.PI * (i + 0.8 * random())) / count);
  if (random() < 0.5) angles.reverse();
  return polygon(
    angles.flatMap((angle) => [across * (0.3 + Math.cos(angle)), down * Math.sin(angle)]),
    options,
  );
}
