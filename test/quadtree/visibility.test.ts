import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { PackedQuadtree, Polygon, Quadtree } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { castAt, coreOf, reachIn } from "../support/light-oracle";

const TURN = 2 * Math.PI;
const at = (x, y) => ({ x, y });
const box = (x, y, width, height) => ({ x, y, width, height });
const farthest = (outline, eye) => Math.max(...outline.map(({ x, y }) => Math.hypot(x - eye.x, y - eye.y)));

/** Both classes on both backends, which must agree to the bit. */
function lightAmong(shapes, eye, radius, options) {
  const [first, ...others] = BACKENDS.flatMap((backend) => {
    const tree = on(backend, new Quadtree({ backend }));
    const packed = on(backend, new PackedQuadtree({ backend, touching: false }));
    for (const shape of shapes) {
      tree.insert(shape);
      packed.insertShape(shape);
    }
    return [tree, packed].map((each) => each.visibility(eye, radius, options));
  });
  for (const other of others) expect(JSON.stringify(other)).toBe(JSON.stringify(first));
  return first;
}

/** On whole numbers, many shapes touch and line up, with each other and with the eye. */
function randomScene(random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const round = pick([Math.round, Number]);
  const offset = pick([0, 0, 0.1, 1e6, -1e8]);
  const size = () => round(0.5 + 4 * random());
  const place = () => at(offset + round(20 * random() - 10), offset + round(20 * random() - 10));
  const pose = (radius) => ({ ...place(), radius, rotation: pick([0, Math.PI / 2, TURN * random()]) });
  const makers = [
    () => ({ ...place(), width: size(), height: pick([size(), size(), 0]) }),
    () => ({ ...place(), radius: size() / 2 }),
    () => new Polygon([at(0, 0), at(3 * size(), size())], pose(pick([0, 0, 1, size() / 4]))),
    () => new Polygon([at(0, 0), at(size(), 0), at(size(), size())], pose(pick([0, 0, 0.5]))),
    () => Polygon.box(2 * size(), size(), pose(pick([0, 0, 1]))),
    place,
  ];
  const shapes = Array.from({ length: pick([1, 3, 12, 25]) }, () => pick(makers)());
  const { corners, radius } = coreOf(shapes[0], at(0, 0));
  const first = Math.floor(random() * corners.length);
  const [from, to] = [corners[first], corners[(first + 1) % corners.length]];
  // At a corner, on a side or in line with one, or else on a curve.
  const share = pick([0, 0.5, 0.3, 2, -1]);
  const heading =
    corners.length > 1 ? Math.atan2(to.y - from.y, to.x - from.x) + pick([1, -1]) * (TURN / 4) : TURN * random();
  const out = radius * pick([1, 1, 1.003]);
  const beside = at(
    from.x + share * (to.x - from.x) + out * Math.cos(heading),
    from.y + share * (to.y - from.y) + out * Math.sin(heading),
  );
  const angle = pick([0.01, Math.PI, TURN, TURN * random(), TURN * random()]);
  const cone = pick([undefined, { ...pick([at(1, 0), at(0, -3), at(random() - 0.5, random() - 0.5)]), angle }]);
  return {
    shapes,
    eye: pick([place(), beside]),
    radius: pick([4, 12, 40]),
    cone,
    slack: 4e-15 * (Math.abs(offset) + 2),
  };
}

function checkScene(seed, rays) {
  const random = seededRandom(seed);
  const { shapes, eye, radius, cone, slack } = randomScene(random);
  const outline = lightAmong(shapes, eye, radius, { cone });
  const cores = shapes.map((shape) => coreOf(shape, eye));
  const cast = (angle, growth) => Math.min(radius, ...cores.map((core) => castAt(core, angle, slack, growth)));
  const start = cone ? Math.atan2(cone.y, cone.x) - cone.angle / 2 : -Math.PI;
  const error = 1e-9 + 1e3 * slack;
  const wrong = [];
  for (let ray = 0; ray < rays; ray++) {
    const turned = (TURN * (ray + random())) / rays;
    const isLit = turned < (cone?.angle ?? TURN);
    // The oracle cannot tell a ray that grazes the surface under the eye.
    const near = [-0.003, 0.003].map((aside) => cast(start + turned + aside, 1) === 0);
    if (near[0] !== near[1]) continue;
    const most = isLit ? cast(start + turned, 1) : 0;
    const least = isLit ? Math.min(cast(start + turned, 1.005), 0.995 * radius) : 0;
    const reach = reachIn(outline, eye, start + turned);
    if (!(reach >= least - error && reach <= most + error)) wrong.push({ turned, least, reach, most });
  }
  expect(wrong.slice(0, 3)).toEqual([]);

  if (cone) expect(outline[0]).toEqual(eye);
  expect(farthest(outline, eye)).toBeLessThanOrEqual(radius + error);
  const offsets = outline.map(({ x, y }) => at(x - eye.x, y - eye.y)).filter(({ x, y }) => Math.hypot(x, y) > 0.01);
  const turns = offsets
    .slice(1)
    .map(({ x, y }, i) => ((Math.atan2(y, x) - Math.atan2(offsets[i].y, offsets[i].x) + TURN + error) % TURN) - error);
  expect(turns.reduce((sum, turn) => sum + turn, 0)).toBeLessThanOrEqual((cone?.angle ?? TURN) + 2 * error);
}

const checkScenes = (numRuns, rays) =>
  fc.assert(
    fc.property(fc.noShrink(fc.noBias(fc.integer())), (seed) => checkScene(seed, rays)),
    { numRuns },
  );

describe("visibility", () => {
  it("agrees with rays", () => checkScenes(80, 60));
  it("agrees with dense rays", { tags: ["soak"] }, () => checkScenes(500, 240));

  it("is a room's own corners, in the order of atan2", () => {
    const walls = [box(-1, -1, 12, 1), box(-1, 8, 12, 1), box(-1, 0, 1, 8), box(10, 0, 1, 8)];
    expect(lightAmong(walls, at(4, 4), 99)).toEqual([at(0, 0), at(10, 0), at(10, 8), at(0, 8), at(0, 4)]);
    expect(lightAmong(walls, at(4, 8), 99)).toContainEqual(at(4, 8));
    const cone = { x: 1, y: 0, angle: 0 };
    expect(lightAmong(walls, at(4, 4), 99, { cone }).slice(0, 2)).toEqual([at(4, 4), at(10, 4)]);
  });

  it("is the eye alone with no radius, or between two shapes", () => {
    expect(lightAmong([], at(1, 2), 0)).toEqual([at(1, 2)]);
    expect(lightAmong([box(0, 0, 1, 4), box(1, 0, 1, 4)], at(1, 2), 9)).toEqual([at(1, 2)]);
  });

  it("is cut off by a floor of any size", () => {
    const outline = lightAmong([box(-1e300, 2, 2e300, 1e300), box(3, 0, 0.001, 2)], at(0, 1), 10);
    expect([reachIn(outline, at(0, 1), Math.PI / 2), reachIn(outline, at(0, 1), 0.1)]).toEqual([
      1,
      expect.closeTo(3 / Math.cos(0.1), 9),
    ]);
  });

  describe.each([0, 0.3, 1e5 / 7, -1e9 / 3])("leaks no light, at %d from the origin,", (offset) => {
    const SIZE = 0.7;
    const cells = Array.from({ length: 81 }, (_, i) => at((i % 9) - 4, Math.floor(i / 9) - 4));
    const square = cells.filter(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) === 4);
    const diamond = cells.filter(({ x, y }) => Math.abs(x) + Math.abs(y) === 4);
    const turned = (rotation) => (x, y) =>
      at(
        offset + SIZE * (x * Math.cos(rotation) - y * Math.sin(rotation)),
        offset + SIZE * (x * Math.sin(rotation) + y * Math.cos(rotation)),
      );
    const tile = ({ x, y }, rotation) => Polygon.box(SIZE, SIZE, { ...turned(rotation)(x, y), rotation });
    const plain = ({ x, y }) => box(offset + (x - 0.5) * SIZE, offset + (y - 0.5) * SIZE, SIZE, SIZE);
    const stick = ({ x, y }, rotation, radius) => {
      const half = (SIZE / 2 - radius) * (Math.abs(x) === Math.abs(y) ? 0.99 : 1);
      const upright = Math.abs(x) === 4 ? Math.PI / 2 : 0;
      const pose = { ...turned(rotation)(x, y), rotation: rotation + upright, radius };
      return Math.abs(x) === Math.abs(y) ? tile(at(x, y), rotation) : new Polygon([at(-half, 0), at(half, 0)], pose);
    };

    it.each([
      ["between tiles", 0, square.map(plain)],
      ["between tiles that meet at corners", 0, diamond.map(plain)],
      ["between turned tiles", 0.4, square.map((cell) => tile(cell, 0.4))],
      ["between turned corners", 2, diamond.map((cell) => tile(cell, 2))],
      ["between circles", 1, square.map(({ x, y }) => ({ ...turned(1)(x, y), radius: SIZE / 2 }))],
      ["between segments", 0.4, square.map((cell) => stick(cell, 0.4, 0))],
      ["between capsules", 0.4, square.map((cell) => stick(cell, 0.4, 0.1))],
    ])("%s", (name, rotation, shapes) => {
      const tree = new Quadtree();
      for (const shape of shapes) tree.insert(shape);
      // In line with the seams, and on the walls and in their corners.
      const spots = [
        [0, 0],
        [0.5, 0.5],
        [-0.5, 1.5],
        [1.5, -0.5],
        [0.123, -0.9],
      ];
      if (name.includes("corners")) spots.push([2.5, 0.5], [1.5, 1]);
      else spots.push([3.5, 0.5], [-3.5, 0], [1.5, -3.5], [3.5, 3.5]);
      for (const [x, y] of spots) {
        // An eye on the point at which two tiles meet is on both sides of the wall.
        if (name.includes("corners") && x === 2.5) continue;
        for (const cone of [undefined, { x: 1, y: 1, angle: Math.PI / 2 }]) {
          const outline = tree.visibility(turned(rotation)(x, y), 50, { cone });
          expect(farthest(outline, at(offset, offset)), `${x}, ${y}`).toBeLessThan(5.7 * SIZE);
        }
      }
    });
  });

  it("lets light through the narrowest true gap", () => {
    expect(
      farthest(
        lightAmong([box(5, -9, 1, 9), box(5, 1e-9, 1, 9)], at(0, 5e-10), 8, { cone: { x: 1, y: 0, angle: 1 } }),
        at(0, 0),
      ),
    ).toBeGreaterThan(7.9);
  });

  it("takes a mask and a filter, which may cast a light but not change the tree", () => {
    const tree = new Quadtree();
    const [glass, wall] = [box(2, -9, 1, 18), box(5, -9, 1, 18)];
    tree.insert(glass, { layer: 2 });
    tree.insert(wall, { layer: 1 });
    const eye = at(0, 0);
    const filter = (item) => tree.visibility(at(9, 9), 20).length > 0 && item !== glass;
    const reaches = [undefined, { mask: 1 }, { filter }].map((options) =>
      reachIn(tree.visibility(eye, 8, options), eye, 0),
    );
    expect(reaches).toEqual([2, 5, 5].map((reach) => expect.closeTo(reach, 9)));
    expect(() => tree.visibility(eye, 8, { filter: (item) => tree.remove(item) })).toThrow("must not change");
  });

  it.each([
    [[undefined, 1], "eye to be an object"],
    [[at(0, Number.NaN), 1], "eye.y to be a finite number, but it is NaN"],
    [[at(0, 0), Infinity], "radius to be a number from 0 to 1e+100, but it is Infinity"],
    [[at(0, 0), 1, { cone: { x: 1, y: 0, angle: 90 } }], "cone.angle to be a number of radians"],
  ])("refuses %j", (args, message) => {
    expect(() => new PackedQuadtree().visibility(...args)).toThrow(message);
  });
});
