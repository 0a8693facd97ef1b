import { COLLIDE, ourCollide, ourQuadtree, quadtreeTs } from "../contenders/objects";
import { boxIntersect, flatbush, ourUpdate, rbush } from "../contenders/pairs";
import { flatbushNearest, flatbushWindows, ourNearest, ourWindows, rbushWindows } from "../contenders/queries";
import { faster, noDearer } from "../harness/targets";
import { type Mode, type Scene, type Suite, WASM, withRelease } from "../harness/types";
import { moveAndQuery, movingFrames, nearestQueries, windowQueries } from "../scenes/boxes";
import { whole } from "../support/format";
import { joined, type Part } from "./parts";
import { itemsFor } from "./sizes";

function moveOne(count: number): Part {
  const scene: Scene = {
    name: `Move one of ${whole(count)}, query, repeat`,
    unit: "move and query",
    build: () => moveAndQuery(count),
    contenders: [...withRelease(ourWindows), rbushWindows],
  };
  const terms = { scenes: [scene], ours: WASM, rivals: [rbushWindows], atLeast: 2 };
  return { scenes: [scene], targets: [faster("Move one and query: wasm over rbush", terms)] };
}

function scenery(staticCount: number): Part {
  const movingCount = staticCount / 100;
  const scene: Scene = {
    name: `Updates and pairs, ${whole(staticCount)} static and ${whole(movingCount)} moving`,
    unit: "frame",
    build: () => movingFrames(movingCount, staticCount),
    contenders: [...withRelease(ourUpdate), flatbush, boxIntersect, rbush],
  };
  const base: Scene = {
    name: `Updates and pairs, all ${whole(staticCount + movingCount)} moving`,
    unit: "frame",
    build: () => movingFrames(staticCount + movingCount),
    contenders: withRelease(ourUpdate),
  };
  const label = "Static scenery: wasm's time over that with all moving";
  return { scenes: [scene, base], targets: [noDearer(label, { scene, base, ours: WASM, atMost: 0.2 })] };
}

function smallQueries(count: number): Part {
  const scene: Scene = {
    name: `Small query among ${whole(count)}`,
    unit: "query",
    build: () => windowQueries(count, count / 20),
    contenders: [...withRelease(ourWindows), flatbushWindows, rbushWindows],
  };
  const terms = { scenes: [scene], ours: WASM, rivals: [flatbushWindows], atLeast: 1.5 };
  return { scenes: [scene], targets: [faster("Small query: wasm over flatbush", terms)] };
}

function nearest(boxCount: number, count: number): Part {
  const scene: Scene = {
    name: `Nearest ${count} among ${whole(boxCount)}`,
    unit: "query",
    build: () => nearestQueries(boxCount, boxCount / 20, count),
    contenders: [...withRelease(ourNearest), flatbushNearest],
  };
  const terms = { scenes: [scene], ours: WASM, rivals: [flatbushNearest], atLeast: 1.5 };
  return { scenes: [scene], targets: [faster(`Nearest ${count}: wasm over flatbush`, terms)] };
}

function objects(count: number): Part {
  const scene: Scene = {
    name: `${whole(count)} moving objects`,
    unit: "frame",
    build: () => movingFrames(count),
    contenders: [...withRelease(ourQuadtree), ...withRelease(ourCollide), quadtreeTs],
  };
  const terms = { scenes: [scene], rivals: [quadtreeTs], atLeast: 10 };
  return {
    scenes: [scene],
    targets: [
      faster(`${scene.name}: wasm Quadtree over quadtree-ts`, { ...terms, ours: WASM }),
      faster(`${scene.name}: wasm collide over quadtree-ts`, { ...terms, ours: WASM + COLLIDE }),
    ],
  };
}

export function collisionSuite(mode: Mode): Suite {
  const count = { full: 100_000, quick: 20_000, toy: 1000 }[mode];
  return joined("Collision in a running game", [
    moveOne(count),
    scenery(count),
    smallQueries(count),
    nearest(count, 1),
    nearest(count, 10),
    objects(itemsFor(mode, 1000)),
    objects(itemsFor(mode, 10_000)),
  ]);
}
