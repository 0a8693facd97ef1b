import { element } from "../page/dom";
import type { Size } from "../size";
import type { Pen } from "./stage";

/** Pixels written by hand. For tens of thousands of small things, that beats a canvas call for each many times over. */
export class Bitmap {
  width = 0;
  height = 0;
  pixels = new Uint32Array(0);
  #image = new ImageData(1, 1);
  readonly #canvas = element("canvas");

  /** Makes it transparent, at this size. */
  reset({ width, height }: Size): void {
    if (width === this.width && height === this.height) {
      this.pixels.fill(0);
      return;
    }
    this.width = this.#canvas.width = width;
    this.height = this.#canvas.height = height;
    this.#image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.#image.data.buffer);
  }

  /** A square, or a disc, with its centre and reach in pixels. It covers at least one. */
  stamp(x: number, y: number, reach: number, isRound: boolean, pixel: number): void {
    const { pixels, width } = this;
    const side = Math.max(1, (2 * reach + 0.5) | 0);
    const left = Math.floor(x - side / 2 + 0.5);
    const top = Math.floor(y - side / 2 + 0.5);
    if (side === 1) {
      // Past the top or bottom, a typed array ignores the write.
      if (left >= 0 && left < width) pixels[top * width + left] = pixel;
      return;
    }
    const bottom = Math.min(top + side, this.height);
    for (let row = Math.max(top, 0); row < bottom; row++) {
      const rise = row - top + 0.5 - side / 2;
      const inset = isRound && side > 3 ? (side / 2 - Math.sqrt((side * side) / 4 - rise * rise) + 0.5) | 0 : 0;
      const end = row * width + Math.min(left + side - inset, width);
      for (let i = row * width + Math.max(left + inset, 0); i < end; i++) pixels[i] = pixel;
    }
  }

  /** Stretches it over the world. */
  drawOn(pen: Pen, world: Size): void {
    (this.#canvas.getContext("2d") as Pen).putImageData(this.#image, 0, 0);
    // Blur suits a bitmap near the screen's own resolution; large cells should keep their edges.
    pen.imageSmoothingEnabled = pen.canvas.width < 3 * this.width;
    pen.drawImage(this.#canvas, 0, 0, world.width, world.height);
  }
}
