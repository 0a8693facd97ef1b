import { describe, expect, test, vi } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Polygon, penetration, Quadtree } from "../../bindings";
import { Items } from "../../bindings/quadtree/store/items";
import { BACKENDS, on } from "../support/backends";
import { character, times, up } from "../support/character";
import { packedTree, pick } from "../support/quadtree-scenes";
import { box, polygon, scenery } from "../support/shapes";

const near = (value) => expect.closeTo(value, 7);
const ground = () => box(-500, 100, 1000, 16);

/** Every way to tell a tree that an item has moved. */
const UPDATES = {
  "update of scenery": [{ static: true }, (tree, item) => tree.update(item)],
  update: [{}, (tree, item) => tree.update(item)],
  insert: [{}, (tree, item) => tree.insert(item)],
  updateAll: [{}, (tree) => tree.updateAll()],
};

describe.each(BACKENDS)("what moves into a mover, on %s", (backend) => {
  describe.each(
    Object.keys(UPDATES).flatMap((how) => [
      [how, true],
      [how, false],
    ]),
  )("by %s (mover held: %s)", (how, isHeld) => {
    function scene(mover, pushers, walls = []) {
      const [options, update] = UPDATES[how];
      const tree = scenery(backend, walls);
      for (const pusher of pushers) tree.insert(pusher, options);
      if (isHeld) tree.insert(mover);
      const shift = (dx, dy, moving = pushers) => {
        for (const pusher of moving) Object.assign(pusher, { x: pusher.x + dx, y: pusher.y + dy });
        for (const pusher of how === "updateAll" ? [undefined] : moving) update(tree, pusher);
      };
      return { tree, shift };
    }

    test.each([
      [46, 3, false],
      [-11.9, 3, false],
      [18, 20, false],
      [18, 500, false],
      [18, 1, true],
      [18, 6, true],
      [46, 90, true],
    ])("a rider at x %d keeps to a lift that rises %d a frame (one-way: %s)", (x, speed, isOneWay) => {
      for (const lift of [box(0, 100, 48, 8), Polygon.box(48, 8, { x: 24, y: 104 }), polygon([0, 100, 48, 100])]) {
        const rider = box(x, 80, 12, 20);
        const { tree, shift } = scene(rider, [lift]);
        const frame = character(tree, rider, { snap: 0, oneWay: () => isOneWay });
        for (let i = 1; i <= 10; i++) {
          shift(0, -speed);
          expect([frame().floor?.item, rider.x, rider.y]).toEqual([lift, x, 80 - speed * i]);
        }
      }
    });

    test("a lift of tiles that rises at a slant lifts its rider, who is carried by the game", () => {
      const [rider, tiles] = [box(3, 80, 12, 20), times(3, (i) => box(32 - 16 * i, 100, 16, 16))];
      const { tree, shift } = scene(rider, tiles);
      const frame = character(tree, rider);
      for (let i = 1; i <= 10; i++) {
        shift(-5, -7);
        const normals = new Set(frame(-5).hits.map(({ normalY }) => normalY));
        expect([...normals, rider.x, rider.y]).toEqual([-1, 3 - 5 * i, 80 - 7 * i]);
      }
    });

    test.each([1, 7, 45])("a press that comes down %d a frame crushes, also while it rests and draws back", (speed) => {
      for (const x of [0, 20]) {
        const [hero, press] = [box(x, 80, 12, 20), box(-24, 84 - 315, 48, 16)];
        const { tree, shift } = scene(hero, [press], [ground()]);
        const frame = character(tree, hero);
        const down = times(315 / speed, () => speed);
        for (const dy of [...down, 0, 0, 0, ...down.map((step) => -step)]) {
          shift(0, dy);
          const isOn = press.y + 16 > 80;
          const { hits } = frame(0, { jump: isOn ? 6 : 0 });
          expect([
            hero.x,
            hero.y,
            hits.some(({ item, t, normalY }) => item === press && t === 0 && normalY === 1),
          ]).toEqual([x, 80, isOn]);
          expect(penetration(hero, press) !== undefined).toBe(isOn);
        }
      }
    });

    test("a crushed hero can walk out, and one in the air is first brought down", () => {
      const [hero, press] = [box(0, 50, 12, 20), box(-24, 20, 48, 16)];
      const { tree, shift } = scene(hero, [press], [ground()]);
      shift(0, 55);
      const frame = character(tree, hero);
      expect(frame()).toMatchObject({ x: 0, y: 80 });
      shift(0, 0);
      expect(times(10, () => frame(3)).map(({ dx, y }) => [dx, y])).toEqual(times(10, () => [3, 80]));
    });

    test("a wall shoves along the ground and up a slope, and crushes against another wall", () => {
      const [hero, wall] = [box(0, 80, 12, 20), box(-2, 0, 2, 100)];
      const hill = polygon([40, 100, 80, 80, 200, 80, 200, 100]);
      const { tree, shift } = scene(hero, [wall], [ground(), hill, box(120, 0, 1, 80)]);
      const frame = character(tree, hero);
      for (let i = 1; i <= 13; i++) {
        shift(9, 0);
        frame();
        expect(hero.x).toEqual(near(Math.min(9 * i, 108)));
      }
      expect([hero.y, penetration(hero, wall)]).toEqual([near(60), expect.anything()]);
    });

    test("seen from above, a mover is pushed the way that the item came", () => {
      for (const mover of [box(0, 0, 4, 4), { x: 2, y: 2, radius: 2 }]) {
        const [start, block] = [{ ...mover }, box(-20, -50, 10, 100)];
        const { tree, shift } = scene(mover, [block]);
        shift(40, 20);
        expect(tree.move(mover, 0, 0)).toMatchObject({
          x: near(start.x + 30),
          y: near(start.y + 15),
          hits: [{ item: block, t: 0, normalX: 1 }],
        });
      }
    });

    test("a piston that only grows pushes too", () => {
      const [rider, piston] = [box(47, 80, 12, 20), box(0, 100, 48, 8)];
      const { tree, shift } = scene(rider, [piston]);
      piston.height += 9;
      shift(0, -9);
      expect(tree.move(rider, 0, 1, { up })).toMatchObject({ x: 47, y: 71 });
    });

    test("a shelf goes through a rider who has no headroom, and a lift crushes him", () => {
      for (const isOneWay of [true, false]) {
        const [rider, lift] = [box(18, 80, 12, 20), box(0, 100, 48, 8)];
        const { tree, shift } = scene(rider, [lift], [box(-99, 70, 200, 1)]);
        const frame = character(tree, rider, { oneWay: (item) => isOneWay && item === lift });
        const floors = times(9, () => {
          shift(0, -3);
          return frame().floor?.item;
        });
        expect([floors.at(-1), rider.y === 71]).toEqual(isOneWay ? [undefined, false] : [lift, true]);
      }
    });

    test("one frame of `filter` drops a rider through a shelf, even one that rises", () => {
      for (const speed of [0, 1]) {
        const [rider, shelf] = [box(18, 80, 12, 20), box(0, 100, 48, 8)];
        const { tree, shift } = scene(rider, [shelf], [box(-99, 200, 200, 9)]);
        const frame = character(tree, rider, { oneWay: (item) => item === shelf });
        for (let i = 0; i < 40; i++) {
          shift(0, -speed);
          frame(0, { filter: (item) => i !== 3 || item !== shelf });
        }
        expect(rider.y).toBe(180);
      }
    });

    test("an item that only leaves, or goes by, pushes nothing", () => {
      const [hero, passer, leaver] = [box(0, 0, 12, 20), box(-50, 20, 8, 8), box(2, 2, 8, 8)];
      const { tree, shift } = scene(hero, [passer, leaver]);
      shift(100, 0);
      expect(tree.move(hero, 0, 0)).toMatchObject({ dx: 0, dy: 0, hits: [] });
    });
  });

  test("a jump that peaks 3 short of a shelf falls back", () => {
    const [hero, shelf] = [box(0, 80, 12, 20), box(-20, 100 - 39 - 3, 48, 8)];
    const frame = character(scenery(backend, [ground(), shelf]), hero, { oneWay: (item) => item === shelf });
    const heights = times(40, (i) => frame(0, { jump: i === 0 ? 6 : 0 }).y);
    expect([Math.min(...heights) + 20 - shelf.y, hero.y]).toEqual([3, 80]);
  });

  test("one-way stairs are climbed from the front, and walked under from behind", () => {
    const stairs = polygon([0, 100, 64, 36]);
    const walk = (x, run) => {
      const frame = character(scenery(backend, [ground(), stairs]), box(x, 80, 12, 20), {
        oneWay: (item) => item === stairs,
      });
      return times(40, () => frame(run).y);
    };
    expect([new Set(walk(50, -2)), walk(-52, 2).at(-1)]).toEqual([new Set([80]), near(40)]);
  });

  test("a held mover may walk into the wake of an item that leapt long ago, and any into one updated since", () => {
    for (const isHeld of [true, false]) {
      const [hero, crate] = [box(0, 40, 12, 20), box(-200, 84, 16, 16)];
      const tree = scenery(backend, [ground(), crate]);
      if (isHeld) tree.insert(hero);
      tree.update(Object.assign(crate, { x: 200 }));
      if (!isHeld) tree.update(crate);
      const frame = character(tree, hero);
      expect(times(20, () => frame()).at(-1)).toMatchObject({ x: 0, y: 80 });
    }
  });

  test("a rider who is updated after the lift, and before he moves, still rides", () => {
    const [lift, rider] = [box(0, 100, 48, 8), box(18, 80, 12, 20)];
    const tree = scenery(backend, [lift]);
    tree.insert(rider);
    for (let i = 1; i <= 5; i++) {
      lift.y -= 50;
      for (const item of tree) tree.update(item);
      rider.y += tree.move(rider, 0, 1, { up }).dy;
      expect(rider.y).toBe(80 - 50 * i);
    }
  });

  test("`updateAll` of packed rows moves items, and `load` and new ids only put them there", () => {
    const rider = box(18, 80, 12, 20);
    const tree = packedTree(backend);
    const heightAfter = (edit) => {
      tree.load([0, 100, 48, 8]);
      tree.move(rider, 0, 0);
      edit();
      return tree.move(rider, 0, 0).y;
    };
    expect([
      heightAfter(() => tree.updateAll([0, 40, 48, 8])),
      heightAfter(() => tree.updateAll([0, 40, 48, 48], { format: "minmax" })),
      heightAfter(() => [tree.configure(0, { static: true }), tree.updateAll([0, 40, 48, 8])]),
      heightAfter(() => [tree.update(0, 0, 40, 48, 8), times(99, () => tree.insert(900, 0, 1, 1))]),
      heightAfter(() => tree.load([0, 40, 48, 8])),
      heightAfter(() => [tree.remove(0), tree.updateAll([0, 40, 48, 8], { ids: [0] })]),
      heightAfter(() => [tree.update(0, 0, 40, 48, 8), tree.remove(0), tree.insert(0, 40, 48, 8)]),
      heightAfter(() => [tree.update(0, 0, 40, 48, 8), tree.updateAll([0, 40, 48, 8])]),
    ]).toEqual([20, 20, 20, 20, 80, 80, 80, 80]);
  });

  test("a fast lift is still found after it has changed its layer or its id", () => {
    const tree = on(backend, new Quadtree({ backend }));
    const [gone, lift, rider] = [times(60, (i) => box(900 + i, 0, 1, 1)), box(0, 100, 48, 8), box(18, 80, 12, 20)];
    for (const item of [...gone, lift]) tree.insert(item);
    tree.move(rider, 0, 0, { mask: 2 });
    tree.insert(Object.assign(lift, { y: 0 }), { layer: 2 });
    for (const item of gone) tree.remove(item);
    expect([2, 1].map((mask) => tree.move(rider, 0, 0, { mask }).y)).toEqual([-20, 80]);
  });

  test.each([2, 3])(
    "a hero under a press by 1 is crushed while it comes down %d a frame, and gets out if it stops",
    (speed) => {
      const [hero, press] = [box(23, 80, 12, 20), box(-24, 64, 48, 16)];
      const tree = scenery(backend, [ground(), press]);
      const frame = character(tree, hero);
      const places = [speed, speed, speed, 0].map((dy) => {
        tree.update(Object.assign(press, { y: press.y + dy }));
        return frame(-1).x;
      });
      expect(places).toEqual([23, 23, 23, 24]);
    },
  );

  test.each([false, true])(
    "a rider with another on his head keeps to a lift (the upper one moves first: %s)",
    (isReversed) => {
      const [lift, lower, upper] = [box(0, 100, 48, 8), box(18, 80, 12, 20), box(18, 59.5, 12, 20)];
      const tree = scenery(backend, [lift]);
      for (const rider of [lower, upper]) tree.insert(rider);
      const frames = (isReversed ? [upper, lower] : [lower, upper]).map((rider) => character(tree, rider));
      for (const dy of [0, ...times(20, () => -3), 0]) {
        tree.update(Object.assign(lift, { y: lift.y + dy }));
        for (const frame of frames) frame();
      }
      expect([lower.y, upper.y]).toEqual([20, 0]);
    },
  );

  test("a character that steps down off another's head does not push him", () => {
    const [lower, upper] = [box(0, 80, 12, 20), box(11, 60, 12, 20)];
    const tree = scenery(backend, [ground(), box(12, 83, 50, 17)]);
    for (const item of [lower, upper]) tree.insert(item);
    expect(character(tree, upper)(2)).toMatchObject({ x: 13, y: 63 });
    expect(tree.move(lower, 0, 0, { up })).toMatchObject({ dx: 0, dy: 0, hits: [] });
  });

  test("many leaps are found as a new tree finds them, and are filed only if many movers ask for their layer", () => {
    const random = seededRandom(5);
    const tree = on(backend, new Quadtree({ backend }));
    const starts = new Map(times(200, (i) => [box(9 * i, 400 * random(), 2, 2), undefined]));
    const leap = (item) => {
      starts.set(item, { ...item });
      item.y = 400 * random();
    };
    for (const item of starts.keys()) tree.insert(item, { layer: 2 });
    for (const item of starts.keys()) leap(item);
    tree.updateAll();
    const load = vi.spyOn(Items.prototype, "load");
    const mover = () => box(9 * Math.floor(200 * random()), 400 * random(), 4, 4);
    times(200, () => tree.move(mover(), 0, 0, { mask: 1 }));
    times(9, () => tree.move(mover(), 0, 0));
    expect(load).not.toHaveBeenCalled();

    let pushes = 0;
    for (const at of times(600, mover)) {
      const item = pick(random, [...starts.keys()]);
      leap(item);
      tree.update(item);
      const [near, start] = [...starts].find(([{ x }]) => x === at.x);
      const alone = scenery(backend, [start]);
      const { y } = start;
      alone.update(Object.assign(start, { y: near.y }));
      const { dy } = alone.move(at, 0, 0);
      start.y = y;
      expect(tree.move(at, 0, 0).dy).toBe(dy);
      pushes += +(dy !== 0);
    }
    expect([load.mock.calls.length > 1, pushes > 100]).toEqual([true, true]);
    load.mockRestore();
  });
});
