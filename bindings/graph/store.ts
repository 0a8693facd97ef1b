import type { Point } from "../geometry/shapes";
import { DistanceEstimate, type Metric } from "./distance-estimate";
import { Network, NONE, targetOf, weightOf } from "./network";

/** The index of an id that is not held. */
export const ABSENT = -1;
/** Up to this many empty places, left by removed nodes and arcs, are not worth a compaction. */
const TOLERATED_WASTE = 1024;

export interface Arc {
  to: number;
  weight: number;
}

/**
 * What a graph holds. Users know a node by its id, which is never used again; the network knows it by its index, which
 * changes when the store is compacted. Both rise in the order that nodes were added.
 */
export class GraphStore<T> {
  readonly network = new Network();
  /** By index, those of removed nodes too. */
  readonly ids: number[] = [];
  readonly data: (T | undefined)[] = [];
  readonly isHeld: boolean[] = [];
  nextId = 0;
  nodeCount = 0;
  nodesWithoutPosition = 0;
  /** Each is made when a search first asks for it. */
  readonly #estimates: Partial<Record<Metric, DistanceEstimate>> = {};

  indexOf(id: number): number {
    if (!Number.isInteger(id)) return ABSENT;
    // Ids given out since the last compaction have no gaps, so they are found by counting back from the newest.
    const guess = id - (this.nextId - this.ids.length);
    const index = guess >= 0 && this.ids[guess] === id ? guess | 0 : this.firstIndexFrom(id);
    return this.ids[index] === id && this.isHeld[index] ? index : ABSENT;
  }

  /** The first index whose id is `id` or more, by binary search. */
  firstIndexFrom(id: number): number {
    let low = 0;
    for (let high = this.ids.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.ids[middle] < id) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** `id` is `nextId` or more. Returns the index. */
  addNode(id: number, data: T, position: Point | undefined): number {
    const index = this.ids.length;
    this.network.place(index, position?.x ?? NaN, position?.y ?? NaN);
    this.ids.push(id);
    this.data.push(data);
    this.isHeld.push(true);
    this.nextId = id + 1;
    this.nodeCount++;
    if (!this.network.hasPosition(index)) this.nodesWithoutPosition++;
    return index;
  }

  setNode(index: number, data: T, position: Point | undefined): void {
    if (!this.network.hasPosition(index)) this.nodesWithoutPosition--;
    this.network.place(index, position?.x ?? NaN, position?.y ?? NaN);
    if (!this.network.hasPosition(index)) this.nodesWithoutPosition++;
    this.data[index] = data;
    for (const arc of this.network.arcsAt(index)) this.#touch(arc);
  }

  removeNode(index: number): void {
    for (const arc of this.network.arcsAt(index)) this.disconnect(arc);
    if (!this.network.hasPosition(index)) this.nodesWithoutPosition--;
    this.data[index] = undefined;
    this.isHeld[index] = false;
    this.nodeCount--;
  }

  positionOf(index: number): Point {
    const { positions } = this.network;
    return { x: positions[2 * index], y: positions[2 * index + 1] };
  }

  connect(from: number, to: number, weight: number): void {
    this.#touch(this.network.connect(from, to, weight));
  }

  disconnect(arc: number): void {
    this.network.remove(arc);
    this.#touch(arc);
  }

  /** The arc between two ids, or NONE. */
  findArc(fromId: number, toId: number): number {
    const from = this.indexOf(fromId);
    const to = this.indexOf(toId);
    return from === ABSENT || to === ABSENT ? NONE : this.network.find(from, to);
  }

  /** In the order added, each with the id of its target. */
  arcsFrom(index: number): Arc[] {
    const { steps, weights } = this.network;
    return this.network
      .arcsOut(index)
      .map((arc) => ({ to: this.ids[targetOf(steps, arc)], weight: weightOf(weights, arc) }));
  }

  estimate(metric: Metric): DistanceEstimate {
    this.#estimates[metric] ??= new DistanceEstimate(this.network, metric);
    return this.#estimates[metric];
  }

  /** Whether three quarters of its places are empty. Compacting only then keeps a removal O(1) on average. */
  isSparse(): boolean {
    const held = this.nodeCount + this.network.arcCount;
    return this.ids.length + this.network.arcEnd > 4 * held + TOLERATED_WASTE;
  }

  /** A store of the same nodes and arcs, with no room for those that were removed. */
  compacted(): GraphStore<T> {
    const copy = new GraphStore<T>();
    const moved = this.ids.map((id, index) =>
      this.isHeld[index] ? copy.addNode(id, this.data[index] as T, this.positionOf(index)) : ABSENT,
    );
    const { steps, weights } = this.network;
    for (let index = 0; index < moved.length; index++) {
      for (const arc of this.network.arcsOut(index)) {
        copy.connect(moved[index], moved[targetOf(steps, arc)], weightOf(weights, arc));
      }
    }
    copy.nextId = this.nextId;
    return copy;
  }

  #touch(arc: number): void {
    this.#estimates.euclidean?.touch(arc);
    this.#estimates.manhattan?.touch(arc);
  }
}
