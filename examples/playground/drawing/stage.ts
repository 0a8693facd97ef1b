import type { Point } from "gamestruct";
import { box, element } from "../page/dom";

export interface Size {
  width: number;
  height: number;
}

export type Pen = CanvasRenderingContext2D;

/** Sharper than this costs fill rate and cannot be seen. */
const MAX_PIXEL_RATIO = 2;

/** A canvas that fits its parent and the screen's density, and is drawn on and pointed at in world units. */
export class Stage {
  readonly canvas: HTMLCanvasElement;
  readonly pen: Pen;
  world: Size = { width: 1, height: 1 };
  /** One CSS pixel, in world units. */
  pixel = 1;
  readonly #frame: HTMLElement;
  readonly #backdrop = element("canvas");
  #isBackdropStale = true;

  constructor(parent: HTMLElement, description: string) {
    this.canvas = element("canvas", { role: "img", ariaLabel: description });
    this.pen = this.canvas.getContext("2d", { alpha: false }) as Pen;
    this.#frame = parent.appendChild(box("stage", this.canvas));
  }

  /** Whole sides with about this area, in the shape of the room that the stage has now. */
  sizeWithArea(area: number): Size {
    const aspect = (this.#frame.clientWidth || 1) / (this.#frame.clientHeight || 1);
    return { width: Math.round(Math.sqrt(area * aspect)), height: Math.round(Math.sqrt(area / aspect)) };
  }

  /** Starts a frame. */
  begin(): Pen {
    const { canvas, world } = this;
    const zoom = Math.min(this.#frame.clientWidth / world.width, this.#frame.clientHeight / world.height);
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    const [width, height] = [world.width, world.height].map((side) => Math.max(1, Math.floor(side * zoom * ratio)));
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      Object.assign(canvas.style, { width: `${width / ratio}px`, height: `${height / ratio}px` });
      this.#isBackdropStale = true;
    }
    this.pixel = (world.width * ratio) / width;
    return this.#inWorldUnits(this.pen);
  }

  /** Covers the stage with a picture that `paint` makes anew only after a resize or `invalidateBackdrop`. */
  drawBackdrop(paint: (pen: Pen) => void): void {
    if (this.#isBackdropStale) {
      Object.assign(this.#backdrop, { width: this.canvas.width, height: this.canvas.height });
      paint(this.#inWorldUnits(this.#backdrop.getContext("2d") as Pen));
      this.#isBackdropStale = false;
    }
    this.pen.drawImage(this.#backdrop, 0, 0, this.world.width, this.world.height);
  }

  invalidateBackdrop(): void {
    this.#isBackdropStale = true;
  }

  pointAt(event: MouseEvent): Point {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return {
      x: ((event.clientX - left) / width) * this.world.width,
      y: ((event.clientY - top) / height) * this.world.height,
    };
  }

  /** Calls `visit` with the cells pressed or dragged over, leaving no gap however fast the pointer moves. */
  onStroke(visit: (cells: Point[]) => void): void {
    let last: Point | undefined;
    const strokeTo = (from: Point, event: PointerEvent): void => {
      last = this.#cellAt(event);
      visit(cellsBetween(from, last));
    };
    this.canvas.classList.add("draggable");
    this.canvas.onpointerdown = (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      this.canvas.setPointerCapture(event.pointerId);
      strokeTo(this.#cellAt(event), event);
    };
    this.canvas.onpointermove = (event) => {
      if (!last || !event.isPrimary) return;
      const { x, y } = this.#cellAt(event);
      if (x !== last.x || y !== last.y) strokeTo(last, event);
    };
    this.canvas.onlostpointercapture = () => {
      last = undefined;
    };
  }

  #cellAt(event: MouseEvent): Point {
    const { x, y } = this.pointAt(event);
    return {
      x: Math.max(0, Math.min(Math.floor(x), this.world.width - 1)),
      y: Math.max(0, Math.min(Math.floor(y), this.world.height - 1)),
    };
  }

  #inWorldUnits(pen: Pen): Pen {
    pen.setTransform(this.canvas.width / this.world.width, 0, 0, this.canvas.height / this.world.height, 0, 0);
    pen.lineCap = "round";
    pen.lineJoin = "round";
    return pen;
  }
}

function cellsBetween(from: Point, to: Point): Point[] {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y));
  return Array.from({ length: steps + 1 }, (_, step) => {
    const done = steps === 0 ? 0 : step / steps;
    return { x: Math.round(from.x + (to.x - from.x) * done), y: Math.round(from.y + (to.y - from.y) * done) };
  });
}
