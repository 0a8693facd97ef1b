// A whole game, saved at a random frame as the manual says, goes on exactly as one that was never saved.
import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Grid, IndexedPriorityQueue, PathFollower, Polygon, PriorityQueue, Quadtree } from "../../bindings";
import { BACKENDS, on } from "../support/backends";

const SIDE = 14;
const FRAMES = 120;

function treeOf(things, backend) {
  const tree = on(backend, new Quadtree({ backend, shapeOf: ({ body }) => body }));
  for (const thing of things) tree.insert(thing, thing.options);
  tree.contacts();
  return tree;
}

function newGame(backend) {
  const lift = { name: "lift", body: Polygon.box(3, 0.5, { x: 7, y: 7 }), options: { layer: 2 } };
  return {
    names: 0,
    grid: on(backend, new Grid(SIDE, SIDE, { backend })),
    orders: on(backend, new PriorityQueue({ backend })),
    deaths: on(backend, new IndexedPriorityQueue({ backend })),
    tree: treeOf([lift], backend),
  };
}

const save = (game) => JSON.stringify({ ...game, tree: [...game.tree] });

function load(text, backend) {
  const { names, grid, orders, deaths, tree } = JSON.parse(text);
  const things = tree.map(({ body, follower, ...rest }) => ({
    ...rest,
    body: body.format ? Polygon.fromJSON(body) : body,
    follower: follower && PathFollower.fromJSON(follower),
  }));
  return {
    names,
    grid: on(backend, Grid.fromJSON(grid, { backend })),
    orders: on(backend, PriorityQueue.fromJSON(orders, { backend })),
    deaths: on(backend, IndexedPriorityQueue.fromJSON(deaths, { backend })),
    tree: treeOf(things, backend),
  };
}

/** Whole numbers make many ties, and who wins each decides who gets the next random number. Returns what happened. */
function play(game, seed, frame) {
  const { grid, orders, deaths, tree } = game;
  const random = seededRandom(seed + 7919 * frame);
  const whole = (most) => Math.floor(most * random());
  const cell = () => ({ x: whole(SIDE), y: whole(SIDE) });
  const named = (name) => [...tree].find((thing) => thing.name === name);

  const lift = named("lift");
  lift.body.y = 7 + 4 * (Math.abs((frame % 20) - 10) / 5 - 1);
  tree.update(lift);
  grid.setCost(whole(SIDE), whole(SIDE), [1, 1, 3, Infinity][whole(4)]);
  for (let spawns = whole(4); spawns > 0; spawns--) {
    const [name, at, isCoin] = [game.names++, cell(), random() < 0.3];
    const body = isCoin ? Polygon.box(1, 1, at) : { ...at, radius: 0.5 };
    const thing = {
      name,
      body,
      options: isCoin ? { static: true } : {},
      follower: isCoin ? undefined : new PathFollower([at]),
    };
    tree.insert(thing, thing.options);
    deaths.push(name, frame + 10 + whole(20));
    if (!isCoin) orders.push(name, frame);
  }
  while (deaths.peekPriority() <= frame) tree.remove(named(deaths.pop()));

  for (let turns = 0; turns < 3 && orders.length > 0; turns++) {
    const unit = named(orders.pop());
    if (!unit) continue;
    const [prey] = tree.nearest(cell(), { filter: ({ options }) => options.static });
    unit.follower.follow(grid.findPath(unit.follower.target, prey?.body ?? cell(), { partial: true }).path);
    orders.push(unit.name, frame + whole(3));
  }
  for (const { body, follower } of tree) {
    if (!follower) continue;
    follower.advance(0.25);
    const { dx, dy } = tree.move(body, follower.x - body.x, follower.y - body.y, { mask: 2 });
    Object.assign(body, { x: body.x + dx, y: body.y + dy });
  }
  tree.updateAll();
  tree.forEachPair((a, b) => {
    if (a.options.static && b.follower && random() < 0.3) tree.remove(a);
    else if (a.follower && b.follower && random() < 0.05) tree.remove(b);
  });
  const { entered, exited } = tree.contacts();
  return [entered, exited].map((pairs) => pairs.flat().map(({ name }) => name));
}

test.each(BACKENDS)(
  "a game that is resumed on %s stays bit for bit with one that ran on",
  { tags: ["soak"] },
  (backend) => {
    const property = fc.property(
      fc.nat(1e6),
      fc.nat(FRAMES - 30),
      fc.constantFrom(...BACKENDS),
      (seed, savedAt, first) => {
        const original = newGame(first);
        let resumed: unknown;
        let contacts = 0;
        for (let frame = 0; frame < FRAMES; frame++) {
          const events = play(original, seed, frame);
          if (resumed) expect(play(resumed, seed, frame)).toEqual(events);
          if (resumed) contacts += events[0].length;
          if (frame === savedAt) resumed = load(save(original), backend);
        }
        const state = (game) => JSON.parse(save(game));
        expect(state(resumed)).toEqual(state(original));
        expect([contacts > 0, original.tree.size < original.names / 2]).toEqual([true, true]);
      },
    );
    fc.assert(property, { numRuns: 12 });
  },
);
