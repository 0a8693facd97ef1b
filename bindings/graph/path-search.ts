import type { PathResult } from "../common/path-result";
import type { DistanceEstimate } from "./distance-estimate";
import { type Network, NONE, nextOut, targetOf, weightOf } from "./network";
import { OpenList } from "./open-list";

/** What a search knows of the cost still to come: a scaled distance, the user's own guess, or nothing. */
export type Guide = DistanceEstimate | ((node: number) => number) | null;

// A node's state is 16 bytes together: two integers, then its cost from the start.
const STATE_INTS = 4;
const STAMP = 0;
const ARRIVED_BY = 1;

/** Stamps start again from here, to stay small integers in every engine. */
const LAST_STAMP = 0x3ffffff0;
/** More than one way on. */
const JUNCTION = -1;
/** A search may run one node ahead along a corridor for each 2 to this power that it has expanded, up to the limit. */
const RUN_AHEAD_BITS = 6;
const MAX_RUN_AHEAD = 32;
/** Longer distances count as this much, since their squares overflow and Infinity would be an overestimate. */
const MAX_DISTANCE = 1e150;

/** A*, with the memory for one search at a time. Stamps tell this search's state from that of earlier ones. */
export class PathSearch {
  readonly #network: Network;
  readonly #open = new OpenList();
  #states = new Int32Array(0);
  /** The memory of `#states`, as doubles. */
  #costs = new Float64Array(0);
  /** The stamp of a node that waits. One more marks an expanded node, and any less one not yet reached. */
  #waiting = 0;

  constructor(network: Network) {
    this.#network = network;
  }

  /**
   * Most nodes of a road or waypoint map have one way on. Those are expanded on the spot, with no estimate and no turn
   * in the open list. That is sound because such a node is opened again whenever a cheaper way to it turns up, as
   * every node is under a user's heuristic, which may be inconsistent.
   */
  run(start: number, goal: number, guide: Guide, maxExpansions: number): PathResult<number> {
    this.#reset();
    const { firstOut, steps, weights } = this.#network;
    const open = this.#open;
    const states = this.#states;
    const costs = this.#costs;
    const waiting = this.#waiting;
    const done = waiting + 1;
    const guess = typeof guide === "function" ? guide : null;
    const ruler = typeof guide === "function" ? null : guide;
    const scale = ruler === null ? 0 : ruler.scale();
    let expanded = 0;

    states[start * STATE_INTS + STAMP] = waiting;
    states[start * STATE_INTS + ARRIVED_BY] = NONE;
    costs[2 * start + 1] = 0;
    open.push(start, 0);
    while (open.length > 0) {
      const node = open.pop();
      if (states[node * STATE_INTS + STAMP] === done) continue;
      if (node === goal) return this.#trace(goal, expanded);
      if (expanded >= maxExpansions) return { status: "limit", path: [], cost: Infinity, expanded };
      states[node * STATE_INTS + STAMP] = done;
      expanded++;
      const costSoFar = costs[2 * node + 1];
      // A named heuristic is consistent, so this cost is final: keep rounding errors from opening the node again.
      if (guess === null) costs[2 * node + 1] = 0;
      const runAhead = Math.min(expanded >> RUN_AHEAD_BITS, MAX_RUN_AHEAD);

      for (let first = firstOut[node]; first !== NONE; first = nextOut(steps, first)) {
        let from = node;
        let cost = costSoFar;
        for (let arc = first, run = 0; arc !== NONE; run++) {
          const to = targetOf(steps, arc);
          cost += weightOf(weights, arc);
          if (states[to * STATE_INTS + STAMP] >= waiting && cost >= costs[2 * to + 1]) break;
          states[to * STATE_INTS + ARRIVED_BY] = arc;
          costs[2 * to + 1] = cost;

          const mayRun = run < runAhead && to !== goal && expanded < maxExpansions;
          arc = mayRun ? onlyWayOn(steps, firstOut[to], from) : JUNCTION;
          if (arc === JUNCTION) {
            states[to * STATE_INTS + STAMP] = waiting;
            if (ruler !== null) open.push(to, cost + scale * Math.min(ruler.distance(to, goal), MAX_DISTANCE));
            else open.push(to, guess === null ? cost : cost + guess(to));
            break;
          }
          states[to * STATE_INTS + STAMP] = done;
          expanded++;
          from = to;
        }
      }
    }
    return { status: "unreachable", path: [], cost: Infinity, expanded };
  }

  #reset(): void {
    const capacity = this.#network.firstOut.length;
    if (this.#states.length < capacity * STATE_INTS || this.#waiting >= LAST_STAMP) {
      this.#states = new Int32Array(capacity * STATE_INTS);
      this.#costs = new Float64Array(this.#states.buffer);
      this.#waiting = 0;
    }
    this.#waiting += 2;
    this.#open.length = 0;
  }

  /** Adds the cost up afresh: if a heuristic overestimates, the way to the goal can improve after it is queued. */
  #trace(goal: number, expanded: number): PathResult<number> {
    const network = this.#network;
    const arcs: number[] = [];
    let node = goal;
    while (this.#states[node * STATE_INTS + ARRIVED_BY] !== NONE) {
      const arc = this.#states[node * STATE_INTS + ARRIVED_BY];
      arcs.push(arc);
      node = network.sourceOf(arc);
    }
    const path = [node];
    let cost = 0;
    for (const arc of arcs.reverse()) {
      path.push(targetOf(network.steps, arc));
      cost += weightOf(network.weights, arc);
    }
    return { status: "found", path, cost, expanded };
  }
}

/** Of the arcs from `first` on, the only one that does not go back to `cameFrom`; else NONE or JUNCTION. */
function onlyWayOn(steps: Int32Array, first: number, cameFrom: number): number {
  let way = NONE;
  for (let arc = first; arc !== NONE; arc = nextOut(steps, arc)) {
    if (targetOf(steps, arc) === cameFrom) continue;
    if (way !== NONE) return JUNCTION;
    way = arc;
  }
  return way;
}
