import type { Point } from "gamestruct";
import { box, element } from "../page/dom";
import type { Size } from "../size";

export type Pen = CanvasRenderingContext2D;

/** Sharper than this costs fill rate and cannot be seen. */
const MAX_PIXEL_RATIO = 2;
/** A world is reshaped only once the room's proportions differ from its own by this factor. */
const MISFIT = 1.12;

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
    this.canvas = element("canvas", { role: "application", ariaLabel: description, tabIndex: 0 });
    this.pen = this.canvas.getContext("2d", { alpha: false }) as Pen;
    this.#frame = parent.appendChild(box("stage", box("surface", this.canvas)));
  }

  /** Whole sides with about this area, in the shape of the room that the stage has now. */
  sizeWithArea(area: number): Size {
    const aspect = this.#aspect;
    return { width: Math.round(Math.sqrt(area * aspect)), height: Math.round(Math.sqrt(area / aspect)) };
  }

  /** Whether the room has a clearly different shape from the world, as after a phone is turned. */
  get isMisshapen(): boolean {
    const stretch = (this.#aspect * this.world.height) / this.world.width;
    return Math.max(stretch, 1 / stretch) > MISFIT;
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

  /** The cell under a point, or else the nearest. */
  cellAt({ x, y }: Point): Point {
    return {
      x: Math.max(0, Math.min(Math.floor(x), this.world.width - 1)),
      y: Math.max(0, Math.min(Math.floor(y), this.world.height - 1)),
    };
  }

  get #aspect(): number {
    return (this.#frame.clientWidth || 1) / (this.#frame.clientHeight || 1);
  }

  #inWorldUnits(pen: Pen): Pen {
    pen.setTransform(this.canvas.width / this.world.width, 0, 0, this.canvas.height / this.world.height, 0, 0);
    pen.lineCap = "round";
    pen.lineJoin = "round";
    return pen;
  }
}
