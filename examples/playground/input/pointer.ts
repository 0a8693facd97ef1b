import type { Point } from "gamestruct";
import type { Stage } from "../drawing/stage";
import { box } from "../page/dom";
import { DIRECTION_KEYS, isShortcut, showKeyHelp } from "./keys";

/** The arrow keys cross the longer side of the world in about this many steps. With Shift a step is one unit. */
const STEPS_ACROSS = 40;
const PRESS_KEYS = ["Space", "Enter", "NumpadEnter"];
const KEY_HELP = "The arrow keys move the cursor, finely with Shift. Space presses; hold it to drag.";

/** Points are in world units. */
export interface PointerHandlers {
  press(point: Point): void;
  /** Without it, a finger on the stage scrolls the page. */
  drag?(point: Point): void;
  release?(point: Point): void;
  /** A move while not pressed. */
  hover?(point: Point): void;
  /** The mouse has left the stage, or Escape was pressed, wherever the focus is. */
  leave?(): void;
}

/** Reports the mouse, a finger, and a cursor that the keyboard moves, all alike. */
export function followPointer(stage: Stage, handlers: PointerHandlers): void {
  followMouseAndTouch(stage, handlers);
  followKeyboardCursor(stage, handlers);
}

/** Calls `visit` with the cells pressed or dragged over, leaving no gap however fast the pointer moves. */
export function onStroke(stage: Stage, visit: (cells: Point[]) => void): void {
  let last: Point;
  followPointer(stage, {
    press(point) {
      last = stage.cellAt(point);
      visit([last]);
    },
    drag(point) {
      const from = last;
      last = stage.cellAt(point);
      if (from.x !== last.x || from.y !== last.y) visit(cellsBetween(from, last));
    },
  });
}

export function followMouseAndTouch(stage: Stage, { press, drag, release, hover, leave }: PointerHandlers): void {
  const { canvas } = stage;
  if (!drag) {
    canvas.onclick = (event) => press(stage.pointAt(event));
    return;
  }
  let isPressed = false;
  canvas.classList.add("draggable");
  canvas.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    isPressed = true;
    press(stage.pointAt(event));
  };
  canvas.onpointermove = (event) => {
    if (event.isPrimary) (isPressed ? drag : hover)?.(stage.pointAt(event));
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!isPressed || !event.isPrimary) return;
    isPressed = false;
    release?.(stage.pointAt(event));
  };
  canvas.onpointerleave = (event) => {
    if (event.pointerType === "mouse") leave?.();
  };
}

function followKeyboardCursor(stage: Stage, { press, drag, release, hover, leave }: PointerHandlers): void {
  const { canvas } = stage;
  const cursor = box("cursor");
  canvas.after(cursor);
  showKeyHelp(canvas, KEY_HELP);
  // As fractions of the stage, so that the cursor keeps its place when the world changes.
  let place = { x: 0.5, y: 0.5 };
  let isPressed = false;

  function moveCursor(dx: number, dy: number): Point {
    const { width, height } = stage.world;
    const cell = stage.cellAt({ x: place.x * width + dx, y: place.y * height + dy });
    const centre = { x: cell.x + 0.5, y: cell.y + 0.5 };
    place = { x: centre.x / width, y: centre.y / height };
    Object.assign(cursor.style, { left: `${100 * place.x}%`, top: `${100 * place.y}%` });
    return centre;
  }

  function letGo(): void {
    if (isPressed) release?.(moveCursor(0, 0));
    isPressed = false;
  }

  canvas.onfocus = () => moveCursor(0, 0);
  canvas.onblur = letGo;
  canvas.onkeyup = (event) => {
    if (PRESS_KEYS.includes(event.code)) letGo();
  };
  canvas.onkeydown = (event) => {
    if (isShortcut(event)) return;
    const direction = DIRECTION_KEYS[event.code];
    if (direction) {
      const step = event.shiftKey ? 1 : Math.ceil(Math.max(stage.world.width, stage.world.height) / STEPS_ACROSS);
      const point = moveCursor(direction.x * step, direction.y * step);
      (isPressed ? drag : hover)?.(point);
    } else if (PRESS_KEYS.includes(event.code)) {
      if (!isPressed) press(moveCursor(0, 0));
      isPressed = true;
    } else return;
    event.preventDefault();
  };
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && canvas.isConnected) leave?.();
  });
}

function cellsBetween(from: Point, to: Point): Point[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  return Array.from({ length: steps + 1 }, (_, step) => ({
    x: Math.round(from.x + ((to.x - from.x) * step) / steps),
    y: Math.round(from.y + ((to.y - from.y) * step) / steps),
  }));
}
