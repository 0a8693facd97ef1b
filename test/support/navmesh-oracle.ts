// Shortest paths by a visibility graph, and clearances by brute force. It shares no code with the mesh.

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const cross = (a, b, p) => (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
const edgesOf = (points) => points.map((a, i) => [a, points[(i + 1) % points.length]]);

/** A shape as convex corners, and the radius round them. */
export function coreOf(shape) {
  const { x, y, width, height, radius = 0 } = shape;
  if (shape.corners) return { corners: shape.corners(), radius };
  if (width === undefined) return { corners: [{ x, y }], radius };
  const corners = [0, 1, 2, 3].map((i) => ({ x: x + (i === 1 || i === 2 ? width : 0), y: y + (i > 1 ? height : 0) }));
  return { corners, radius: 0 };
}

function hullOf(points) {
  const sorted = points.toSorted((a, b) => a.x - b.x || a.y - b.y);
  const half = (list) => {
    const kept = [];
    for (const point of list) {
      while (kept.length > 1 && cross(kept.at(-2), kept.at(-1), point) <= 0) kept.pop();
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  return [...half(sorted), ...half(sorted.toReversed())];
}

function grown(corners, reach, sides) {
  const turns = Array.from({ length: sides }, (_, i) => (2 * Math.PI * (i + 0.5)) / sides);
  return hullOf(
    corners.flatMap(({ x, y }) =>
      turns.map((turn) => ({ x: x + reach * Math.cos(turn), y: y + reach * Math.sin(turn) })),
    ),
  );
}

/** Whether the leg enters the convex polygon. */
function enters({ edges, minX, minY, maxX, maxY }, a, b) {
  if (Math.max(a.x, b.x) < minX || Math.min(a.x, b.x) > maxX) return false;
  if (Math.max(a.y, b.y) < minY || Math.min(a.y, b.y) > maxY) return false;
  let [from, to] = [0, 1];
  for (const [p, q] of edges) {
    const [inA, inB] = [cross(p, q, a), cross(p, q, b)];
    if (inA <= 0 && inB <= 0) return false;
    if (inA <= 0) from = Math.max(from, inA / (inA - inB));
    if (inB <= 0) to = Math.min(to, inA / (inA - inB));
  }
  return from < to;
}

/** Shapes are grown by this, so that those which touch overlap. */
const HAIR = 1e-7;

/**
 * For a room, a rectangle. Arcs have 32 sides. With `scale` at 1 they lie inside the true arcs, so no legal path is
 * shorter; at 1.025 they lie outside all that the mesh may use, so no path of the mesh may be longer.
 */
export function visibilityGraph(room, obstacles, radius = 0, scale = 1) {
  const cores = obstacles.map(coreOf).filter((core) => core.radius + radius > 0 || core.corners.length > 1);
  const outline = (core, hairs) =>
    grown(core.corners, (core.radius + radius) * scale + hairs * HAIR, core.radius + radius > 0 ? 32 : 4);
  const blocks = cores.map((core) => {
    const points = outline(core, 1);
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [minX, minY, maxX, maxY] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    return { edges: edgesOf(points), minX, minY, maxX, maxY };
  });
  const isClear = (a, b) => !blocks.some((block) => enters(block, a, b));
  const isOpen = (point) => depthIn(room, point) > radius + HAIR / 2 && isClear(point, point);
  const corners = cores.flatMap((core) => outline(core, 2)).filter(isOpen);
  const sights = new Map();
  const sees = (i, j) => {
    const key = Math.min(i, j) * corners.length + Math.max(i, j);
    if (!sights.has(key)) sights.set(key, isClear(corners[i], corners[j]));
    return sights.get(key);
  };

  function length(start, goal) {
    if (isClear(start, goal)) return distance(start, goal);
    const costs = corners.map((corner) => (isClear(start, corner) ? distance(start, corner) : Infinity));
    const rest = corners.map((corner) => distance(corner, goal));
    const waiting = new Set(corners.keys());
    while (waiting.size > 0) {
      const at = [...waiting].reduce((a, b) => (costs[b] + rest[b] < costs[a] + rest[a] ? b : a));
      if (costs[at] === Infinity) break;
      if (isClear(corners[at], goal)) return costs[at] + rest[at];
      waiting.delete(at);
      for (const next of waiting) {
        const cost = costs[at] + distance(corners[at], corners[next]);
        if (cost < costs[next] && sees(at, next)) costs[next] = cost;
      }
    }
    return Infinity;
  }
  return { isOpen, isClear, length };
}

function depthIn({ x, y, width, height }, point) {
  return Math.min(point.x - x, point.y - y, x + width - point.x, y + height - point.y);
}

function toSegment(p, a, b) {
  const share = ((p.x - a.x) * (b.x - a.x) + (p.y - a.y) * (b.y - a.y)) / distance(a, b) ** 2 || 0;
  const along = Math.max(0, Math.min(1, share));
  return distance(p, { x: a.x + along * (b.x - a.x), y: a.y + along * (b.y - a.y) });
}

/** The least distance from the path to the obstacles and the room's sides. It is 0 or less where it enters one. */
export function clearanceOf(path, room, obstacles) {
  let least = Math.min(...path.map((point) => depthIn(room, point)));
  for (const { corners, radius } of obstacles.map(coreOf)) {
    const edges = edgesOf(corners);
    for (const [i, b] of path.entries()) {
      const a = path[i - 1] ?? b;
      const sides = edges.map(([p, q]) => Math.sign(cross(p, q, b)));
      if (corners.length > 2 && sides.every((side) => side !== 0 && side === sides[0])) return 0;
      for (const [p, q] of edges) {
        const ends = Math.min(toSegment(p, a, b), toSegment(q, a, b), toSegment(a, p, q), toSegment(b, p, q));
        const isAcross = (one, other) => one * other < 0 && Math.min(Math.abs(one), Math.abs(other)) > 1e-9;
        const crosses = isAcross(cross(a, b, p), cross(a, b, q)) && isAcross(cross(p, q, a), cross(p, q, b));
        least = Math.min(least, (crosses ? 0 : ends) - radius);
      }
    }
  }
  return least;
}
