import { palette } from "../drawing/palette";
import { Stage } from "../drawing/stage";
import { button, choice, toggle } from "../page/controls";
import { BACKEND_NAMES } from "../page/format";
import type { RunningScene, Scene, SceneHost } from "../page/scene";
import { COINS, SHELVES, WORLD } from "./course";
import { drawGame } from "./draw";
import { Game, type Input } from "./game";
import { Gamepad } from "./gamepad";

/** Rise over run, and the same as an angle. */
const SLOPES = { "0.7": "35°", "1.2": "50°", "2.75": "70°" };
/** A little more than a stair. */
const STEP_HEIGHT = 0.55;
const ALL_TAKEN = "That was the last coin.";

export const platformerScene: Scene = {
  name: "Platformer",
  summary:
    "One call moves the runner: up and down slopes and stairs, through shelves from below, and along with the lift. The ground is three outlines, split into convex polygons.",
  prompt: "Click the scene and use the arrow keys, or press and hold where he should run and jump.",
  legend: [
    { label: "Runner", colour: palette.amber, mark: "square" },
    { label: "Ground", colour: palette.wall, mark: "square" },
    { label: "One-way shelf", colour: palette.green, mark: "line" },
    { label: "Lift", colour: palette.blue, mark: "line" },
    { label: "Floor underfoot", colour: palette.teal, mark: "line" },
    { label: "Coin", colour: palette.violet, mark: "dot" },
  ],
  sources: ["platformer/game.ts"],
  start,
};

function start({ view, backend, notify }: SceneHost): RunningScene {
  const stage = new Stage(view, "A platform game");
  const gamepad = new Gamepad(stage);
  let game = new Game(backend);
  const footwork = { maxSlope: 1.2, stepHeight: STEP_HEIGHT };
  let facing = 1;
  stage.world = WORLD;

  function readInput(): Input {
    const input = gamepad.read(game);
    facing = input.run || facing;
    return input;
  }

  function update(seconds: number): void {
    game.update(seconds, readInput, footwork);
    notify(game.coins.size === 0 ? ALL_TAKEN : "");
  }

  return {
    controls: [
      choice("Steepest floor", SLOPES, "1.2", (chosen) => {
        footwork.maxSlope = Number(chosen);
      }),
      toggle("Walks up steps", true, (checked) => {
        footwork.stepHeight = checked ? STEP_HEIGHT : 0;
      }),
      button("Start again", () => {
        game = new Game(game.tree.backend);
      }),
    ],
    setBackend: (chosen) => game.setBackend(chosen),
    update,
    draw: () => drawGame(stage, game, facing),
    leave: () => gamepad.release(),
    readouts: () => ({
      "Running on": BACKEND_NAMES[game.tree.backend],
      "Stands on": footing(game),
      Feet: `${(game.runner.x + game.runner.width / 2).toFixed(1)}, ${(game.runner.y + game.runner.height).toFixed(1)}`,
      Coins: `${COINS.length - game.coins.size} of ${COINS.length}`,
    }),
  };
}

function footing({ floor, lift }: Game): string {
  if (!floor) return "Air";
  if (floor.item === lift) return "The lift";
  if (SHELVES.some((shelf) => shelf === floor.item)) return "A shelf";
  const degrees = Math.round((Math.atan2(Math.abs(floor.normalX), -floor.normalY) * 180) / Math.PI);
  return degrees === 0 ? "Flat ground" : `A ${degrees}° slope`;
}
