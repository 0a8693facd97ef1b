import { cornerRays, ourLights } from "../contenders/lights";
import { bump, ourMove } from "../contenders/movers";
import { bruteForceRays, check2d, ourEntities, ourPolygons, ourRays } from "../contenders/shapes";
import { faster, overRelease } from "../harness/targets";
import type { Contender, Mode, Scene, Suite } from "../harness/types";
import { type LightKind, type Lights, lightsAmong } from "../scenes/lights";
import { platformer } from "../scenes/platformer";
import { entityFrames, piercingRays, turningPolygons } from "../scenes/shapes";
import { whole } from "../support/format";
import { joined, type Part } from "./parts";
import { itemsFor } from "./sizes";

function polygons(count: number): Part {
  const name = `${whole(count)} moving, turning polygons and their pairs`;
  const scenes = [{ name, unit: "frame", build: () => turningPolygons(count), contenders: [...ourPolygons, check2d] }];
  return {
    scenes,
    headlines: [{ work: name, scenes, rivals: [check2d] }],
    targets: [overRelease("Turning polygons", scenes, { atLeast: 2, aim: 4 })],
  };
}

function bodies(count: number): Part {
  const name = `move and update for ${whole(count)} bodies on a tile level`;
  const scenes = [
    { name, unit: "frame", build: () => platformer(count), contenders: [...ourMove, bump], isCore: true },
  ];
  return { scenes, targets: [overRelease("move", scenes)] };
}

function rays(count: number, share: number): Part {
  const name = `raycastAll through about ${100 * share}% of ${whole(count)} circles`;
  const build = () => piercingRays(count, share * count);
  const scenes = [{ name, unit: "ray", build, contenders: [...ourRays, bruteForceRays], patience: 4 }];
  return { scenes, targets: [faster(`${name}: wasm over brute force`, scenes, [bruteForceRays], { atLeast: 2 })] };
}

function entities(count: number, slots: number): Part {
  const scenes = [slots, count].map(
    (rows): Scene => ({
      name: `updateAll and pairs, ${whole(count)} entities ${rows > count ? `by ids in ${whole(rows)} rows` : "packed"}`,
      unit: "frame",
      build: () => entityFrames(count, rows),
      contenders: ourEntities,
      patience: 4,
    }),
  );
  return { scenes };
}

function lights(count: number): Part {
  const scene = (kind: LightKind, rivals: Contender<Lights>[]): Scene => ({
    name: `A light among ${whole(count)} ${kind} in range`,
    unit: "light",
    build: () => lightsAmong(count, kind),
    contenders: [...ourLights, ...rivals],
    isNew: true,
    patience: 4,
  });
  const straight = [scene("boxes", [cornerRays]), scene("turned polygons", [cornerRays])];
  return {
    scenes: [...straight, scene("circles", [])],
    targets: [faster("A light: wasm over three rays at each corner", straight, [cornerRays], { atLeast: 3, aim: 10 })],
  };
}

export function shapesSuite(mode: Mode): Suite {
  return joined("Polygons, characters and rays", [
    polygons(itemsFor(mode, 5000)),
    bodies(itemsFor(mode, 1000)),
    rays(itemsFor(mode, 5000), 0.04),
    rays(itemsFor(mode, 5000), 0.01),
    lights(mode === "toy" ? 10 : 200),
    entities(itemsFor(mode, 4000), itemsFor(mode, 10_000)),
  ]);
}
