// Every kind of edit and read in the middle of renewals, which are made to happen among a few thousand items.
import { afterEach, describe, expect, test, vi } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Renewal } from "../../bindings/quadtree/store/renewal";
import { BACKENDS } from "../support/backends";
import { packedTree } from "../support/quadtree-scenes";
import { validateTreeStack } from "../support/quadtree-validators";

vi.mock("../../bindings/quadtree/kernel/columns", async (original) => ({ ...(await original()), MIN_RENEWED: 300 }));
afterEach(() => vi.restoreAllMocks());

/** Only a quadtree that has held this many items has room for a renewal. */
const ROOMY = 65_536;
const COUNT = 2000;
const SIDE = 600;
/** A seed. */
const MOSTLY_STATIC = 2;

const overlap = (a, b) => a.x <= b.x + b.side && b.x <= a.x + a.side && a.y <= b.y + b.side && b.y <= a.y + a.side;
const squaredGap = (a, x, y) =>
  Math.max(a.x - x, x - a.x - a.side, 0) ** 2 + Math.max(a.y - y, y - a.y - a.side, 0) ** 2;

/** The same squares in a plain list, in a quadtree that is read all the time, and in one that is seldom read. */
class Squares {
  list = [];

  constructor(backend, seed) {
    this.random = seededRandom(seed);
    this.staticShare = [0, 0.3, 0.7][seed % 3];
    this.trees = [0, 1].map(() => packedTree(backend, { leafSize: seed % 2 ? 32 : 8 }));
    for (const tree of this.trees) tree.load(new Float64Array(4 * ROOMY));
    this.load();
  }

  below = (limit) => Math.floor(this.random() * limit);
  anySquare = () => ({ x: this.below(SIDE), y: this.below(SIDE), side: 1 + this.below(8) });
  held = () => this.list.filter(Boolean);
  rows = () => this.list.flatMap((item) => (item ? [item.x, item.y, item.side, item.side] : [0, 0, 0, 0]));

  load() {
    this.list = Array.from({ length: COUNT }, (_, id) => ({ id, ...this.anySquare(), layer: 1, mask: -1 }));
    for (const tree of this.trees) tree.load(this.rows());
    for (const item of this.list) this.configure(item, { static: this.random() < this.staticShare });
  }

  clear() {
    this.list = [];
    for (const tree of this.trees) tree.clear();
    this.checkSearches();
    for (let i = 0; i < COUNT; i++) this.insert();
  }

  updateAll() {
    for (const item of this.held()) if (!item.static || this.random() < 0.01) Object.assign(item, this.anySquare());
    for (const tree of this.trees) tree.updateAll(this.rows());
  }

  insert() {
    const { x, y, side } = this.anySquare();
    const options = { layer: 1 << this.below(3), mask: 1 + this.below(7), static: this.random() < this.staticShare };
    const [id] = this.trees.map((tree) => tree.insert(x, y, side, side, options));
    this.list[id] = { id, x, y, side, ...options };
  }

  remove({ id }) {
    this.list[id] = undefined;
    for (const tree of this.trees) tree.remove(id);
  }

  move(item) {
    const { id, x, y, side } = Object.assign(item, this.anySquare());
    for (const tree of this.trees) tree.update(id, x, y, side, side);
  }

  configure(item, options) {
    Object.assign(item, options);
    for (const tree of this.trees) tree.configure(item.id, options);
  }

  /** `removals` is the share of the edits that remove. Scenery is left alone unless `editsStatics`. */
  edit(removals, editsStatics) {
    const [item, kind] = [this.list[this.below(this.list.length)], this.random()];
    if (item?.static && !editsStatics) return;
    if (!item) {
      if (removals < 1) this.insert();
    } else if (this.random() < removals) this.remove(item);
    else if (kind < 0.05) this.configure(item, { static: this.random() < this.staticShare });
    else if (kind < 0.2) this.configure(item, { layer: 1 << this.below(4), mask: this.below(16) });
    else this.move(item);
  }

  checkSearches(tree = this.trees[0]) {
    const mask = this.random() < 0.5 ? -1 : 1 << this.below(5);
    const area = { ...this.anySquare(), side: this.random() < 0.05 ? SIDE : 60 };
    const { x, y, side } = area;
    const wanted = this.list.filter((item) => item && item.layer & mask);
    const inArea = wanted.filter((item) => overlap(item, area));
    expect(tree.query(x, y, side, side, { mask }).join()).toBe(inArea.map(({ id }) => id).join());
    let nearest = wanted[0];
    for (const item of wanted) if (squaredGap(item, x, y) < squaredGap(nearest, x, y)) nearest = item;
    expect(tree.nearest(x, y, { mask })[0]).toBe(nearest?.id);
    const onRay = wanted.filter((item) => item.y <= y && y < item.y + item.side).sort((a, b) => a.x - b.x);
    expect(
      tree
        .raycastAll(-1, y + 0.5, 2 * SIDE, y + 0.5, { mask })
        .map(({ item }) => item)
        .join(),
    ).toBe(onRay.map(({ id }) => id).join());
  }

  checkPairs() {
    const wanted = [];
    const items = this.held().sort((a, b) => a.x - b.x);
    for (const [i, a] of items.entries()) {
      for (let j = i + 1; j < items.length && items[j].x <= a.x + a.side; j++) {
        const b = items[j];
        const mayPair = a.layer & b.mask && b.layer & a.mask && !(a.static && b.static);
        if (mayPair && overlap(a, b)) wanted.push(`${Math.min(a.id, b.id)},${Math.max(a.id, b.id)}`);
      }
    }
    const [often, seldom] = this.trees.map((tree) => tree.pairs().join());
    expect((often.match(/\d+,\d+/g) ?? []).sort()).toEqual(wanted.sort());
    expect(often).toBe(seldom);
  }
}

/** Returns how many renewals ended, and how many something else cut short. */
function play(backend, seed, frames) {
  const advance = vi.spyOn(Renewal.prototype, "advanceTo");
  const squares = new Squares(backend, seed);
  const tally = { ended: 0, cutShort: 0 };
  let [removals, editsStatics] = [0.1, false];
  for (let frame = 0; frame < frames; frame++) {
    if (frame % 100 === 99) {
      removals = squares.held().length > COUNT / 2 && squares.random() < 0.3 ? 1 : 0.1;
      editsStatics = squares.random() < 0.5;
    }
    const burst = squares.random() < 0.01 ? 150 : 14;
    for (let left = squares.below(burst); left >= 0; left--) squares.edit(removals, editsStatics);
    advance.mockClear();
    squares.checkSearches();
    const share = advance.mock.lastCall?.[0];
    if (share >= 1) validateTreeStack(squares.trees[0]);
    tally.ended += Number(share >= 1);
    if (!(share < 1 && squares.random() < 0.06)) continue;
    squares[["load", "clear", "updateAll", "checkPairs", "checkPairs"][squares.below(5)]]();
    squares.checkSearches(squares.trees[1]);
    tally.cutShort++;
  }
  squares.checkPairs();
  return tally;
}

describe.each(BACKENDS)("renewals among mixed calls, on %s", (backend) => {
  const check = (seeds, frames) => {
    const tallies = seeds.map((seed) => play(backend, seed, frames));
    expect(Math.min(...tallies.map(({ ended }) => ended))).toBeGreaterThan(2);
    expect(Math.max(...tallies.map(({ cutShort }) => cutShort))).toBeGreaterThan(0);
  };
  test("answer as a plain list does", () => check([1], 300));
  test("pairs are right after a renewal that only removals of scenery brought on", () => {
    const squares = new Squares(backend, MOSTLY_STATIC);
    squares.checkPairs();
    const advance = vi.spyOn(Renewal.prototype, "advanceTo");
    const hasEnded = () => advance.mock.lastCall?.[0] >= 1;
    for (const item of squares.held()) {
      if (!item.static || hasEnded()) continue;
      squares.remove(item);
      squares.trees[0].query(0, 0, 1, 1);
    }
    expect(hasEnded()).toBe(true);
    squares.checkPairs();
  });

  test("many seeds answer as a plain list does", { tags: ["soak"] }, () => check([2, 3, 4, 5, 6, 7], 800));
});
