import { describe, expect, test } from "vitest";
import { BACKENDS } from "../support/backends";
import { character, times, up } from "../support/character";
import { box, polygon, scenery } from "../support/shapes";

const near = (value) => expect.closeTo(value, 6);
const ground = () => box(-500, 100, 1000, 16);
/** Each is 20 high, and is made standing at y = 100 with its middle at `x`. */
const BODIES = {
  box: (x) => box(x - 6, 80, 12, 20),
  ball: (x) => ({ x, y: 90, radius: 10 }),
  capsule: (x) => polygon([0, -4, 0, 4], { x, y: 90, radius: 6 }),
};

describe.each(BACKENDS)("notches, steps and corners on %s", (backend) => {
  const treeOf = (...shapes) => scenery(backend, shapes.flat());
  const gap = () => treeOf(box(-200, 100, 192, 50), box(8, 100, 200, 50));
  const vee = (depth, slope) =>
    treeOf(
      polygon([-200, 100, -6 - depth / slope, 100, 0, 100 + depth + 6 * slope, -200, 200]),
      polygon([200, 100, 6 + depth / slope, 100, 0, 100 + depth + 6 * slope, 200, 200]),
    );

  test.each([
    ["a ball in a gap", gap, BODIES.ball(-20), 2],
    ["a box in a V", () => vee(20, 2), BODIES.box(3), 0],
    ["a ball in a narrow V", () => vee(200, 12), BODIES.ball(1), 0],
    [
      "a box between a slope and a wall",
      () => treeOf(polygon([-40, 70, 0, 150, -40, 150]), box(0, 0, 9, 200)),
      BODIES.box(-9),
      0,
    ],
  ])("%s has a floor, stays still, and jumps out", (_, makeTree, start, run) => {
    const body = { ...start };
    const frame = character(makeTree(), body);
    times(60, () => frame(run));
    const rests = times(20, () => frame(run));
    expect(rests.filter(({ floor, dx, dy }) => !floor || dx !== 0 || dy !== 0)).toEqual([]);
    expect(body.y).toBeGreaterThan(start.y + 3);
    expect(frame(0, { jump: 8 })).toMatchObject({ dy: near(-8), floor: undefined });
  });

  test("one steep side is no floor, and nor are the walls of a shaft", () => {
    const slope = character(treeOf(polygon([-40, 70, 0, 150, -40, 150])), BODIES.box(-9));
    const shaft = character(
      treeOf(times(9, (i) => [-22, 6].map((x) => box(x, 16 * i, 16, 16))).flat()),
      box(-6, 0, 12, 16),
    );
    expect([...times(12, () => slope()), ...times(12, () => shaft(0, {}))].filter(({ floor }) => floor)).toEqual([]);
  });

  test.each([0.5, 2, 7])("a notch is left at %d a frame if `maxSlope` or `stepHeight` can climb it", (run) => {
    const escapes = (tree, body, options) => {
      const frame = character(tree, body, options);
      times(20, () => frame());
      return times(Math.ceil(60 / run), () => frame(run)).at(-1).x > 30;
    };
    const all = (makeTree, kind) =>
      [{ maxSlope: 2 }, { stepHeight: 4 }, { stepHeight: 2.5 }, {}].map((options) =>
        escapes(makeTree(), BODIES[kind](0), options),
      );
    expect([all(gap, "ball"), all(() => vee(4, 2), "box")]).toEqual([
      [true, true, false, false],
      [true, true, false, false],
    ]);
  });

  describe.each(Object.keys(BODIES).flatMap((kind) => [0.25, 2, -2, 15].map((run) => [kind, run])))(
    "a %s at %d a frame",
    (kind, run) => {
      /** How far it has risen after walking at the shapes, which are mirrored if it goes left. */
      function riseAt(shapes, options) {
        const body = BODIES[kind](-20 * Math.sign(run));
        const start = { ...body };
        const placed = shapes.map((shape) => (run > 0 ? shape : { ...shape, x: -shape.x - shape.width }));
        // No slope counts as floor, or a round body would roll up a low corner by itself.
        const frame = character(treeOf(ground(), placed), body, { maxSlope: 0.1, ...options });
        const moves = times(60 / Math.abs(run), () => frame(run));
        return { rise: start.y - body.y, went: Math.abs(body.x - start.x), moves };
      }

      test.each([2, 4])("walks up a step %d high at full speed, always on a floor", (height) => {
        const { rise, went, moves } = riseAt([box(0, 100 - height, 99, 9)], { stepHeight: 4 });
        expect([rise, went, moves.every(({ floor }) => floor)]).toEqual([near(height), near(60), true]);
        expect(moves.flatMap(({ hits }) => hits).filter(({ normalY }) => normalY === 0)).toEqual([]);
      });

      test("stops at a step that is too high, or with no `stepHeight`, or under a low ceiling", () => {
        for (const [shapes, options] of [
          [[box(0, 94, 99, 9)], { stepHeight: 4 }],
          [[box(0, 95.99, 99, 9)], { stepHeight: 4 }],
          [[box(0, 98, 99, 9)], {}],
          [[box(0, 98, 99, 9), box(-99, 70, 300, 9)], { stepHeight: 4 }],
        ]) {
          const { rise, went } = riseAt(shapes, options);
          expect([rise, went < 20]).toEqual([near(0), true]);
        }
      });

      test("steps into an opening that only just fits, up stairs, and over a thin sill", () => {
        const stairs = times(3, (i) => box(8 * i, 97 - 3 * i, 99, 20));
        const ends = [[box(0, 98, 99, 9), box(0, 0, 99, 78)], stairs, [box(0, 97, 0.5, 3)]].map((shapes) => {
          const { rise, went } = riseAt(shapes, { stepHeight: 4 });
          return [rise, went > 59];
        });
        expect(ends).toEqual([2, 9, 0].map((rise) => [near(rise), true]));
      });
    },
  );

  test.each(Object.keys(BODIES))("a %s does not climb a steep slope by the corners of its pieces", (kind) => {
    const pieces = times(9, (i) => polygon([0, 0, 1.5, -3, 30, -3, 30, 0], { x: 1.5 * i, y: 100 - 3 * i }));
    const body = BODIES[kind](-20);
    const { y } = body;
    const frame = character(treeOf(ground(), pieces), body, { stepHeight: 4 });
    expect(Math.min(...times(40, () => frame(1).y))).toEqual(near(y));
  });

  test("`stepHeight` does not climb a steep slope, and does nothing in the air or in a jump", () => {
    const frame = character(treeOf(ground(), polygon([0, 100, 40, 20, 40, 100])), BODIES.box(-20), { stepHeight: 4 });
    expect(times(40, () => frame(2)).at(-1)).toMatchObject({ x: near(-12), y: 80 });
    const tree = treeOf(ground(), box(0, 50, 99, 9), box(0, 98, 99, 9));
    expect(tree.move(box(-13, 32, 12, 20), 3, 0.5, { up, stepHeight: 4 })).toMatchObject({ x: -12, y: 32.5 });
    expect(tree.move(box(-13, 80, 12, 20), 3, -0.5, { up, stepHeight: 4 })).toMatchObject({ x: -12, y: 79.5 });
  });

  describe.each([box(-7, 0, 14, 14), { x: 0, y: 7, radius: 7 }])("%j at a door 16 wide", (body) => {
    const door = () => treeOf(times(3, (i) => [box(-24 - 16 * i, 20, 16, 16), box(8 + 16 * i, 20, 16, 16)]).flat());
    const through = (offset, options) => door().move({ ...body, x: body.x + offset }, 0, 50, options);

    test.each([2, -2, 4, -4])("slips in from %d off its middle, and loses no speed", (offset) => {
      expect(through(offset, { nudge: 3 })).toMatchObject({
        dx: near(Math.sign(offset) - offset),
        dy: near(50),
        hits: [],
      });
    });

    test.each([4.1, 30, 31, 17])("is not nudged from %d off", (offset) => {
      expect(through(offset, { nudge: 3 })).toEqual(through(offset, {}));
    });
  });

  test("a box is not nudged with no `nudge`, into a gap too narrow, or through a wall beside it", () => {
    const post = box(8, 20, 99, 16);
    const dyAmong = (shapes, nudge) => treeOf(shapes).move(box(-4, 0, 14, 14), 0, 50, { nudge }).dy;
    expect([
      dyAmong([post], 3),
      dyAmong([post], 0),
      dyAmong([post, box(-50, 20, 45, 16)], 3),
      dyAmong([post, box(-5, 0, 0, 19)], 3),
    ]).toEqual([50, 6, 6, 6]);
  });

  test.each(Object.keys(BODIES))("a %s whose head clips a ceiling's corner by 1 makes its full jump", (kind) => {
    const peak = (nudge) => {
      const body = BODIES[kind](0);
      const frame = character(treeOf(ground(), box(kind === "ball" ? 9 : 5, 50, 99, 16)), body, { nudge });
      const { y } = body;
      return y - Math.min(...times(20, (i) => frame(0, { jump: i === 0 ? 6 : 0 }).y));
    };
    expect([peak(3), peak(0) < 30]).toEqual([near(39), true]);
  });

  test("`nudge` does not slip off a floor's edge, or draw a mover back along a wall", () => {
    const tree = treeOf(box(0, 20, 99, 9));
    expect(tree.move(box(-11, -5, 12, 20), 0, 9, { up, nudge: 3 })).toMatchObject({ x: -11, y: 0 });
    expect(tree.move(box(-11, 0, 12, 20), 5, 1, { nudge: 3 })).toMatchObject({ x: -6, y: 0 });
  });

  test("`stepHeight` needs `up`, and both are sizes", () => {
    const move = (options) => () => treeOf().move(box(0, 0, 1, 1), 1, 0, options);
    expect(move({ stepHeight: 4 })).toThrow("Expected up to be given with stepHeight");
    expect(move({ up, stepHeight: -1 })).toThrow(RangeError);
    expect(move({ nudge: Infinity })).toThrow(RangeError);
  });
});

test.each(BACKENDS)("a ball that is wedged stays still with `nudge`, on %s", (backend) => {
  const ball = { x: 58, y: 100, radius: 10 };
  const tree = scenery(backend, [box(32, 112, 16, 16), { x: 67.31, y: 134.2, radius: 12.88 }, box(64, 128, 16, 16)]);
  const heights = times(60, () => {
    const { x, y } = tree.move(ball, 0, 2, { nudge: 3 });
    return Object.assign(ball, { x, y }).y;
  });
  expect(heights.slice(-6)).toEqual(times(6, () => near(ball.y)));
});
