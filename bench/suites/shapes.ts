import { bump, ourMove } from "../contenders/movers";
import { bruteForceRays, check2d, ourEntities, ourPolygons, ourRays } from "../contenders/shapes";
import { faster, noDearer } from "../harness/targets";
import { type Contender, type Mode, type Scene, type Suite, WASM } from "../harness/types";
import { platformer } from "../scenes/platformer";
import { entityFrames, piercingRays, turningPolygons } from "../scenes/shapes";
import { whole } from "../support/format";
import { joined, type Part } from "./parts";
import { itemsFor } from "./sizes";

/** The last of the scene's contenders is the rival. */
function race(scene: Scene, atLeast: number): Part {
  const rival = scene.contenders.at(-1) as Contender;
  const terms = { scenes: [scene], ours: WASM, rivals: [rival], atLeast };
  return { scenes: [scene], targets: [faster(`${scene.name}: wasm over ${rival.name}`, terms)] };
}

function polygons(count: number): Part {
  const name = `${whole(count)} moving, turning polygons and their pairs`;
  const contenders = [...ourPolygons, check2d];
  const part = race({ name, unit: "frame", build: () => turningPolygons(count), contenders }, 5);
  return { ...part, headlines: [{ work: name, scenes: part.scenes, rivals: [check2d] }] };
}

function bodies(count: number): Part {
  const name = `move and update for ${whole(count)} bodies on a tile level`;
  return race({ name, unit: "frame", build: () => platformer(count), contenders: [...ourMove, bump] }, 3);
}

function rays(count: number, share: number): Part {
  const name = `raycastAll through about ${100 * share}% of ${whole(count)} circles`;
  const build = () => piercingRays(count, share * count);
  return race({ name, unit: "ray", build, contenders: [...ourRays, bruteForceRays], patience: 4 }, 1);
}

function entities(count: number, slots: number): Part {
  const [scene, base] = [slots, count].map(
    (rows): Scene => ({
      name: `updateAll and pairs, ${whole(count)} entities ${rows > count ? `by ids in ${whole(rows)} rows` : "packed"}`,
      unit: "frame",
      build: () => entityFrames(count, rows),
      contenders: ourEntities,
      patience: 4,
    }),
  );
  const target = noDearer("ids: wasm's time over that for the same rows packed", {
    scene,
    base,
    ours: WASM,
    atMost: 1.3,
  });
  return { scenes: [scene, base], targets: [target] };
}

export function shapesSuite(mode: Mode): Suite {
  return joined("Polygons, characters and rays", [
    polygons(itemsFor(mode, 5000)),
    bodies(itemsFor(mode, 1000)),
    rays(itemsFor(mode, 5000), 0.04),
    rays(itemsFor(mode, 5000), 0.01),
    entities(itemsFor(mode, 4000), itemsFor(mode, 10_000)),
  ]);
}
