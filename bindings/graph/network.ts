// Positions and arcs in flat typed arrays. Each arc is in three linked lists: those leaving its source (in the order
// added), those entering its target, and its hash bucket. So every edit is O(1) at any degree and nothing is rebuilt.
import { doubled } from "../common/arrays";

/** No arc. Arcs count from 1, so that new, zeroed memory is a set of empty lists. */
export const NONE = 0;
/** In place of the arc that leads on: there are several, or several ways meet. */
export const JUNCTION = -1;

// What a search reads of an arc is 16 bytes together: two integers, then the weight.
const STEP_INTS = 4;
const TARGET = 0;
const NEXT_OUT = 1;

// What only edits need is kept apart.
const LINK_INTS = 5;
const SOURCE = 0;
const PREVIOUS_OUT = 1;
const NEXT_IN = 2;
const PREVIOUS_IN = 3;
const NEXT_IN_BUCKET = 4;

/** The source of an arc that is not in use. */
const UNUSED = -1;
const FIRST_CAPACITY = 16;

export function targetOf(steps: Int32Array, arc: number): number {
  return steps[arc * STEP_INTS + TARGET];
}

export function nextOut(steps: Int32Array, arc: number): number {
  return steps[arc * STEP_INTS + NEXT_OUT];
}

export function weightOf(weights: Float64Array, arc: number): number {
  return weights[2 * arc + 1];
}

export class Network {
  /** x and y of each node; NaN where it has no position. */
  positions = new Float64Array(2 * FIRST_CAPACITY);
  firstOut: Int32Array = new Int32Array(FIRST_CAPACITY);
  steps: Int32Array = new Int32Array(FIRST_CAPACITY * STEP_INTS);
  /** The memory of `steps`, as doubles. */
  weights: Float64Array = new Float64Array(this.steps.buffer);
  /** By arc: the only one that leaves its target without going straight back; else NONE or JUNCTION. Edits keep it true. */
  waysOn: Int32Array = new Int32Array(FIRST_CAPACITY);
  arcCount = 0;
  /** One past the highest arc ever used. */
  arcEnd = 1;
  #lastOut: Int32Array = new Int32Array(FIRST_CAPACITY);
  #firstIn: Int32Array = new Int32Array(FIRST_CAPACITY);
  #links: Int32Array = new Int32Array(FIRST_CAPACITY * LINK_INTS);
  #buckets = new Int32Array(FIRST_CAPACITY);
  #firstFree = NONE;

  /** Sets the position of a node, or of the next new one. */
  place(node: number, x: number, y: number): void {
    if (node === this.firstOut.length) this.#growNodes();
    this.positions[2 * node] = x;
    this.positions[2 * node + 1] = y;
  }

  hasPosition(node: number): boolean {
    return !Number.isNaN(this.positions[2 * node]);
  }

  sourceOf(arc: number): number {
    return this.#links[arc * LINK_INTS + SOURCE];
  }

  isInUse(arc: number): boolean {
    return arc !== NONE && arc < this.arcEnd && this.sourceOf(arc) !== UNUSED;
  }

  arcsOut(node: number): number[] {
    const arcs: number[] = [];
    for (let arc = this.firstOut[node]; arc !== NONE; arc = nextOut(this.steps, arc)) arcs.push(arc);
    return arcs;
  }

  /** The arcs out of a node and into it, a loop once. */
  arcsAt(node: number): number[] {
    const arcs = this.arcsOut(node);
    for (let arc = this.#firstIn[node]; arc !== NONE; arc = this.#links[arc * LINK_INTS + NEXT_IN]) {
      if (this.sourceOf(arc) !== node) arcs.push(arc);
    }
    return arcs;
  }

  find(from: number, to: number): number {
    let arc = this.#buckets[this.#bucketOf(from, to)];
    while (arc !== NONE && (this.sourceOf(arc) !== from || targetOf(this.steps, arc) !== to)) {
      arc = this.#links[arc * LINK_INTS + NEXT_IN_BUCKET];
    }
    return arc;
  }

  /** Adds an arc, or changes the weight of the one there. Returns it. */
  connect(from: number, to: number, weight: number): number {
    let arc = this.find(from, to);
    if (arc === NONE) arc = this.#add(from, to);
    this.weights[2 * arc + 1] = weight;
    return arc;
  }

  remove(arc: number): void {
    const { steps } = this;
    const links = this.#links;
    const from = this.sourceOf(arc);
    const to = targetOf(steps, arc);

    const previousOut = links[arc * LINK_INTS + PREVIOUS_OUT];
    const followingOut = nextOut(steps, arc);
    if (previousOut === NONE) this.firstOut[from] = followingOut;
    else steps[previousOut * STEP_INTS + NEXT_OUT] = followingOut;
    if (followingOut === NONE) this.#lastOut[from] = previousOut;
    else links[followingOut * LINK_INTS + PREVIOUS_OUT] = previousOut;

    const previousIn = links[arc * LINK_INTS + PREVIOUS_IN];
    const followingIn = links[arc * LINK_INTS + NEXT_IN];
    if (previousIn === NONE) this.#firstIn[to] = followingIn;
    else links[previousIn * LINK_INTS + NEXT_IN] = followingIn;
    if (followingIn !== NONE) links[followingIn * LINK_INTS + PREVIOUS_IN] = previousIn;

    this.#removeFromBucket(arc, this.#bucketOf(from, to));
    links[arc * LINK_INTS + SOURCE] = UNUSED;
    steps[arc * STEP_INTS + NEXT_OUT] = this.#firstFree;
    this.#firstFree = arc;
    this.arcCount--;
    this.#markWaysThrough(from);
    this.#markWaysThrough(to);
  }

  #add(from: number, to: number): number {
    const arc = this.#allocate();
    const { steps } = this;
    const links = this.#links;
    links[arc * LINK_INTS + SOURCE] = from;
    steps[arc * STEP_INTS + TARGET] = to;

    const previousOut = this.#lastOut[from];
    links[arc * LINK_INTS + PREVIOUS_OUT] = previousOut;
    steps[arc * STEP_INTS + NEXT_OUT] = NONE;
    if (previousOut === NONE) this.firstOut[from] = arc;
    else steps[previousOut * STEP_INTS + NEXT_OUT] = arc;
    this.#lastOut[from] = arc;

    const followingIn = this.#firstIn[to];
    links[arc * LINK_INTS + PREVIOUS_IN] = NONE;
    links[arc * LINK_INTS + NEXT_IN] = followingIn;
    if (followingIn !== NONE) links[followingIn * LINK_INTS + PREVIOUS_IN] = arc;
    this.#firstIn[to] = arc;

    this.#addToBucket(arc);
    this.arcCount++;
    this.#markWaysThrough(from);
    this.#markWaysThrough(to);
    return arc;
  }

  /** A node with over two arcs in is a junction. Those after the third are marked so already, which keeps this O(1). */
  #markWaysThrough(node: number): void {
    const first = this.#firstIn[node];
    const second = this.#links[first * LINK_INTS + NEXT_IN];
    const third = this.#links[second * LINK_INTS + NEXT_IN];
    if (third !== NONE) {
      this.waysOn[first] = this.waysOn[second] = this.waysOn[third] = JUNCTION;
      return;
    }
    if (first !== NONE) this.waysOn[first] = this.#onlyWayOn(node, this.sourceOf(first));
    if (second !== NONE) this.waysOn[second] = this.#onlyWayOn(node, this.sourceOf(second));
  }

  #onlyWayOn(node: number, cameFrom: number): number {
    let way = NONE;
    for (let arc = this.firstOut[node]; arc !== NONE; arc = nextOut(this.steps, arc)) {
      if (targetOf(this.steps, arc) === cameFrom) continue;
      if (way !== NONE) return JUNCTION;
      way = arc;
    }
    return way;
  }

  #allocate(): number {
    const arc = this.#firstFree;
    if (arc !== NONE) {
      this.#firstFree = nextOut(this.steps, arc);
      return arc;
    }
    if (this.arcEnd === this.#buckets.length) this.#growArcs();
    return this.arcEnd++;
  }

  /** Multiplicative hashing: the top bits of the product are the well mixed ones. */
  #bucketOf(from: number, to: number): number {
    const mixed = Math.imul(Math.imul(from, 0x85ebca6b) ^ to, 0x9e3779b1);
    return mixed >>> Math.clz32(this.#buckets.length - 1);
  }

  #addToBucket(arc: number): void {
    const bucket = this.#bucketOf(this.sourceOf(arc), targetOf(this.steps, arc));
    this.#links[arc * LINK_INTS + NEXT_IN_BUCKET] = this.#buckets[bucket];
    this.#buckets[bucket] = arc;
  }

  #removeFromBucket(arc: number, bucket: number): void {
    const links = this.#links;
    const following = links[arc * LINK_INTS + NEXT_IN_BUCKET];
    let previous = this.#buckets[bucket];
    if (previous === arc) {
      this.#buckets[bucket] = following;
      return;
    }
    while (links[previous * LINK_INTS + NEXT_IN_BUCKET] !== arc)
      previous = links[previous * LINK_INTS + NEXT_IN_BUCKET];
    links[previous * LINK_INTS + NEXT_IN_BUCKET] = following;
  }

  #growNodes(): void {
    const positions = new Float64Array(2 * this.positions.length);
    positions.set(this.positions);
    this.positions = positions;
    this.#lastOut = doubled(this.#lastOut);
    this.#firstIn = doubled(this.#firstIn);
    this.firstOut = doubled(this.firstOut);
  }

  /** Called only when every arc is in use. */
  #growArcs(): void {
    this.steps = doubled(this.steps);
    this.weights = new Float64Array(this.steps.buffer);
    this.waysOn = doubled(this.waysOn);
    this.#links = doubled(this.#links);
    this.#buckets = new Int32Array(2 * this.#buckets.length);
    for (let arc = 1; arc < this.arcEnd; arc++) this.#addToBucket(arc);
  }
}
