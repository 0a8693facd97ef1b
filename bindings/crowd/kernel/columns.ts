// The length and type of each column that assembly/crowd/records.ts names.
import { LEVELS, MAX_RUNS, NUMBERS, ROW_LENGTH, TAG_LENGTH } from "../../../assembly/crowd/constants";

export interface Capacity {
  readonly agents: number;
  /** These two are the lengths of the columns with their names. */
  readonly walls: number;
  readonly near: number;
}

/** Vectors read and write this far past the last body. */
const SPARE = 2;

/** `floats` and `ints` make one column each. */
export function makeColumns<F, I>(capacity: Capacity, floats: (length: number) => F, ints: (length: number) => I) {
  const bodies = capacity.agents + SPARE;
  return {
    rows: floats(bodies * ROW_LENGTH),
    tags: ints(bodies * TAG_LENGTH),
    walls: floats(capacity.walls),
    numbers: floats(NUMBERS),
    levelRadii: floats(LEVELS),
    levelStarts: ints(LEVELS),
    levelSizes: ints(LEVELS),
    buckets: ints(4 * bodies),
    bucketOf: ints(bodies),
    runs: ints(4 * MAX_RUNS),
    awake: ints(bodies),
    near: ints(capacity.near + SPARE),
    spare: ints(bodies),
    ids: ints(bodies),
    flags: ints(bodies),
    hops: ints(bodies),
    x: floats(bodies),
    y: floats(bodies),
    radius: floats(bodies),
    mass: floats(bodies),
    velocityX: floats(bodies),
    velocityY: floats(bodies),
    wishX: floats(bodies),
    wishY: floats(bodies),
    driveX: floats(bodies),
    driveY: floats(bodies),
    rank: floats(bodies),
    claim: floats(bodies),
    pause: floats(bodies),
    nextX: floats(bodies),
    nextY: floats(bodies),
    firstContact: ints(bodies),
    firstThreat: ints(bodies),
    firstWall: ints(bodies),
    endWall: ints(bodies),
    endPair: ints(bodies),
  };
}

export type Columns = ReturnType<typeof makeColumns<Float64Array, Int32Array>>;
