import type { Point } from "gamestruct";
import type { Stage } from "../drawing/stage";
import { DIRECTION_KEYS, isShortcut, showKeyHelp } from "../input/keys";
import { followMouseAndTouch } from "../input/pointer";
import { LIFT } from "./course";
import type { Game, Input } from "./game";

const KEY_HELP = "Left and Right run. Up or Space jumps, and Down drops through a shelf.";
/** How far above or below the runner the pointer must be to mean a jump or a drop. */
const REACH = 2.5;

/** The keys that are held, and the mouse or a finger, as one input. */
export class Gamepad {
  readonly #held = new Map<string, Point>();
  /** Keys pressed since the last reading, so that a tap between two frames counts. */
  readonly #tapped = new Map<string, Point>();
  #pointer: Point | undefined;

  constructor(stage: Stage) {
    const { canvas } = stage;
    const aim = (point?: Point): void => {
      this.#pointer = point;
    };
    followMouseAndTouch(stage, { press: aim, drag: aim, release: () => aim() });
    showKeyHelp(canvas, KEY_HELP);
    canvas.onkeydown = (event) => {
      const direction = DIRECTION_KEYS[event.code === "Space" ? "ArrowUp" : event.code];
      if (!direction || isShortcut(event)) return;
      event.preventDefault();
      for (const keys of [this.#held, this.#tapped]) keys.set(event.code, direction);
    };
    canvas.onkeyup = (event) => this.#held.delete(event.code);
    canvas.onblur = () => this.release();
  }

  release(): void {
    this.#held.clear();
    this.#pointer = undefined;
  }

  read({ runner, floor, lift }: Game): Input {
    const directions = [...new Map([...this.#held, ...this.#tapped]).values()];
    this.#tapped.clear();
    if (this.#pointer) {
      const dx = this.#pointer.x - runner.x - runner.width / 2;
      const dy = this.#pointer.y - runner.y - runner.height / 2;
      // The lift takes him away from a finger that is held still on it.
      const rides = floor?.item === lift && this.#pointer.x >= LIFT.x && this.#pointer.y > LIFT.top - REACH;
      directions.push({ x: Math.abs(dx) > runner.width / 2 ? dx : 0, y: Math.abs(dy) > REACH && !rides ? dy : 0 });
    }
    return {
      run: Math.sign(directions.reduce((sum, { x }) => sum + x, 0)),
      jump: directions.some(({ y }) => y < 0),
      drop: directions.some(({ y }) => y > 0),
    };
  }
}
