import { deepStrictEqual as same } from "node:assert";
import { expect } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Model, overlaps, pairList, solidOf } from "./quadtree-oracle";
import { insertShape, packedTree, packShapes, pick, queryShape, treeOptions, updateShape } from "./quadtree-scenes";
import { validateTreeStack } from "./quadtree-validators";

/** Makes the same random edits to a model and to a tree on each backend, and compares their answers. */
export class Trial {
  constructor(seed, size, scene, itemOptions) {
    const random = seededRandom(seed);
    const options = treeOptions(random);
    Object.assign(this, { random, size, model: new Model(options.touching) });
    this.shape = () => scene(random, 4 + Math.ceil(3 * Math.sqrt(size)));
    this.itemOptions = () => itemOptions(random);
    this.trees = [packedTree("wasm", options), packedTree("ts", options)];
    // It is read only by checkPairs, to show that other reads leave no trace.
    this.unread = packedTree(pick(random, ["wasm", "ts"]), options);
    this.alone = packedTree("ts");
    if (random() < 0.5) this.load();
    else for (let i = 0; i < size; i++) this.insert();
  }

  /** The answer of both backends, which must agree to the bit. */
  ask(call, trees = this.trees) {
    const [first, ...rest] = trees.map(call);
    for (const answer of rest) same(answer, first);
    return first;
  }

  edit(call) {
    return this.ask(call, [...this.trees, this.unread]);
  }

  insert() {
    const [shape, options] = [this.shape(), this.itemOptions()];
    const id = this.edit((tree) => insertShape(tree, shape, options));
    same(this.model.items.has(id), false);
    this.model.add(id, shape, options);
  }

  load() {
    const { shapes, input, options } = packShapes(this.random, Array.from({ length: this.size }, this.shape));
    const settings = shapes.map(() => (input.x ? { layer: 1, mask: -1, ...this.itemOptions(), static: false } : {}));
    if (input.x) for (const field of ["layer", "mask"]) input[field] = settings.map((setting) => setting[field]);
    this.edit((tree) => tree.load(input, options));
    this.model.items.clear();
    for (const [id, shape] of shapes.entries()) this.model.add(id, shape, settings[id]);
  }

  updateAll() {
    const length = Math.max(-1, ...this.model.items.keys()) + 1;
    const rows = Array.from({ length }, (_, id) => (this.model.items.has(id) ? this.shape() : { x: NaN, y: NaN }));
    const { shapes, input, options } = packShapes(this.random, rows);
    this.edit((tree) => tree.updateAll(input, options));
    for (const id of this.model.items.keys()) this.model.move(id, shapes[id]);
  }

  editOne() {
    const [id, choice] = [Math.floor(this.random() * (this.size + 2)), this.random()];
    if (!this.model.items.has(id) || choice < 0.15) return this.insert();
    if (choice < 0.3) {
      this.model.items.delete(id);
      expect(this.edit((tree) => [tree.remove(id), tree.has(id), tree.remove(id)])).toEqual([true, false, false]);
    } else if (choice < 0.45) {
      const options = Object.fromEntries(Object.entries(this.itemOptions()).filter(() => this.random() < 0.7));
      this.edit((tree) => tree.configure(id, options));
      Object.assign(this.model.items.get(id), options);
    } else {
      const shape = this.shape();
      this.edit((tree) => updateShape(tree, id, shape));
      this.model.move(id, shape);
    }
  }

  editSome() {
    const choice = this.random();
    if (choice < 0.03) this.load();
    else if (choice < 0.08) this.updateAll();
    else if (choice < 0.09) {
      this.edit((tree) => tree.clear());
      this.model.items.clear();
    } else for (let left = pick(this.random, [1, 1, 3, 20, this.size / 10]); left > 0; left--) this.editOne();
    expect(this.edit((tree) => tree.size)).toBe(this.model.items.size);
  }

  queryOptions() {
    return pick(this.random, [undefined, {}, { mask: ~2 }, { mask: 2 ** 31 + 2 }, { filter: (id) => id % 3 === 0 }]);
  }

  checkQuery() {
    const [shape, options] = [this.shape(), this.queryOptions()];
    if (this.random() < 0.2 && shape.width) Object.assign(shape, { width: shape.width * 30, height: shape.width * 30 });
    const found = this.ask((tree) => queryShape(tree, shape, options));
    for (const tree of this.trees) validateTreeStack(tree, options?.mask);
    expect(found).toEqual(this.model.query(shape, options));
  }

  checkNearest() {
    const { x, y, width } = this.shape();
    const count = pick(this.random, [undefined, 2, 10, 70]);
    const options = { ...this.queryOptions(), count, maxDistance: pick(this.random, [undefined, undefined, width, 0]) };
    const found = this.ask((tree) => tree.nearest(x, y, options));
    const distance = (id) => this.model.distanceTo(id, { x, y });
    const candidates = this.model.candidates(options);
    const sorted = candidates.map(({ id }) => distance(id)).sort((a, b) => a - b);
    // The oracle rounds its square roots differently.
    const slack = (id) => 1e-14 * (distance(id) + this.model.items.get(id).radius) + Number.MIN_VALUE;
    const within = (sign) =>
      candidates.filter(({ id }) => distance(id) + sign * slack(id) <= (options.maxDistance ?? Infinity));
    expect(found.length).toBeGreaterThanOrEqual(Math.min(count ?? 1, within(1).length));
    expect(found.length).toBeLessThanOrEqual(Math.min(count ?? 1, within(-1).length));
    expect(candidates.filter(({ id }) => found.includes(id)).length).toBe(found.length);
    expect(found.filter((id, rank) => !(Math.abs(distance(id) - sorted[rank]) <= slack(id)))).toEqual([]);
  }

  /** The search of the tree must give the best of the hits on each item alone. casts.test.ts checks those hits. */
  checkCast() {
    const held = this.model.items.get(Math.floor(this.random() * this.size * 3));
    const [from, to, options] = [held?.shape ?? this.shape(), this.shape(), this.queryOptions()];
    const [dx, dy] = [to.x - from.x, to.y - from.y].map((delta) => delta * pick(this.random, [1, 1, 0.125, 0]));
    const isRay = !held && this.random() < 0.4;
    const cast = (tree, mover, options?) =>
      isRay ? tree.raycast(from.x, from.y, to.x, to.y, options) : tree.sweep(mover, dx, dy, options);
    let best: unknown;
    const wouldPair = (item) => item.layer & held.mask && item.mask & held.layer;
    const solids = this.model
      .candidates(options)
      .filter((item) => !held || options?.mask !== undefined || wouldPair(item));
    for (const { id, shape } of solids) {
      this.alone.clear();
      insertShape(this.alone, shape);
      const hit = id === held?.id ? undefined : cast(this.alone, from);
      if (hit && (!best || hit.t < best.t)) best = { ...hit, item: id };
    }
    const hit = this.ask((tree) => cast(tree, held?.id ?? from, options));
    expect([hit?.item, hit?.t]).toEqual([best?.item, best?.t]);
    if (!hit) return;

    // Neighbours may shift the place by a rounding, since it must be clear of them all.
    const scale = Math.max(...[...Object.values(from), to.x, to.y, best.x, best.y].map(Math.abs), 1e-290);
    expect(Math.hypot(hit.x - best.x, hit.y - best.y)).toBeLessThanOrEqual(1e-12 * scale);
    const [start, end] = [from, hit].map(({ x, y }) => solidOf(isRay ? { x, y } : { ...from, x, y }));
    const isEntered = (item) => item !== held && overlaps(item, end, false) && !overlaps(item, start, false);
    expect(solids.filter(isEntered)).toEqual([]);
  }

  checkPairs() {
    const pairs = this.edit((tree) => tree.pairs());
    for (const tree of this.trees) validateTreeStack(tree);
    same(pairList(pairs), this.model.pairs());
    for (const tree of this.trees) {
      const visited = [];
      expect(tree.forEachPair((a, b) => visited.push(a, b))).toBe(pairs.length / 2);
      same(visited, [...pairs]);
    }
    const { entered, exited } = this.edit((tree) => tree.contacts());
    same({ entered: pairList(entered), exited: pairList(exited) }, this.model.contacts());
    this.edit((tree) => tree.cells());
  }

  checkPairsWith(other) {
    const [first, ...rest] = other.trees.map((theirs) => this.edit((tree) => tree.pairsWith(theirs)));
    same(rest, [first]);
    same(pairList(first), this.model.pairsWith(other.model));
  }
}
