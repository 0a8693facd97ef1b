// What a quadtree answers follows from what it holds, and not from how it came to hold it.
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Polygon, Quadtree } from "../../bindings";
import { sortPairs } from "../../bindings/quadtree/queries/pair-order";
import { Items } from "../../bindings/quadtree/store/items";
import { BACKENDS, on } from "../support/backends";
import { times } from "../support/character";
import { packedTree, pick } from "../support/quadtree-scenes";
import { box } from "../support/shapes";

const seeds = fc.noBias(fc.integer());
const namesOf = (items) => items.flat().map(({ name }) => name);

describe.each(BACKENDS)("order on %s", (backend) => {
  function holding(items) {
    const tree = on(backend, new Quadtree({ backend }));
    for (const item of items) tree.insert(item, item.options);
    return tree;
  }

  test("a tie goes to the item inserted first, whatever was removed", () => {
    const [a, b, c] = [99, 5, -5].map((x) => ({ x, y: 0, radius: 1 }));
    const tree = holding([a, b]);
    tree.remove(a);
    tree.insert(c);
    for (const each of [tree, holding([...tree])]) expect(each.nearest({ x: 0, y: 0 })[0]).toBe(b);
  });

  test("a tree with a long history answers as one that is filled afresh", { tags: ["soak"] }, () => {
    const closeGaps = vi.spyOn(Items.prototype, "closeGaps");
    const property = fc.property(seeds, (seed) => {
      const random = seededRandom(seed);
      const whole = (most) => Math.floor(most * random());
      const tree = holding([]);
      let names = 0;
      const spawn = () => {
        const [x, y] = [whole(24), whole(24)];
        const shape = pick(random, [box(x, y, 2, 2), { x, y, radius: 1 }, Polygon.box(2, 2, { x, y })]);
        const options = pick(random, [{}, {}, { static: true }, { layer: 2, mask: ~2 }]);
        tree.insert(Object.assign(shape, { name: names++, options }), options);
      };
      const churn = () => {
        tree.remove(pick(random, [...tree].slice(-pick(random, [20, 999]))));
        spawn();
      };
      times(150, spawn);
      let before = new Set();
      let expectedBefore = [];
      for (let frame = 0; frame < 12; frame++) {
        times(whole(40), churn);
        tree.forEachPair(() => random() < 0.05 && churn());
        for (const item of tree) if (!item.options.static && random() < 0.3) item.x = whole(24);
        // Twice, so that nothing is still in motion.
        times(2, () => tree.updateAll());
        const [fresh, other] = times(2, () => holding([...tree]));
        const [at, to] = times(2, () => ({ x: whole(24), y: whole(24) }));
        const answers = (each) => ({
          pairs: namesOf(each.pairs()),
          across: namesOf(each.pairsWith(other)),
          found: namesOf(each.query({ ...at, radius: 9 })),
          nearest: namesOf(each.nearest(at, { count: 9 })),
          struck: each.sweepAll(box(at.x, at.y, 2, 2), to.x - at.x, 0).map(({ item }) => item.name),
          ray: each.raycastAll(at, to).map(({ item }) => item.name),
        });
        expect(answers(tree)).toEqual(answers(fresh));
        expect(answers(tree).found).toEqual(answers(tree).found.sort((a, b) => a - b));

        const now = fresh.contacts().entered;
        const keyOf = (pair) => namesOf(pair).join();
        const keys = new Set(now.map(keyOf));
        const { entered, exited } = tree.contacts();
        expect(namesOf(entered)).toEqual(namesOf(now.filter((pair) => !before.has(keyOf(pair)))));
        expect(namesOf(exited)).toEqual(namesOf(expectedBefore.filter((pair) => !keys.has(keyOf(pair)))));
        [before, expectedBefore] = [keys, now];
      }
    });
    fc.assert(property, { numRuns: 8 });
    expect(closeGaps.mock.calls.length).toBeGreaterThan(8);
    closeGaps.mockRestore();
  });

  test.each(["between frames", "in a visit", "in shapeOf"])(
    "bullets that come and go %s use no more room, and leave scenery its ids",
    (when) => {
      let churn = () => {};
      const shapeOf = (item) => {
        if (item.isTrigger) churn();
        return { ...item };
      };
      const tree = on(backend, new Quadtree({ backend, shapeOf }));
      const [coins, bullets] = [times(1000, (i) => box(3 * i, 9, 1, 1)), times(20, (i) => box(3 * i, 50, 1, 1))];
      for (const coin of coins) tree.insert(coin, { static: true });
      for (const item of [{ ...box(0, 9, 1, 1), isTrigger: when === "in shapeOf" }, ...bullets]) tree.insert(item);
      tree.remove(coins[5]);
      const closeGaps = vi.spyOn(Items.prototype, "closeGaps");
      churn = () => {
        for (const bullet of bullets) {
          tree.remove(bullet);
          tree.insert(bullet);
        }
      };
      for (let frame = 0; frame < 300; frame++) {
        if (when === "between frames") churn();
        tree.updateAll();
        expect(tree.forEachPair(() => when === "in a visit" && churn())).toBe(1);
      }
      expect(tree.query(box(0, 50, 99, 1))).toEqual(bullets);
      expect(closeGaps.mock.contexts.at(-1).capacity).toBeLessThan(2500);
      expect(Math.min(...closeGaps.mock.calls.map(([first]) => first))).toBe(1001);
      closeGaps.mockRestore();
    },
  );

  test("a packed tree hands out the lowest free id, in whatever order others were removed", () => {
    for (const removed of [
      [1, 4, 2],
      [4, 2, 1],
    ]) {
      const [tree, loaded] = [packedTree(backend), packedTree(backend)];
      const x = [0, 1, 2, 3, 4];
      tree.load({ x, y: x });
      for (const id of removed) tree.remove(id);
      loaded.load({ x, y: x }, { ids: [3, 0] });
      for (const each of [tree, loaded]) expect(times(4, () => each.insert(0, 0, 1, 1))).toEqual([1, 2, 4, 5]);
    }
  });
});

test("pairs are sorted as an array sorts them, with few ids or millions", () => {
  const property = fc.property(seeds, fc.nat(300), fc.constantFrom(2, 64, 5000, 9_000_000), (seed, count, idLimit) => {
    const random = seededRandom(seed);
    const pairs = times(count, () => times(2, () => Math.floor(idLimit * random())));
    const ids = Uint32Array.from([7, 7, 7, ...pairs.flat(), 0]);
    sortPairs(ids, 3, 3 + 2 * count, idLimit);
    expect([...ids]).toEqual([7, 7, 7, ...pairs.sort((a, b) => a[0] - b[0] || a[1] - b[1]).flat(), 0]);
  });
  fc.assert(property, { numRuns: 60 });
});
