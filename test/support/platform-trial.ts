// Bodies let loose among lifts, shelves, presses and pistons, with every frame checked against the oracle.
import { deepStrictEqual as same } from "node:assert";
import { seededRandom } from "../../bench/support/random";
import { BACKENDS } from "./backends";
import { BODIES } from "./move-trial";
import { convexOf, distanceOf } from "./polygon-oracle";
import { pick } from "./quadtree-scenes";
import { box, polygon, scenery } from "./shapes";

/** In tiles, as are all lengths here until they are scaled. */
const SLACK = 1e-8;
const WALLS = [
  [-1, -1, 32, 1],
  [-1, 10, 32, 1],
  [-1, 0, 1, 10],
  [30, 0, 1, 10],
  [4, 9.8, 1, 0.2],
  [11, 9.9, 1, 0.1],
];
/** Each goes to and fro along one axis. */
const MACHINES = [
  { name: "lift", at: [1, 10, 2, 0.25], axis: "y", from: 0.2, to: 10.2 },
  { name: "shelf", at: [7, 10, 2, 0.1], axis: "y", from: 0.2, to: 10.2 },
  { name: "press", at: [14, 2, 3, 0.3], axis: "y", from: -0.5, to: 9.7 },
  { name: "piston", at: [22, 0, 0.2, 10], axis: "x", from: 19, to: 29.8 },
];
const up = { x: 0, y: -1 };

/** Throws at the first frame that goes wrong. Returns how often each situation came up. */
export function runPlatforms(seed, kind, size, offset, frames) {
  const random = seededRandom(seed);
  const place = ([x, y, width, height]) => box(offset + x * size, offset + y * size, width * size, height * size);
  const convex = (shape) => convexOf(shape, -offset, -offset, size);
  const gap = (a, b) => distanceOf(convex(a), convex(b));
  const walls = WALLS.map(place);
  const counts = { rides: 0, passed: 0, crushed: 0, shoved: 0 };

  for (let round = 0; round < frames / 100; round++) {
    const { name, at, axis, from, to } = MACHINES[round % MACHINES.length];
    const { x, y, width, height } = place(at);
    const machine = random() < 0.5 ? place(at) : polygon([0, 0, width, 0, width, height, 0, height], { x, y });
    const body = BODIES[kind](size);
    Object.assign(body, { x: x + (axis === "x" ? 3 * size : width * random()), y: offset + 8 * size });
    const isHeld = random() < 0.5;
    const trees = BACKENDS.map((backend) => scenery(backend, walls));
    for (const tree of trees) for (const item of isHeld ? [machine, body] : [machine]) tree.insert(item);
    const options = {
      up,
      oneWay: (item) => item === machine && name === "shelf",
      ...pick(random, [{}, { snap: 0.3 * size }, { stepHeight: 0.25 * size, nudge: 0.1 * size }]),
    };
    let [speed, run, fall] = [0, 0, 0];
    let wasCrushed = false;

    for (let frame = 0; frame < 100; frame++) {
      if (frame % 10 === 0) {
        speed = pick(random, [0, 0.05, 0.3, 1.5, 6]) * (random() - 0.5) * 2 * size;
        run = pick(random, [0, 0, 0, 0.1 * (random() - 0.5)]) * size;
      }
      const old = { ...machine };
      machine[axis] = Math.min(Math.max(machine[axis] + speed, offset + from * size), offset + to * size);
      for (const tree of trees) random() < 0.5 ? tree.update(machine) : tree.updateAll();
      const check = (isRight, fault) => {
        if (!isRight)
          throw new Error(
            `${fault} in frame ${frame}: ${JSON.stringify({ name, body, old, machine, run, fall, options })}`,
          );
      };

      // With no motion of its own, all that happens to the body is the machine's doing.
      const pushed = trees[0].move(body, 0, 0, options);
      const at = ({ x, y }) => ({ ...body, x, y });
      const swept = box(
        Math.min(old.x, machine.x),
        Math.min(old.y, machine.y),
        width + Math.abs(machine.x - old.x),
        height + Math.abs(machine.y - old.y),
      );
      const wasIn = gap(body, old) < -SLACK;
      const isMet = gap(body, swept) < -SLACK;
      const isCrushed =
        name !== "shelf" && pushed.hits.some(({ item }) => item === machine) && gap(at(pushed), swept) < -SLACK;
      const way = Math.sign(machine[axis] - old[axis]);
      const shift = (pushed[axis] - body[axis]) / size;
      const isWalled = (way) =>
        walls.some((wall) => gap({ ...at(pushed), [axis]: pushed[axis] + way * 1e-4 * size }, wall) < -SLACK / 100);
      if (gap(body, swept) > SLACK) check(pushed.dx === 0 && pushed.dy === 0, "Pushed by nothing");
      if (isMet && !wasIn && name !== "shelf") {
        check(shift * way > -SLACK, "Pushed backward");
        check(gap(at(pushed), swept) > -SLACK || (isCrushed && isWalled(way)), "Not pushed out of the way");
        counts.passed += +(gap(body, machine) > 0);
        counts.shoved += +(axis === "x");
      }
      if (way !== 0 && wasIn && wasCrushed && gap(body, machine) < -SLACK && (isWalled(1) || isWalled(-1))) {
        check(Math.abs(pushed.dx) + Math.abs(pushed.dy) < SLACK * size && isCrushed, "Squeezed out");
      }
      if (name === "shelf")
        check(Math.abs(pushed.dx) < SLACK * size && (way < 0 || pushed.dy === 0), "Moved by a shelf");
      const isOnTop = !wasIn && gap({ ...body, y: body.y + 1e-4 * size }, old) < -SLACK && way < 0 && axis === "y";
      // A body that is not square to the lift may be touching its end, and slide off.
      if (
        isOnTop &&
        (body.width || (body.x > old.x + size / 2 && body.x < old.x + width - size / 2)) &&
        !isWalled(-1)
      ) {
        check(pushed.floor?.item === machine && pushed.dx === 0, "Shed");
        counts.rides++;
      }
      counts.crushed += +isCrushed;
      wasCrushed = isCrushed;

      fall = frame % 23 === 22 ? -0.2 * size : fall + 0.02 * size;
      const [moved, twin] = trees.map((tree) => tree.move(body, run, fall, options));
      same(moved, twin);
      check(
        walls.every((wall) => gap(at(moved), wall) > -SLACK),
        "Ended in a wall",
      );
      check(
        moved.y > offset - SLACK * size && moved.y < offset + 10 * size && moved.x < offset + 30 * size,
        "Left the room",
      );
      if (name !== "shelf" && !isCrushed && !wasIn) check(gap(at(moved), machine) > -SLACK, "Ended in the machine");
      Object.assign(body, { x: moved.x, y: moved.y });
      if (isHeld) for (const tree of trees) tree.update(body);
      if (moved.floor && fall > 0) fall = 0;
    }
  }
  return counts;
}
