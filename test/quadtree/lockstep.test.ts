import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Quadtree } from "../../bindings";
import { on } from "../support/backends";
import { forceEviction, SCENES } from "../support/quadtree-scenes";

/** A game in which the order of pairs and every bit of a hit feed back into the next frame. */
function play(backend, meddle) {
  const random = seededRandom(11);
  const tree = on(backend, new Quadtree({ backend }));
  const hash = createHash("sha256");
  let nextId = 0;
  const spawn = (options) => {
    const body = { ...SCENES.scatter(random, 70), id: nextId++, vx: random() - 0.5, vy: random() - 0.5 };
    tree.insert(body, options);
    meddle(tree, body);
    return body;
  };
  const walls = Array.from({ length: 150 }, () => spawn({ static: true }));
  const bodies = Array.from({ length: 200 }, (_, i) => spawn(i % 2 ? { layer: 2, mask: ~2 } : {}));
  for (let frame = 0; frame < 1000; frame++) {
    for (const body of bodies) {
      const hit = body.id % 20 === frame % 20 ? tree.sweep(body, body.vx, body.vy) : undefined;
      body.x = hit ? hit.x : body.x + body.vx;
      body.y = hit ? hit.y : body.y + body.vy;
      body.vx += (hit?.normalX ?? 0) / 8 - body.x / 4096;
      body.vy += (hit?.normalY ?? 0) / 8 - body.y / 4096;
    }
    tree.updateAll();
    meddle(tree, bodies[0]);
    const group = frame % 25 ? bodies : walls;
    tree.remove(group.shift());
    group.push(spawn({ static: group === walls }));
    tree.forEachPair((a, b) => {
      [a.vx, b.vx, a.vy, b.vy] = [b.vx, a.vx, b.vy, a.vy];
    });
    const { entered, exited } = tree.contacts();
    const seen = [
      ...entered.flat(),
      ...exited.flat(),
      ...tree.nearest(bodies[0], { count: 3 }),
      ...tree.query(bodies[1]),
    ];
    hash.update(Float64Array.from(seen.flatMap(({ id, x, y }) => [id, x, y])));
  }
  return hash.digest("hex");
}

function extraReads() {
  const random = seededRandom(12);
  return (tree, body) => {
    const choice = random();
    if (choice < 0.3) tree.query(body);
    else if (choice < 0.5) tree.nearest(body, { count: 5 });
    else if (choice < 0.6) tree.pairs();
    else if (choice < 0.7) tree.raycast(body, { x: 0, y: 0 });
    else if (choice < 0.72) tree.cells();
    else if (choice < 0.74) tree.pairsWith(tree);
    else if (choice < 0.742) forceEviction();
  };
}

test("1,000 frames give one hash on both backends, whatever else is read", { tags: ["soak"] }, () => {
  const hash = play("wasm", () => {});
  expect([play("ts", () => {}), play("ts", extraReads()), play("wasm", extraReads())]).toEqual([hash, hash, hash]);
});
