// Divides the plane into districts that hold about equally many items, by a k-d tree over a sample of them.

const LEVELS = 6;
export const DISTRICT_COUNT = 64;
export const SAMPLE_COUNT = 1024;

/** At half scale, so that no difference of two overflows. `axis` is 0 for x and 1 for y. */
function centreOf(bounds: Float64Array, id: number, axis: number): number {
  return bounds[4 * id + axis] * 0.25 + bounds[4 * id + axis + 2] * 0.25;
}

/** Of the middle three quarters, so that outliers have no say. */
function spreadOf(sorted: Float64Array): number {
  return sorted[(7 * sorted.length) >> 3] - sorted[sorted.length >> 3];
}

/** Split 1 is the first, and split s leads to 2s and 2s + 1. Ties go by id, so even a pile on one point is divided. */
export class Districts {
  readonly #axes = new Uint8Array(DISTRICT_COUNT);
  readonly #places = new Float64Array(DISTRICT_COUNT);
  readonly #ids = new Int32Array(DISTRICT_COUNT);

  /** `sample` has SAMPLE_COUNT ids. */
  constructor(bounds: Float64Array, sample: number[]) {
    this.#split(bounds, 1, sample);
  }

  districtOf(bounds: Float64Array, id: number): number {
    let split = 1;
    for (let level = 0; level < LEVELS; level++) {
      const beyond = centreOf(bounds, id, this.#axes[split]) - this.#places[split];
      split = 2 * split + (beyond === 0 ? +(id >= this.#ids[split]) : +(beyond > 0));
    }
    return split - DISTRICT_COUNT;
  }

  #split(bounds: Float64Array, split: number, sample: number[]): void {
    if (split >= DISTRICT_COUNT) return;
    const [xs, ys] = [0, 1].map((axis) => new Float64Array(sample.map((id) => centreOf(bounds, id, axis))).sort());
    const axis = +(spreadOf(ys) > spreadOf(xs));
    const half = sample.length >> 1;
    const place = (axis ? ys : xs)[half];
    const sides: number[][] = [[], [], []];
    for (const id of sample) sides[1 + Math.sign(centreOf(bounds, id, axis) - place)].push(id);
    const ordered = sides[0].concat(
      sides[1].sort((a, b) => a - b),
      sides[2],
    );
    this.#axes[split] = axis;
    this.#places[split] = place;
    this.#ids[split] = ordered[half];
    this.#split(bounds, 2 * split, ordered.slice(0, half));
    this.#split(bounds, 2 * split + 1, ordered.slice(half));
  }
}
