// How far one ray gets among shapes, with no use of the package's geometry. All is relative to the eye.

/** A shape as the corners of its core, and a radius. */
export function coreOf(shape, eye) {
  const { width, height, radius = 0, rotation = 0 } = shape;
  const box =
    width === undefined
      ? [[0, 0]]
      : [
          [0, 0],
          [width, 0],
          [width, height],
          [0, height],
        ];
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const corners = (shape.points?.map(({ x, y }) => [x, y]) ?? box).map(([x, y]) => ({
    x: shape.x - eye.x + x * cos - y * sin,
    y: shape.y - eye.y + x * sin + y * cos,
  }));
  return { corners, radius };
}

const edgesOf = (corners) => corners.map((from, i) => [from, corners[(i + 1) % corners.length]]);

function toSegment(from, to, dx, dy) {
  const [ex, ey] = [to.x - from.x, to.y - from.y];
  const across = dx * ey - dy * ex;
  const [distance, share] = [(from.x * ey - from.y * ex) / across, (from.x * dy - from.y * dx) / across];
  return share >= 0 && share <= 1 && distance >= 0 ? distance : Infinity;
}

function toCircle({ x, y }, radius, dx, dy) {
  const distance = x * dx + y * dy - Math.sqrt(radius ** 2 - (x * dy - y * dx) ** 2);
  return distance >= 0 ? distance : Infinity;
}

/** How far the eye is outside the shape; below 0 inside it. */
export function clearanceOf({ corners, radius }) {
  const edges = edgesOf(corners);
  const toEdge = ([from, to]) => {
    const [ex, ey] = [to.x - from.x, to.y - from.y];
    const share = Math.min(Math.max(-(from.x * ex + from.y * ey) / (ex * ex + ey * ey) || 0, 0), 1);
    return Math.hypot(from.x + share * ex, from.y + share * ey);
  };
  const sides = edges.map(([from, to]) => Math.sign(from.x * to.y - from.y * to.x));
  const isInCore = corners.length > 2 && sides.every((side) => side === sides[0] && side !== 0);
  return (isInCore ? -1 : 1) * Math.min(...edges.map(toEdge)) - radius;
}

/** `growth` is a factor on the shape's radius. An eye within `slack` of the outline is on it. */
export function castAt(core, angle, slack, growth = 1) {
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  const { corners } = core;
  core.clearance ??= clearanceOf(core);
  if (core.clearance < -slack) return Infinity;
  if (core.clearance <= slack) {
    const step = Math.max(1e4 * slack, 1e-5);
    const ahead = corners.map(({ x, y }) => ({ x: x - step * dx, y: y - step * dy }));
    return clearanceOf({ ...core, corners: ahead }) < core.clearance - slack / 4 ? 0 : Infinity;
  }
  const radius = core.radius * growth;
  if (core.clearance <= radius - core.radius) return 0;
  let least = Infinity;
  for (const [from, to] of edgesOf(corners)) {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    for (const out of radius > 0 ? [radius / length, -radius / length] : [0]) {
      const shifted = ({ x, y }) => ({ x: x + out * (to.y - from.y), y: y - out * (to.x - from.x) });
      least = Math.min(least, toSegment(shifted(from), shifted(to), dx, dy));
    }
    if (radius > 0) least = Math.min(least, toCircle(from, radius, dx, dy));
  }
  return least;
}

/** How far a ray gets within an outline round the eye. */
export function reachIn(outline, eye, angle) {
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  let most = 0;
  for (const [from, to] of edgesOf(outline.map(({ x, y }) => ({ x: x - eye.x, y: y - eye.y })))) {
    const distance = toSegment(from, to, dx, dy);
    if (distance < Infinity) most = Math.max(most, distance);
  }
  return most;
}
