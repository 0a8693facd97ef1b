import { describe, expect, test } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Quadtree } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { approach, overlaps, separation, solidOf } from "../support/quadtree-oracle";
import { insertShape, packedTree, pick, SCENES } from "../support/quadtree-scenes";

const box = (x, y, width, height) => ({ x, y, width, height });

function sweepAt(backend, shapes, mover, dx, dy) {
  const tree = packedTree(backend);
  for (const shape of shapes) insertShape(tree, shape);
  return tree.sweep(mover, dx, dy);
}

/** What is wrong with `hit`, judged by the distance between the shapes along the motion. */
function faultOf(hit, mover, dx, dy, target, slack) {
  const solid = solidOf(target);
  const { depth, entry, start } = approach(mover, dx, dy, solid);
  if (!hit) return depth > Math.max(0, -start) + 100 * slack && "missed";
  const placed = (distance) =>
    solidOf({ ...mover, x: hit.x + distance * hit.normalX, y: hit.y + distance * hit.normalY });
  if (!(hit.t >= 0 && hit.t <= 1)) return "t is out of range";
  if (!(Math.hypot(mover.x + hit.t * dx - hit.x, mover.y + hit.t * dy - hit.y) <= slack)) return "x, y are not at t";
  if (!(Math.abs(Math.hypot(hit.normalX, hit.normalY) - 1) < 1e-12)) return "the normal is not a unit vector";
  if (!(hit.normalX * dx + hit.normalY * dy < (hit.t === 1 ? slack : 0))) return "the motion is not into the surface";
  if (overlaps(solidOf(mover), solid, false)) {
    if (hit.t !== 0) return "a penetrated shape is not hit at once";
    return Math.abs(separation(placed(-start), solid)) > slack && "the normal is not the shortest way out";
  }
  if (overlaps(placed(0), solid, false)) return "the mover penetrates";
  if (Math.abs(separation(placed(0), solid)) > slack) return "the mover does not touch";
  if (Math.abs(separation(placed(1e4 * slack), solid) - 1e4 * slack) > 10 * slack)
    return "the normal does not point out";
  return depth > 100 * slack && (hit.t - entry) * Math.hypot(dx, dy) > 100 * slack && "the hit is late";
}

describe.each(BACKENDS)("casts on %s", (backend) => {
  test.each([
    ["scatter", 1e-9],
    ["whole numbers", 1e-9],
    ["tenths", 1e-9],
    ["distant", 1e-4],
    ["tiny", 1e-209],
    ["vast", 1e191],
  ])("each pairing of shapes agrees with their distance along the motion: %s", (name, slack) => {
    const random = seededRandom(BACKENDS.indexOf(backend));
    let hits = 0;
    for (let i = 0; i < 1500; i++) {
      const [mover, target, goal] = [0, 0, 0].map(() => SCENES[name](random, 7));
      const [dx, dy] = [goal.x - mover.x, goal.y - mover.y].map((delta) => delta * pick(random, [2, 2, 1, 0]));
      const hit = sweepAt(backend, [target], mover, dx, dy);
      const fault = faultOf(hit, mover, dx, dy, target, slack);
      if (fault) expect.fail(`${fault}: ${JSON.stringify({ mover, dx, dy, target, hit })}`);
      if (hit) hits++;
    }
    expect(hits).toBeGreaterThan(100);
  });

  test("a fast box stops at a thin wall", () => {
    const hit = sweepAt(backend, [box(50, -5, 1, 10)], box(0, 0, 1, 1), 100, 0);
    expect(hit).toEqual({ item: 0, t: 0.49, x: 49, y: 0, normalX: -1, normalY: 0 });
  });

  test("a ray is stopped by a wall of no width, and at its very end, and ignores `touching`", () => {
    const tree = packedTree(backend, { touching: false });
    tree.insert(5, -1, 0, 2);
    const hit = tree.raycast(0, 0, 10, 0);
    expect(hit).toEqual({ item: 0, t: 0.5, x: expect.closeTo(5, 12), y: 0, normalX: -1, normalY: 0 });
    expect(tree.raycast(hit.x, 0, 10, 0)?.item).toBe(0);
    expect(tree.raycast(0, 0, 5, 0)?.t).toBe(1);
    expect(tree.raycast(0, 0, 4.999, 0)).toBeUndefined();
  });

  test("a point that moves in small steps never gets through a wall of no thickness", () => {
    for (let steps = 1; steps < 60; steps++) {
      for (const [axis, sign] of [
        ["x", 1],
        ["x", -1],
        ["y", 1],
        ["y", -1],
      ]) {
        const step = { x: 0, y: 0, [axis]: 0.1 * sign };
        const point = { x: 0, y: 0 };
        const at = Array(steps)
          .fill(step[axis])
          .reduce((sum, value) => sum + value);
        const wall = axis === "x" ? box(at, -1, 0, 2) : box(-1, at, 2, 0);
        for (let i = 0; i < steps + 3; i++) {
          const { x, y } = sweepAt(backend, [wall], point, step.x, step.y) ?? {
            x: point.x + step.x,
            y: point.y + step.y,
          };
          Object.assign(point, { x, y });
        }
        expect(point[axis] * sign).toBeLessThan(at * sign);
      }
    }
  });

  test("a point never leaves a room of four lines, even by a corner", () => {
    const random = seededRandom(4);
    const tree = packedTree(backend);
    const [low, high] = [-0.3, 0.7];
    tree.load([low, low, high, low, low, high, high, high, low, low, low, high, high, low, high, high], {
      format: "minmax",
    });
    let point = { x: 0.2, y: 0.2 };
    for (let i = 0; i < 3000; i++) {
      const [dx, dy] = [0, 0].map(() => pick(random, [0, 1, -1, 0.1, -0.1, 100 * (random() - 0.5)]));
      point = tree.sweep(point, dx, dy) ?? { x: point.x + dx, y: point.y + dy };
      if (!(Math.min(point.x, point.y) > low && Math.max(point.x, point.y) < high)) expect.fail(JSON.stringify(point));
    }
  });

  test("a box set on the floor by subtraction is lifted out of the rounding, and then passes the seams", () => {
    const [top, height] = [0.9, 0.3];
    const [floor, mover] = [[box(0, top, 1, 1), box(1, top, 1, 1)], box(0, top - height, 0.5, height)];
    expect(mover.y + height).toBeGreaterThan(top);
    const { t, x, y } = sweepAt(backend, floor, mover, 0, 1);
    expect([t, x, y]).toEqual([0, 0, expect.closeTo(0.6, 14)]);
    expect(sweepAt(backend, floor, { ...mover, y }, 1, 0)).toBeUndefined();
  });

  test("an item loaded by its corners slides along what it touches", () => {
    const tree = packedTree(backend);
    expect(0.3 + (0.9 - 0.3)).toBeGreaterThan(0.9);
    tree.load([0, 0.3, 0.5, 0.9, 0, 0.9, 1, 2, 1, 0.9, 2, 2], { format: "minmax" });
    expect(tree.sweep(0, 1, 0)).toBeUndefined();
  });

  test("sliding, leaving and standing still are no hit; pushing is", () => {
    const floor = [box(0, 1, 4, 1), box(4, 1, 4, 1)];
    for (const mover of [box(0, 0, 1, 1), { x: 1, y: 0, radius: 1 }, { x: 1, y: 1 }]) {
      expect(sweepAt(backend, floor, mover, 9, 0)).toBeUndefined();
      expect(sweepAt(backend, floor, mover, 9, -1)).toBeUndefined();
      expect(sweepAt(backend, floor, mover, 0, 0)).toBeUndefined();
      expect(sweepAt(backend, floor, mover, 9, 1)).toMatchObject({ item: 0, t: 0, normalX: 0, normalY: -1 });
    }
  });

  test("a ray exactly along a seam slides through it", () => {
    expect(sweepAt(backend, [box(0, 0, 1, 1), box(1, 0, 1, 1)], { x: 1, y: -1 }, 0, 5)).toBeUndefined();
  });

  test("a penetrated shape is hit only on the way in", () => {
    const [wall, mover] = [[box(0, 0, 10, 10)], box(-1, 4, 2, 2)];
    expect(sweepAt(backend, wall, mover, 1, 0)).toEqual({ item: 0, t: 0, x: -1, y: 4, normalX: -1, normalY: 0 });
    expect(sweepAt(backend, wall, mover, -1, 0)).toBeUndefined();
    expect(sweepAt(backend, wall, mover, 0, 1)).toBeUndefined();
  });

  test("ties go to the lowest id", () => {
    const walls = Array.from({ length: 200 }, (_, i) => box(5, (i * 77 + 50) % 200, 1, 1));
    expect(sweepAt(backend, walls, box(0, 0, 1, 200), 10, 0)?.item).toBe(0);
  });

  test("a circle put at its hit can leave or slide along the surface", () => {
    const random = seededRandom(3);
    for (let i = 0; i < 1000; i++) {
      const target = pick(random, [
        box(3 + random(), -9, 1, 18),
        box(3, random(), 1, 1),
        { x: 4, y: random(), radius: 1 },
      ]);
      const ball = { x: random(), y: 0.5, radius: 0.6 + random() };
      const { x, y, normalX, normalY } = sweepAt(backend, [target], ball, 9, random() / 9);
      expect(sweepAt(backend, [target], { ...ball, x, y }, normalX, normalY)).toBeUndefined();
      expect(sweepAt(backend, [target], { ...ball, x, y }, -normalY * 3, normalX * 3)).toBeUndefined();
      expect(sweepAt(backend, [target], { ...ball, x, y }, normalY * 0.7, -normalX * 0.7)).toBeUndefined();
    }
  });
});

const ROOM = [
  "############",
  "#..........#",
  "#..##......#",
  "#.......#..#",
  "#.....###..#",
  "#.#........#",
  "#..........#",
  "############",
];

describe.each(BACKENDS)("10,000 frames in a tiled room on %s", { tags: ["soak"] }, (backend) => {
  const layouts = [
    [16, 0],
    [0.1, 0.3],
    [1 / 3, -1.7],
    [10.7, 123456.789],
  ];
  const cases = layouts.flatMap((layout) =>
    ["box", "ball"].flatMap((body) => [0, 0.02].map((g) => [body, g, ...layout])),
  );

  test.each(cases)("a %s under gravity %f, tiles of %f at %f", (kind, gravity, tile, offset) => {
    const random = seededRandom(5);
    const tree = on(backend, new Quadtree({ backend }));
    const walls = ROOM.flatMap((row, y) =>
      [...row].flatMap((cell, x) => (cell === "#" ? [box(offset + x * tile, offset + y * tile, tile, tile)] : [])),
    );
    for (const wall of walls) tree.insert(wall, { static: true });
    const solids = walls.map(solidOf);
    const start = offset + 1.5 * tile;
    const body =
      kind === "box" ? box(start, start, 0.45 * tile, 0.7 * tile) : { x: start, y: start, radius: 0.35 * tile };
    tree.insert(body);
    const depthAt = (x, y) => {
      const solid = solidOf({ ...body, x, y });
      return -Math.min(...solids.map((wall) => separation(solid, wall)));
    };
    const visited = new Set();
    let [vx, vy] = [0, 0];
    for (let frame = 0; frame < 10_000; frame++) {
      if (frame % 40 === 0) [vx, vy] = [0, 0].map(() => (random() - 0.5) * tile * pick(random, [0.3, 1, 30]));
      vy += gravity * tile;
      let [dx, dy] = [vx, vy];
      for (let slides = 0; dx !== 0 || dy !== 0; slides++) {
        const hit = tree.sweep(body, dx, dy);
        const [x, y] = hit ? [hit.x, hit.y] : [body.x + dx, body.y + dy];
        const fail = (why) => expect.fail(`${why} in frame ${frame}: ${JSON.stringify({ body, dx, dy, hit })}`);
        const samples = Math.ceil((Math.hypot(x - body.x, y - body.y) * 2) / tile);
        for (let i = 1; i <= samples; i++) {
          const t = i / samples;
          if (depthAt(body.x + t * (x - body.x), body.y + t * (y - body.y)) > 1e-9 * tile) fail("Tunnelled");
        }
        if (hit) {
          // A real surface has a wall just behind it and room just before it; a seam between tiles has not.
          const step = 1e-4 * tile;
          if (depthAt(x - step * hit.normalX, y - step * hit.normalY) < step / 2) fail("Stopped by nothing");
          const isClearAhead =
            depthAt(x + (step * dx) / Math.hypot(dx, dy), y + (step * dy) / Math.hypot(dx, dy)) < 1e-9 * tile;
          if (slides > 3 && isClearAhead) fail("Stuck");
        }
        const placed = solidOf(Object.assign(body, { x, y }));
        if (solids.some((wall) => overlaps(placed, wall, false))) fail("Penetrated");
        if (!hit || slides > 3) break;
        const slide = (x, y) => {
          const into = Math.min(0, x * hit.normalX + y * hit.normalY);
          return [x - into * hit.normalX, y - into * hit.normalY];
        };
        [dx, dy] = slide(dx * (1 - hit.t), dy * (1 - hit.t));
        vy = slide(vx, vy)[1];
      }
      visited.add(`${Math.floor((body.x - offset) / tile + 0.1)},${Math.floor((body.y - offset) / tile + 0.1)}`);
    }
    expect(visited.size).toBeGreaterThan(40);
    expect(visited.size).toBeLessThanOrEqual(ROOM.join("").split(".").length - 1);
  });
});
