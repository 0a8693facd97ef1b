import { LEAST_LENGTH } from "../paths/tolerances";
import { type Network, targetOf, weightOf } from "./network";

export type Metric = "euclidean" | "manhattan";

/** Arcs are scanned in blocks of 2 to this power. */
const BLOCK_BITS = 5;
/** The square of a greater one overflows, and Infinity would be an overestimate. */
const MAX_DISTANCE = 1e150;

/**
 * A heuristic that never overestimates: the distance to the goal, times the least weight per unit of length of any
 * arc. That least rate sits at the top of a tournament over blocks of arcs, so an edit costs one block and its way up.
 * It is exact for the arcs now held, whatever was read or removed before.
 */
export class DistanceEstimate {
  readonly #network: Network;
  readonly #isEuclidean: boolean;
  /** Entry 1 is the winner, entry i the lesser of 2i and 2i + 1, and the second half holds the blocks. */
  #rates = new Float64Array(0);
  readonly #staleBlocks = new Set<number>();

  constructor(network: Network, metric: Metric) {
    this.#network = network;
    this.#isEuclidean = metric === "euclidean";
  }

  /** Notes that an arc was added or removed, or that its weight or an end's position changed. */
  touch(arc: number): void {
    this.#staleBlocks.add(arc >> BLOCK_BITS);
  }

  /** What to multiply distances by; 0 when they say nothing about cost. Every node must have a position. */
  scale(): number {
    const lastBlock = (this.#network.arcEnd - 1) >> BLOCK_BITS;
    if (2 * lastBlock >= this.#rates.length) {
      this.#rates = new Float64Array(2 << (32 - Math.clz32(lastBlock))).fill(Infinity);
      for (let block = 0; block <= lastBlock; block++) this.#staleBlocks.add(block);
    }
    if (this.#staleBlocks.size > 0) {
      for (const block of this.#staleBlocks) this.#refresh(block);
      this.#staleBlocks.clear();
    }
    return this.#rates[1] < Infinity ? this.#rates[1] : 0;
  }

  distance(a: number, b: number): number {
    const { positions } = this.#network;
    const dx = positions[2 * a] - positions[2 * b];
    const dy = positions[2 * a + 1] - positions[2 * b + 1];
    return this.#isEuclidean ? Math.sqrt(dx * dx + dy * dy) : Math.abs(dx) + Math.abs(dy);
  }

  /** There must be a goal. Longer distances count as MAX_DISTANCE. */
  distanceToNearest(node: number, goals: readonly number[]): number {
    let least = this.distance(node, goals[0]);
    for (let at = 1; at < goals.length; at++) least = Math.min(least, this.distance(node, goals[at]));
    return Math.min(least, MAX_DISTANCE);
  }

  #refresh(block: number): void {
    const rates = this.#rates;
    let least = Infinity;
    for (let arc = block << BLOCK_BITS; arc < (block + 1) << BLOCK_BITS; arc++) {
      if (this.#network.isInUse(arc)) least = Math.min(least, this.#rateOf(arc));
    }
    let entry = (rates.length >> 1) + block;
    rates[entry] = least;
    for (; entry > 1; entry >>= 1) rates[entry >> 1] = Math.min(rates[entry], rates[entry ^ 1]);
  }

  #rateOf(arc: number): number {
    const { positions, steps, weights } = this.#network;
    const from = this.#network.sourceOf(arc);
    const to = targetOf(steps, arc);
    // An arc that goes nowhere brings the goal no nearer, so any weight will do for it.
    if (positions[2 * from] === positions[2 * to] && positions[2 * from + 1] === positions[2 * to + 1]) return Infinity;
    const length = this.distance(from, to);
    return length < LEAST_LENGTH ? 0 : weightOf(weights, arc) / length;
  }
}
