// Bodies let loose in a closed level of tiles, slopes, wedges and a lift, with every frame checked against the oracle.
import { deepStrictEqual as same } from "node:assert";
import { seededRandom } from "../../bench/support/random";
import { Polygon } from "../../bindings";
import { BACKENDS } from "./backends";
import { convexOf, distanceOf } from "./polygon-oracle";
import { pick } from "./quadtree-scenes";
import { box, polygon, scenery } from "./shapes";

// "/" and "\" are slopes of 1; "<" and ">" the sides of a wedge; "V" hangs down; "_" is a line; "L" is the lift's shaft.
const LEVEL = String.raw`
####################
#......V.....##....#
#..................#
#.o...___......###.#
#..................#
#......./##\.......#
#...#../####\......#
#.....########..L..#
#..................#
#.>.<..../\....><..#
####################`
  .trim()
  .split("\n");

const OUTLINES = {
  "/": [0, 1, 1, 0, 1, 1],
  "\\": [0, 0, 1, 1, 0, 1],
  ">": [0, -1, 1, 1, 0, 1],
  "<": [0, 1, 1, -1, 1, 1],
  V: [0, 0, 1, 0, 0.3, 1],
  _: [0, 1, 1, 1],
};
export const BODIES = {
  box: (size) => box(0, 0, 0.45 * size, 0.7 * size),
  "tile-wide box": (size) => box(0, 0, size, size),
  circle: (size) => ({ x: 0, y: 0, radius: 0.35 * size }),
  capsule: (size) => polygon([0, -0.2 * size, 0, 0.2 * size], { radius: 0.25 * size }),
  "turned box": (size) => Polygon.box(0.7 * size, 0.3 * size, { rotation: 0.4 }),
};
export const BODY_KINDS = Object.keys(BODIES);
/** A tile's size, and where the level lies. */
export const SCALES = [
  [16, 0],
  [0.1, 0.3],
  [0.32, -3.2],
  [1 / 3, -1.7],
  [10.7, 123456.789],
];
/** In tiles: over the lift, the hill, the wedge and the post. */
const STARTS = [
  [15.7, 4.6],
  [10.5, 3],
  [3, 7],
  [2.3, 1.5],
];
/** In tiles. */
const SLACK = 1e-8;
const up = { x: 0, y: -1 };

function makeLevel(size, offset) {
  return LEVEL.flatMap((row, j) =>
    [...row].flatMap((cell, i) => {
      const [x, y] = [offset + i * size, offset + j * size];
      if (cell === "#") return box(x, y, size, size);
      if (cell === "o") return { x, y, radius: size / 2 };
      return cell in OUTLINES
        ? polygon(
            OUTLINES[cell].map((value) => value * size),
            { x, y },
          )
        : [];
    }),
  );
}

/** Throws at the first frame that goes wrong. Returns how often each situation came up. */
export function runMoves(seed, kind, size, offset, frames) {
  const random = seededRandom(seed);
  const lift = box(offset + 15.5 * size, offset + 7 * size, 1.5 * size, 0.25 * size);
  const walls = makeLevel(size, offset);
  const trees = BACKENDS.map((backend) => scenery(backend, [...walls, lift]));
  const solids = walls.map((wall) => ({ wall, convex: convexOf(wall, -offset, -offset, size) }));
  const body = BODIES[kind](size);
  const convexAt = (x, y) => convexOf({ ...body, x, y }, -offset, -offset, size);
  const liftDistance = (x, y) => distanceOf(convexAt(x, y), convexOf(lift, -offset, -offset, size));
  const wallDistance = (x, y) => {
    const [convex, near] = [
      convexAt(x, y),
      ({ wall }) => Math.max(Math.abs(wall.x - x), Math.abs(wall.y - y)) < 2.1 * size,
    ];
    return Math.min(...solids.filter(near).map((solid) => distanceOf(convex, solid.convex)));
  };
  const distanceAt = (x, y) => Math.min(wallDistance(x, y), liftDistance(x, y));
  const counts = { floors: 0, pushes: 0, rests: 0, slopes: 0 };
  let [vx, vy, options, fall, restingFor, stillFor] = [0, 0, {}, 0, 0, 0];

  for (let frame = 0; frame < frames; frame++) {
    if (frame % 250 === 0) [body.x, body.y] = STARTS[(frame / 250) % STARTS.length].map((at) => offset + at * size);
    if (frame % 50 === 0) {
      const speed = () =>
        pick(random, [0, 0.125, -0.125, 0.3 * (random() - 0.5), random() - 0.5, 20 * (random() - 0.5)]);
      [vx, vy] = [speed() * size, speed() * size];
      options = pick(random, [{}, { up }, { up, snap: 0.3 * size }, { up, maxSlope: 0.5 }, { up, maxSlope: 3 }]);
      [fall, restingFor, stillFor] = [options.up ? 0.02 * size : 0, 0, 0];
    }
    lift.y = offset + (7.2 + 1.3 * Math.sin(frame / 25)) * size;
    for (const tree of trees) tree.update(lift);
    vy += fall;
    const { x, y } = body;
    const [moved, twin] = trees.map((tree) => tree.move(body, vx, vy, options));
    const check = (isRight, fault) => {
      if (!isRight) throw new Error(`${fault} in frame ${frame}: ${JSON.stringify({ body, vx, vy, options, moved })}`);
    };
    same(moved, twin);

    const wasPushed = liftDistance(x, y) < -SLACK / 100;
    const isNearLift = moved.hits.some(({ item }) => item === lift) || wasPushed;
    check(wallDistance(moved.x, moved.y) > -SLACK, "Ended in a wall");
    check(wasPushed || liftDistance(moved.x, moved.y) > -SLACK, "Ended in the lift");
    check(
      Math.min(moved.x, moved.y) > offset + 0.99 * size && moved.x < offset + 19 * size && moved.y < offset + 10 * size,
      "Left the level",
    );
    // Up to its first hit the body goes straight, and no body is thinner than these steps.
    const isSnapped = moved.hits[0]?.t === 1;
    const first = wasPushed || isSnapped ? body : (moved.hits[0] ?? moved);
    const steps = Math.ceil(Math.hypot(first.x - x, first.y - y) / (0.25 * size));
    for (let i = 1; i < steps; i++) {
      check(wallDistance(x + ((first.x - x) * i) / steps, y + ((first.y - y) * i) / steps) > -SLACK, "Tunnelled");
    }

    // A real surface has something just behind it, and a seam has not: there the body can go on along another.
    const step = 1e-4 * size;
    for (const hit of isNearLift ? [] : moved.hits) {
      const isBacked = (x, y) => distanceAt(x - step * hit.normalX, y - step * hit.normalY) < -SLACK;
      // Met corner to corner, the surface only begins here, and the body slides onto it.
      const along = step * Math.sign(hit.normalX * vy - hit.normalY * vx);
      const [onX, onY] = [hit.x - along * hit.normalY, hit.y + along * hit.normalX];
      check(isBacked(hit.x, hit.y) || (distanceAt(onX, onY) > -SLACK && isBacked(onX, onY)), "Hit nothing");
    }
    const isStill = moved.x === x && moved.y === y;
    const isStuck = isStill && vx !== 0 && !isNearLift;
    if (isStuck && (options.up || vy === 0)) check(distanceAt(x + Math.sign(vx) * step, y) < -SLACK, "Snagged");
    if (moved.y === y && vy !== 0 && !isNearLift && vx === 0)
      check(distanceAt(x, y + Math.sign(vy) * step) < -SLACK, "Hung");
    if (moved.floor) check(distanceAt(moved.x, moved.y + step) < -SLACK, "Stood on nothing");

    // Gravity alone must leave a body on a floor where it is, to the bit; and under a steady push, what has stopped stays so.
    if (restingFor > 0 && vy > 0 && !isNearLift) check(isStill, "Crept");
    if (stillFor > 0 && !options.up && !isNearLift) check(isStill, "Jittered");
    if (!options.up && !isNearLift)
      check((moved.x - x) * vx + (moved.y - y) * vy >= -SLACK * size * size, "Went backward");
    restingFor = vx === 0 && moved.floor && moved.floor.item !== lift ? restingFor + 1 : 0;
    stillFor = isStill && !isNearLift ? stillFor + 1 : 0;

    counts.floors += +!!moved.floor;
    counts.slopes += +!!moved.floor?.normalX;
    counts.pushes += +wasPushed;
    counts.rests += +isStill;
    Object.assign(body, { x: moved.x, y: moved.y });
    if (moved.floor && vy > 0) vy = 0;
  }
  return counts;
}
