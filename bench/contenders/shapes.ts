// Polygons, piercing rays and entity columns.
import type { Hit } from "gamestruct";
import { onBothBackends, peer, type Trial, trial } from "../harness/types";
import { arePairs } from "../scenes/pair-oracle";
import type { EntityFrames, PiercingRays, PolygonFrames } from "../scenes/shapes";
import { listTrial, PairList } from "./pair-list";

export const ourPolygons = onBothBackends<PolygonFrames>(async (input, backend) => {
  const { Polygon, Quadtree } = await import("gamestruct");
  const bodies = input.outlines.map((outline, id) => Object.assign(new Polygon(outline), { id }));
  type Body = (typeof bodies)[number];
  const tree = new Quadtree<Body>({ backend });
  for (const body of bodies) tree.insert(body);
  const list = new PairList(input);
  const visit = (a: Body, b: Body) => list.add(a.id, b.id);
  return listTrial(input, list, (frame) => {
    const { poses } = input.frames[frame];
    for (const body of bodies) {
      body.x = poses[3 * body.id];
      body.y = poses[3 * body.id + 1];
      body.rotation = poses[3 * body.id + 2];
    }
    tree.updateAll();
    tree.forEachPair(visit);
  });
});

/** Its quickest way: padding spares most reinsertions, and `checkAll` would test every pair from both sides. */
export const check2d = peer<PolygonFrames>("check2d", async (input) => {
  const system = new (await import("check2d")).System();
  const bodies = input.outlines.map((outline, id) => {
    const [x, y] = input.frames[0].poses.subarray(3 * id);
    return system.createPolygon({ x, y }, outline, { padding: 4, userData: { id } });
  });
  const list = new PairList(input);
  return listTrial(input, list, (frame) => {
    const { poses } = input.frames[frame];
    bodies.forEach((body, id) => {
      body.setPosition(poses[3 * id], poses[3 * id + 1], false);
      body.setAngle(poses[3 * id + 2], false);
      body.updateBody();
    });
    bodies.forEach((body, id) => {
      for (const other of system.search(body)) {
        if (id < other.userData.id && system.checkCollision(body, other)) list.add(id, other.userData.id);
      }
    });
  });
});

function rayTrial(
  { rays }: PiercingRays,
  castAll: (x0: number, y0: number, x1: number, y1: number) => Hit<number>[],
): Trial {
  return trial({
    cases: rays.length,
    run(ray) {
      const { ends } = rays[ray];
      return castAll(ends[0], ends[1], ends[2], ends[3]);
    },
    check: (hits, ray) => hits.map(({ item }) => item).join() === rays[ray].ids.join(),
  });
}

export const ourRays = onBothBackends<PiercingRays>(async (input, backend) => {
  const tree = new (await import("gamestruct")).PackedQuadtree({ backend });
  tree.load(input.circles, { format: "circle" });
  return rayTrial(input, (x0, y0, x1, y1) => tree.raycastAll(x0, y0, x1, y1));
});

/** One tight loop over a typed array, which knows that every shape is a circle. */
export const bruteForceRays = peer<PiercingRays>("brute force", async (input) => {
  const { circles } = input;
  return rayTrial(input, (x0, y0, x1, y1) => {
    const length = Math.sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2);
    const [unitX, unitY] = [(x1 - x0) / length, (y1 - y0) / length];
    const hits: Hit<number>[] = [];
    for (let at = 0; at < circles.length; at += 3) {
      const toX = circles[at] - x0;
      const toY = circles[at + 1] - y0;
      const radius = circles[at + 2];
      const across = toY * unitX - toX * unitY;
      if (Math.abs(across) >= radius) continue;
      const along = toX * unitX + toY * unitY - Math.sqrt(radius * radius - across * across);
      if (along < 0 || along > length) continue;
      const normalX = (along * unitX - toX) / radius;
      const normalY = (along * unitY - toY) / radius;
      hits.push({ item: at / 3, t: along / length, x: x0 + along * unitX, y: y0 + along * unitY, normalX, normalY });
    }
    return hits.sort((a, b) => a.t - b.t);
  });
});

export const ourEntities = onBothBackends<EntityFrames>(async ({ ids, rowOf, frames }, backend) => {
  const tree = new (await import("gamestruct")).PackedQuadtree({ backend });
  const columns = structuredClone(frames[0].columns);
  tree.load(columns, { ids });
  return trial({
    cases: frames.length,
    // Moving the entities is the game's work.
    before(frame) {
      columns.x.set(frames[frame].columns.x);
      columns.y.set(frames[frame].columns.y);
    },
    run() {
      tree.updateAll(columns, { ids });
      return tree.pairs();
    },
    check: (pairs, frame) =>
      arePairs(
        pairs.map((id) => rowOf[id]),
        frames[frame].pairs,
      ),
  });
});
