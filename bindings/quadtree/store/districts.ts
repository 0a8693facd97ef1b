// Divides the plane into districts that hold about equally many items, by a k-d tree over a sample of them.

export const LEVELS = 6;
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
  /** By split: its x and its y. The one that it does not divide by is Infinity. */
  readonly #places = new Float64Array(2 * DISTRICT_COUNT).fill(Infinity);
  readonly #ids = new Int32Array(DISTRICT_COUNT);
  /** By split: the ids of the sample that come to it. */
  readonly #samples: number[][];

  /** `sample` has SAMPLE_COUNT ids. */
  constructor(sample: number[]) {
    this.#samples = [[], sample];
  }

  /** Each level has to be made in turn, from 0 up, before `districtOf` is asked. */
  makeLevel(bounds: Float64Array, level: number): void {
    for (let split = 1 << level; split < 2 << level; split++) this.#split(bounds, split, this.#samples[split]);
  }

  districtOf(bounds: Float64Array, id: number): number {
    const places = this.#places;
    const x = centreOf(bounds, id, 0);
    const y = centreOf(bounds, id, 1);
    let split = 1;
    for (let level = 0; level < LEVELS; level++) {
      const at = split << 1;
      if (x === places[at] || y === places[at | 1]) split = at | +(id >= this.#ids[split]);
      else split = at | +(x > places[at]) | +(y > places[at | 1]);
    }
    return split - DISTRICT_COUNT;
  }

  #split(bounds: Float64Array, split: number, sample: number[]): void {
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
    this.#places[2 * split + axis] = place;
    this.#ids[split] = ordered[half];
    this.#samples.push(ordered.slice(0, half), ordered.slice(half));
  }
}
