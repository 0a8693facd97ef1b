import { ourCollide, ourQuadtree, ourRespawnedQuadtree, quadtreeTs } from "../contenders/objects";
import { boxIntersect, flatbush, ourUpdate, rbush } from "../contenders/pairs";
import {
  flatbushNearest,
  flatbushWindows,
  ourFewMoves,
  ourNearest,
  ourWindows,
  rbushWindows,
} from "../contenders/queries";
import { overRelease } from "../harness/targets";
import type { Mode, Scene, Suite } from "../harness/types";
import { fewMoves, moveAndQuery, movingFrames, nearestQueries, windowQueries } from "../scenes/boxes";
import { whole } from "../support/format";
import { joined, type Part } from "./parts";
import { itemsFor } from "./sizes";

function moveOne(count: number): Part {
  const scene: Scene = {
    name: `Move one of ${whole(count)}, query, repeat`,
    unit: "move and query",
    build: () => moveAndQuery(count),
    contenders: [...ourWindows, rbushWindows],
  };
  return { scenes: [scene] };
}

function fewOfMany(count: number): Part {
  const scene: Scene = {
    name: `100 updates and a query among ${whole(count)}`,
    unit: "frame",
    build: () => fewMoves(count, 100),
    contenders: ourFewMoves,
    // The trees are renewed only three times in a pass, so that code needs a few passes to be compiled.
    patience: 4,
  };
  const target = overRelease("The worst frame of a few updates among many", [scene], { time: "worstMs", atLeast: 10 });
  return { scenes: [scene], targets: [target] };
}

function scenery(staticCount: number): Part {
  const movingCount = staticCount / 100;
  const scene: Scene = {
    name: `Updates and pairs, ${whole(staticCount)} static and ${whole(movingCount)} moving`,
    unit: "frame",
    build: () => movingFrames(movingCount, staticCount),
    contenders: [...ourUpdate, flatbush, boxIntersect, rbush],
  };
  const base: Scene = {
    name: `Updates and pairs, all ${whole(staticCount + movingCount)} moving`,
    unit: "frame",
    build: () => movingFrames(staticCount + movingCount),
    contenders: ourUpdate,
  };
  return { scenes: [scene, base] };
}

function smallQueries(count: number): Part {
  const scene: Scene = {
    name: `Small query among ${whole(count)}`,
    unit: "query",
    build: () => windowQueries(count, count / 20),
    contenders: [...ourWindows, flatbushWindows, rbushWindows],
    isCore: true,
  };
  return { scenes: [scene], targets: [overRelease("A query", [scene])] };
}

function nearest(boxCount: number, count: number): Part {
  const scene: Scene = {
    name: `Nearest ${count} among ${whole(boxCount)}`,
    unit: "query",
    build: () => nearestQueries(boxCount, boxCount / 20, count),
    contenders: [...ourNearest, flatbushNearest],
  };
  return { scenes: [scene] };
}

function objects(count: number): Part {
  const name = `${whole(count)} moving objects`;
  const scenes = [
    { name, contenders: [...ourQuadtree, ...ourCollide, quadtreeTs] },
    { name: `${name}, after removals and spawns`, contenders: ourRespawnedQuadtree },
  ].map((scene): Scene => ({ ...scene, unit: "frame", build: () => movingFrames(count), isCore: true }));
  // Pairs come in a fixed order, which may cost a fifth more time.
  return { scenes, targets: scenes.map((scene) => overRelease(scene.name, [scene], { atLeast: 0.83 })) };
}

export function collisionSuite(mode: Mode): Suite {
  const count = { full: 100_000, quick: 20_000, toy: 1000 }[mode];
  return joined("Collision in a running game", [
    moveOne(count),
    fewOfMany(10 * count),
    scenery(count),
    smallQueries(count),
    nearest(count, 1),
    nearest(count, 10),
    objects(itemsFor(mode, 1000)),
    objects(itemsFor(mode, 10_000)),
  ]);
}
