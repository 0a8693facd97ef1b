/**
 * All that the kernel reads and writes. A substep works on bodies: the agents, sorted by where they are so that
 * neighbours lie together. The columns from `ids` on are by body.
 */
@global
@unmanaged
export class Bodies {
  rows: Span<f64>;
  tags: Span<i32>;
  walls: Span<f64>;

  /** By level: its largest radius, its first bucket and how many buckets it has. */
  levelRadii: Span<f64>;
  levelStarts: Span<i32>;
  levelSizes: Span<i32>;
  /** The first body of each bucket. */
  buckets: Span<i32>;
  /** By id. */
  bucketOf: Span<i32>;
  /** The first body and the end of each run that `findRuns` found. */
  runs: Span<i32>;
  /** The bodies that are awake. */
  awake: Span<i32>;
  /** For each of those in turn: the bodies that it may touch, those that it is heading for, and the walls near it. */
  near: Span<i32>;
  /** Room for a list of bodies, within one phase. */
  spare: Span<i32>;

  ids: Span<i32>;
  flags: Span<i32>;
  hops: Span<i32>;
  x: Span<f64>;
  y: Span<f64>;
  radius: Span<f64>;
  mass: Span<f64>;
  velocityX: Span<f64>;
  velocityY: Span<f64>;
  wishX: Span<f64>;
  wishY: Span<f64>;
  driveX: Span<f64>;
  driveY: Span<f64>;
  rank: Span<f64>;
  claim: Span<f64>;
  pause: Span<f64>;
  /** Where it is going to be. */
  nextX: Span<f64>;
  nextY: Span<f64>;
  /** Its three stretches of `near`, which follow each other. */
  firstContact: Span<i32>;
  firstThreat: Span<i32>;
  firstWall: Span<i32>;
  endWall: Span<i32>;
  /** The end of those of its contacts from which it is to be parted. */
  endPair: Span<i32>;
  /** A few numbers, by which functions pass vectors. A double that is passed or returned may be put on the heap. */
  numbers: Span<f64>;
}
