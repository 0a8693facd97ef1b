// A frame of a platformer. The bodies are in the world and are updated there, but pass through each other.
import { createRequire } from "node:module";
import type { Point, Rect } from "gamestruct";
import { onBothBackends, peer, type Trial, trial } from "../harness/types";
import { BODY_HEIGHT, BODY_WIDTH, type Platformer, TILE } from "../scenes/platformer";

interface Mover {
  put(body: number, x: number, y: number): void;
  move(body: number, dx: number, dy: number): Point;
}

const SCENERY = 1;
const BODIES = 2;

function moveTrial({ frames }: Platformer, mover: Mover): Trial {
  const count = frames[0].length / 6;
  const ends = new Float64Array(2 * count);
  return trial({
    cases: frames.length,
    before(frame) {
      const rows = frames[frame];
      // Only a body that has strayed from the reference is put back.
      for (let body = 0; body < count; body++) {
        const [x, y] = rows.subarray(6 * body, 6 * body + 2);
        if (Math.hypot(ends[2 * body] - x, ends[2 * body + 1] - y) > 1e-9) mover.put(body, x, y);
      }
    },
    run(frame) {
      const rows = frames[frame];
      for (let body = 0; body < count; body++) {
        const { x, y } = mover.move(body, rows[6 * body + 2], rows[6 * body + 3]);
        ends[2 * body] = x;
        ends[2 * body + 1] = y;
      }
    },
    check: (_, frame) =>
      ends.filter(
        (end, at) => !(Math.abs(end - frames[frame][6 * (at >> 1) + 4 + (at & 1)]) > 1e-6) && Number.isFinite(end),
      ).length / ends.length,
  });
}

function bodiesOf({ frames: [rows] }: Platformer): Rect[] {
  return Array.from({ length: rows.length / 6 }, (_, i) => ({
    x: rows[6 * i],
    y: rows[6 * i + 1],
    width: BODY_WIDTH,
    height: BODY_HEIGHT,
  }));
}

export const ourMove = onBothBackends<Platformer>(async (input, backend) => {
  const tree = new (await import("gamestruct")).Quadtree<Rect>({ backend });
  const bodies = bodiesOf(input);
  for (const tile of input.tiles) tree.insert(tile, { layer: SCENERY, static: true });
  for (const body of bodies) tree.insert(body, { layer: BODIES });
  const options = { up: { x: 0, y: -1 }, mask: SCENERY };
  const put = (body: number, x: number, y: number) => {
    bodies[body].x = x;
    bodies[body].y = y;
    tree.update(bodies[body]);
  };
  return moveTrial(input, {
    put,
    move(body, dx, dy) {
      const moved = tree.move(bodies[body], dx, dy, options);
      put(body, moved.x, moved.y);
      return moved;
    },
  });
});

export const bump = peer<Platformer>("bump-ts", async (input) => {
  // It is CommonJS with a `default` of its own, which Node and tsx would import differently.
  const library: typeof import("bump-ts") = createRequire(import.meta.url)("bump-ts");
  const world = library.default.newWorld(2 * TILE);
  for (const [i, { x, y }] of input.tiles.entries()) world.add(`tile ${i}`, x, y, TILE, TILE);
  const names = bodiesOf(input).map(({ x, y, width, height }, i) => world.add(`body ${i}`, x, y, width, height));
  const slideOnTiles = (_: string, other: string) => (other[0] === "t" && "slide") as "slide";
  return moveTrial(input, {
    put: (body, x, y) => world.update(names[body], x, y),
    move(body, dx, dy) {
      const { x, y } = world.getRect(names[body]);
      return world.move(names[body], x + dx, y + dy, slideOnTiles);
    },
  });
});
