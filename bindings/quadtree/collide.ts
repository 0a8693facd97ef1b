import type { Backend } from "../backend/choice";
import { checkFunction, checkIterable } from "../common/checks";
import { checkOptions } from "../common/options";
import type { Shape } from "../geometry/shapes";
import { readShapes } from "./input/bulk-input";
import { readSettings, type Settings } from "./input/options";
import { Rows } from "./input/rows";
import { findPairs, visitPairs } from "./queries/pairs";
import { Items } from "./store/items";
import type { QuadtreeOptions } from "./types";

/** Options of `collide`. `shapeOf` is needed for items that are not shapes themselves. */
export type CollideOptions<T> = QuadtreeOptions & { shapeOf?: (item: T) => Shape };

type WithShapeOf<T> = CollideOptions<T> & { shapeOf: (item: T) => Shape };
type Visit = (a: unknown, b: unknown) => void;

const IN_A = 1;
const IN_B = 2;
/** A larger tree is not kept for the next call. */
const MAX_KEPT_CAPACITY = 1 << 19;

/** A tree is taken out while in use, so a call from within a callback gets another. They hold no user's object. */
const spareTrees: Record<Backend, Items[]> = { wasm: [], ts: [] };

/**
 * Visits every overlapping pair of the items once, with no tree to manage, and returns the number of pairs.
 *
 * @example
 * collide(balls, (a, b) => bounce(a, b));
 */
export function collide<A extends Shape>(
  items: Iterable<A>,
  visit: (a: A, b: A) => void,
  options?: CollideOptions<A>,
): number;
/** Visits every overlapping pair of the items once, reading their shapes with `shapeOf`. Returns the number of pairs. */
export function collide<A>(items: Iterable<A>, visit: (a: A, b: A) => void, options: WithShapeOf<A>): number;
/**
 * Visits every overlapping pair of an item of `groupA` and one of `groupB`, and returns the number of pairs. An item
 * never pairs with itself, and a pair comes once even when both of its items are in both groups.
 *
 * @example
 * collide(bullets, enemies, (bullet, enemy) => enemy.hurt(bullet.damage));
 */
export function collide<A extends Shape, B extends Shape>(
  groupA: Iterable<A>,
  groupB: Iterable<B>,
  visit: (a: A, b: B) => void,
  options?: CollideOptions<A | B>,
): number;
/** Visits every overlapping pair across two groups, reading shapes with `shapeOf`. Returns the number of pairs. */
export function collide<A, B>(
  groupA: Iterable<A>,
  groupB: Iterable<B>,
  visit: (a: A, b: B) => void,
  options: WithShapeOf<A | B>,
): number;
export function collide(first: Iterable<unknown>, second: unknown, third?: unknown, fourth?: unknown): number {
  const hasTwoGroups =
    typeof second !== "function" && (typeof third === "function" || Symbol.iterator in Object(second));
  const visit = checkFunction("visit", (hasTwoGroups ? third : second) as Visit);
  const options = ((hasTwoGroups ? fourth : third) ?? {}) as CollideOptions<unknown>;
  const settings = readSettings(checkOptions("collide", options));
  const { shapeOf } = options;
  if (shapeOf !== undefined) checkFunction("shapeOf", shapeOf);

  const tree = takeTree(settings);
  try {
    if (!hasTwoGroups) return collideWithin(tree, [...checkIterable("items", first)], visit, shapeOf);
    return collideAcross(
      tree,
      checkIterable("groupA", first),
      checkIterable("groupB", second as Iterable<unknown>),
      visit,
      shapeOf,
    );
  } finally {
    if (tree.capacity > MAX_KEPT_CAPACITY) tree.dispose();
    else spareTrees[settings.backend].push(tree);
  }
}

function takeTree(settings: Settings): Items {
  const tree = spareTrees[settings.backend].pop() ?? new Items(settings);
  tree.settings = settings;
  return tree;
}

function loadAndPair<T>(tree: Items, objects: T[], shapeOf?: (item: T) => Shape, layers?: number[]): number {
  const rows = Rows.take(objects.length);
  readShapes(rows, objects, shapeOf);
  rows.layers = layers;
  rows.masks = layers?.map((layer) => (layer & IN_A ? IN_B : 0) | (layer & IN_B ? IN_A : 0));
  tree.load(rows);
  rows.release();
  return findPairs(tree);
}

function collideWithin<T>(tree: Items, listed: T[], visit: Visit, shapeOf?: (item: T) => Shape): number {
  // A Set of the items would cost as much as all the rest. An item listed twice touches itself, which gives it away.
  let objects = tree.settings.touching ? listed : [...new Set(listed)];
  let count = loadAndPair(tree, objects, shapeOf);
  const { ids, start } = tree.kernel.found;
  for (let at = start; at < start + 2 * count; at += 2) {
    if (objects[ids[at]] !== objects[ids[at + 1]]) continue;
    objects = [...new Set(listed)];
    count = loadAndPair(tree, objects, shapeOf);
    break;
  }
  return visitPairs(tree, count, (a, b) => visit(objects[a], objects[b]), false);
}

/** The groups are two layers of one tree, each masking out its own. */
function collideAcross<T>(
  tree: Items,
  groupA: Iterable<T>,
  groupB: Iterable<T>,
  visit: Visit,
  shapeOf?: (item: T) => Shape,
): number {
  const groupsOf = new Map<T, number>();
  for (const item of groupA) groupsOf.set(item, IN_A);
  for (const item of groupB) groupsOf.set(item, (groupsOf.get(item) ?? 0) | IN_B);
  const objects = [...groupsOf.keys()];
  const layers = [...groupsOf.values()];
  // The lower id is always in group A, but the higher may be there only.
  const visitIds = (a: number, b: number): void =>
    layers[b] & IN_B ? visit(objects[a], objects[b]) : visit(objects[b], objects[a]);
  return visitPairs(tree, loadAndPair(tree, objects, shapeOf, layers), visitIds, false);
}
