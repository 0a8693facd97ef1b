// Random levels for a navigation mesh. Each is drawn in a plain room, and may then be turned and moved as a whole.
import { Polygon } from "../../bindings";
import { NavMesh } from "../../bindings/navmesh";
import { coreOf } from "./navmesh-oracle";
import { box, polygon } from "./shapes";

export const SIDE = 24;
export const ROOM = box(0, 0, SIDE, SIDE);

/** The door that a crowd uses, which also shows the mesh's caches. */
export const groundOf = (mesh) => mesh[Symbol.for("gamestruct.crowdGround")]();

function onWholeNumbers(random) {
  const below = (limit) => Math.floor(random() * limit);
  const [x, y, kind] = [below(SIDE + 2) - 2, below(SIDE + 2) - 2, below(10)];
  if (kind < 4) return box(x, y, below(5), below(4));
  if (kind < 7) return polygon([0, 0, 1 + below(5), below(9) - 4], { x, y });
  return polygon([0, 0, 1 + below(4), 0, below(7) - 2, (1 + below(4)) * (kind < 9 ? 1 : -1)], { x, y });
}

const anywhere = (random) => ({ x: random() * SIDE, y: random() * SIDE, rotation: random() * 7 });

function thin(random) {
  const [length, width] = [2 + random() * 8, 10 ** (-1 - random() * 11)];
  const pose = anywhere(random);
  return random() < 0.5 ? Polygon.box(length, width, pose) : polygon([0, 0, length, 0, 0, width], pose);
}

function round(random) {
  const { x, y, rotation } = anywhere(random);
  const radius = random() * 2;
  if (random() < 0.5) return { x, y, radius };
  return Polygon.box(random() * 5, Math.floor(random() * 2), { x, y, rotation, radius: radius / 2 });
}

/** The gaps and overlaps are about as wide as the mesh's tolerance, where rounding decides most. */
function allButTouching(random) {
  const shape = onWholeNumbers(random);
  const hair = () => (random() - 0.5) * 10 ** (-8.5 - 2 * random());
  return Object.assign(shape, { x: shape.x + hair(), y: shape.y + hair() }, shape.points && { rotation: hair() });
}

export const SHAPES = {
  "on whole numbers": onWholeNumbers,
  "of a tile map": (random) => box(2 * Math.floor(random() * 12), 2 * Math.floor(random() * 12), 2, 2),
  "at any angle": (random) => Polygon.box(random() * 6, random() * 2, anywhere(random)),
  thin,
  round,
  "that all but touch": allButTouching,
};

export const POSES = {
  "as drawn": () => ({ x: 0, y: 0, rotation: 0 }),
  turned: (random) => ({ x: random(), y: random(), rotation: random() * 7 }),
  "barely turned": (random) => ({ x: 0, y: 0, rotation: 10 ** (-2 - random() * 13) }),
  "turned and far away": (random) => ({ x: 1e6 * random(), y: -1e6, rotation: random() * 7 }),
};

/** The room in one piece, or in so many that the mesh has several tiles. */
function floorsOf(random) {
  const size = [SIDE, 3, 2, 1][Math.floor(random() * 4)];
  const count = SIDE / size;
  return Array.from({ length: count ** 2 }, (_, i) =>
    box((i % count) * size, Math.floor(i / count) * size, size, size),
  );
}

/** `there` takes a point from the room to the mesh, and `back` the other way. */
export function posedMesh(random, obstacles, { x, y, rotation }) {
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const there = (p) => ({ x: x + (cos * p.x - sin * p.y), y: y + (sin * p.x + cos * p.y) });
  const back = (p) => ({ x: cos * (p.x - x) + sin * (p.y - y), y: cos * (p.y - y) - sin * (p.x - x) });
  const place = (shape) => {
    if (rotation === 0) return shape;
    const { corners, radius } = coreOf(shape);
    if (corners.every((p) => p.x === corners[0].x && p.y === corners[0].y)) return { ...there(corners[0]), radius };
    const points = shape.points ?? corners.map((p) => ({ x: p.x - shape.x, y: p.y - shape.y }));
    return new Polygon(points, { ...there(shape), rotation: rotation + (shape.rotation ?? 0), radius });
  };
  return { mesh: new NavMesh(floorsOf(random).map(place), obstacles.map(place)), there, back };
}

/** Half are on halves, so that they line up with corners. Undefined if it finds none. */
export function openPoint(random, isOpen) {
  for (let tries = 0; tries < 200; tries++) {
    const snap = random() < 0.5 ? (value) => Math.round(2 * value) / 2 : (value) => value;
    const point = { x: snap(random() * SIDE), y: snap(random() * SIDE) };
    if (isOpen(point)) return point;
  }
  return undefined;
}
