import type { Point } from "gamestruct";

const LEFT = { x: -1, y: 0 };
const RIGHT = { x: 1, y: 0 };
const UP = { x: 0, y: -1 };
const DOWN = { x: 0, y: 1 };

/** By `KeyboardEvent.code`, so that W, A, S and D lie in the same places on every layout. */
export const DIRECTION_KEYS: Record<string, Point | undefined> = {
  ArrowLeft: LEFT,
  ArrowRight: RIGHT,
  ArrowUp: UP,
  ArrowDown: DOWN,
  KeyA: LEFT,
  KeyD: RIGHT,
  KeyW: UP,
  KeyS: DOWN,
};

/** Such keys are the browser's: Alt and Left goes back, for one. */
export function isShortcut(event: KeyboardEvent): boolean {
  return event.altKey || event.ctrlKey || event.metaKey;
}

/** Shown under the scene while the keyboard is on the canvas, and told to screen readers. */
export function showKeyHelp(canvas: HTMLCanvasElement, help: string): void {
  canvas.ariaDescription = help;
}
