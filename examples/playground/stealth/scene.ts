import { type Point, penetration } from "gamestruct";
import { palette } from "../drawing/palette";
import { Stage } from "../drawing/stage";
import { followPointer } from "../input/pointer";
import { choice } from "../page/controls";
import { BACKEND_NAMES, formatCount } from "../page/format";
import type { RunningScene, Scene, SceneHost } from "../page/scene";
import { CRATE_COLOUR, drawHeist } from "./draw";
import { Heist, THIEF } from "./heist";
import { GUARDS, MUSEUM, OPEN, SHUT } from "./museum";

const MESHES = { none: "None", small: "Small", medium: "Medium", large: "Large" };
const MESH_RADII = { none: undefined, small: THIEF.radius, medium: GUARDS[1].radius, large: GUARDS[2].radius };
/** In CSS pixels: a press this near the door or the crate takes hold of it. */
const GRIP = 10;

export const stealthScene: Scene = {
  name: "Stealth",
  summary:
    "No grid: walls are at any angle, and each body finds the ways that it fits. The same shapes cast the torch's shadows and cut the guards' sight.",
  prompt: "Click or tap to sneak to the gem. Drag the crate and the door to hide, or to bar the way.",
  legend: [
    { label: "Thief", colour: palette.amber, mark: "dot" },
    { label: "Guard", colour: palette.blue, mark: "dot" },
    { label: "Giving chase", colour: palette.red, mark: "dot" },
    { label: "Gem", colour: palette.violet, mark: "dot" },
    { label: "Door", colour: palette.green, mark: "line" },
    { label: "Crate", colour: CRATE_COLOUR, mark: "square" },
    { label: "Mesh", colour: palette.teal, mark: "outline" },
  ],
  sources: ["stealth/heist.ts"],
  start,
};

function start({ view, backend, notify, refuse }: SceneHost): RunningScene {
  const stage = new Stage(view, "A thief and three guards in a museum");
  const heist = new Heist(backend);
  let mesh: keyof typeof MESHES = "none";
  /** What the pointer does until it is let go. */
  let drag: (to: Point) => void;
  stage.world = MUSEUM;

  function sneak(to: Point): void {
    heist.crowd.moveTo(heist.thief, to);
  }

  function swingDoor({ x, y }: Point): void {
    // Measured from half open, so that the door goes to the nearer stop when the pointer is past both.
    const half = (SHUT + OPEN) / 2;
    const turn = Math.atan2(y - heist.door.y, x - heist.door.x) - half;
    const rotation = half + Math.atan2(Math.sin(turn), Math.cos(turn));
    heist.swingDoor(Math.max(SHUT, Math.min(rotation, OPEN)));
    stage.invalidateBackdrop();
  }

  function holdCrate(grip: Point): (to: Point) => void {
    const [offsetX, offsetY] = [heist.crate.x - grip.x, heist.crate.y - grip.y];
    return ({ x, y }) => {
      heist.dragCrate({ x: x + offsetX, y: y + offsetY });
      stage.invalidateBackdrop();
    };
  }

  function news(): string {
    if (heist.guards.some(({ seesThief }) => seesThief)) return "You have been seen. Run, or get behind something.";
    if (heist.thief.status === "unreachable") return "No way leads there, so the thief waits as near as he can.";
    return heist.hasGem ? "You have the gem. Take it back to the ring." : "";
  }

  function update(seconds: number): void {
    const { caught, stolen } = heist;
    heist.step(seconds);
    notify(news());
    if (heist.caught > caught) refuse("Caught, and shown out. Try again.");
    if (heist.stolen > stolen) refuse("You got away with it. The museum has put out another.");
  }

  followPointer(stage, {
    press(point) {
      const hand = { ...point, radius: GRIP * stage.pixel };
      if (penetration(hand, heist.crate)) drag = holdCrate(point);
      else if (penetration(hand, heist.door)) drag = swingDoor;
      else {
        drag = sneak;
        sneak(point);
      }
    },
    drag: (point) => drag(point),
  });

  return {
    controls: [
      choice("Mesh, by size of body", MESHES, mesh, (chosen) => {
        mesh = chosen;
        stage.invalidateBackdrop();
      }),
    ],
    setBackend: (chosen) => heist.setBackend(chosen),
    update,
    draw: () => drawHeist(stage, heist, MESH_RADII[mesh]),
    readouts: () => ({
      "Running on": BACKEND_NAMES[heist.crowd.backend],
      "Seen by": formatCount(heist.guards.filter(({ seesThief }) => seesThief).length),
      Stolen: formatCount(heist.stolen),
      Caught: formatCount(heist.caught),
    }),
  };
}
