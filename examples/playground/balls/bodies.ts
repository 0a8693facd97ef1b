import { seededRandom } from "../../../bench/support/random";
import type { Size } from "../size";

export type BodyShape = "circle" | "box";

/** The share of the world that the bodies cover, whatever their number. */
const COVERAGE = 0.1;

/** Shapes that bounce off the walls, kept as one typed array for each field. */
export class Bodies {
  readonly count: number;
  readonly shape: BodyShape;
  world: Size;
  /** A circle's centre, or a box's least corner. */
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** A circle's radius, or a box's side. */
  readonly size: Float64Array;
  readonly #speedX: Float64Array;
  readonly #speedY: Float64Array;

  constructor(count: number, shape: BodyShape, world: Size) {
    const random = seededRandom(count);
    const column = (value: (i: number) => number): Float64Array => new Float64Array(count).map((_, i) => value(i));
    const meanArea = (COVERAGE * world.width * world.height) / count;
    const meanSize = Math.sqrt(shape === "circle" ? meanArea / Math.PI : meanArea);
    const topSpeed = 14 + 900 / Math.sqrt(count);
    this.count = count;
    this.shape = shape;
    this.world = world;
    this.size = column(() => meanSize * (0.6 + 1.1 * random() ** 2));
    this.x = column((i) => this.size[i] + random() * (world.width - 2 * this.size[i]));
    this.y = column((i) => this.size[i] + random() * (world.height - 2 * this.size[i]));
    this.#speedX = column(() => topSpeed * (2 * random() - 1));
    this.#speedY = column(() => topSpeed * (2 * random() - 1));
  }

  get columns() {
    const { x, y, size } = this;
    return this.shape === "circle" ? { x, y, radius: size } : { x, y, width: size, height: size };
  }

  move(seconds: number): void {
    this.#moveAlong(this.x, this.#speedX, this.world.width, seconds);
    this.#moveAlong(this.y, this.#speedY, this.world.height, seconds);
  }

  /** Spreads them over a world of another shape. */
  reshape(world: Size): void {
    const { x, y, size } = this;
    const inside = (position: number, i: number, extent: number): number =>
      Math.max(size[i], Math.min(position, extent - size[i]));
    x.set(x.map((old, i) => inside((old * world.width) / this.world.width, i, world.width)));
    y.set(y.map((old, i) => inside((old * world.height) / this.world.height, i, world.height)));
    this.world = world;
  }

  #moveAlong(positions: Float64Array, speeds: Float64Array, extent: number, seconds: number): void {
    const { size, count } = this;
    const isCentred = this.shape === "circle";
    for (let i = 0; i < count; i++) {
      const next = positions[i] + speeds[i] * seconds;
      if (next < (isCentred ? size[i] : 0) || next > extent - size[i]) speeds[i] = -speeds[i];
      else positions[i] = next;
    }
  }
}
