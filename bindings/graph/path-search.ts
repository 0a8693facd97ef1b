import { OpenList } from "../paths/open-list";
import { noPath, type PathResult } from "../paths/result";
import { DistanceEstimate } from "./distance-estimate";
import { JUNCTION, type Network, NONE, nextOut, targetOf, weightOf } from "./network";

/** What a search knows of the cost still to come: a scaled distance, the user's own guess, or nothing. */
export type Guide = DistanceEstimate | ((node: number) => number) | null;

/** One search. Nodes are given by index. */
export interface SearchParams {
  start: number;
  goals: readonly number[];
  guide: Guide;
  /** Null to take the weights as they are. */
  arcCost: ((from: number, to: number, weight: number) => number) | null;
  /** Finite. */
  maxCost: number;
  maxExpansions: number;
  partial: boolean;
}

interface Outcome extends Pick<PathResult<number>, "status" | "expanded"> {
  /** The goal that was found, or NO_NODE. */
  end: number;
}

const NO_NODE = -1;

// A node's state is 16 bytes together: two integers, then its cost from the start.
const STATE_INTS = 4;
const STAMP = 0;
const ARRIVED_BY = 1;

/** Stamps start again from here, to stay small integers in every engine. */
const LAST_STAMP = 0x3ffffff0;
/** A search may run one node ahead along a corridor for each 2 to this power that it has expanded, up to the limit. */
const RUN_AHEAD_BITS = 6;
const MAX_RUN_AHEAD = 32;

/** A*, with the memory for one search at a time. Stamps tell this search's state from that of earlier ones. */
export class PathSearch {
  readonly #network: Network;
  readonly #open = new OpenList();
  #states = new Int32Array(0);
  /** The memory of `#states`, as doubles. */
  #costs = new Float64Array(0);
  /** By node: the cost of the arc it was reached by. Only a search with a cost function uses it. */
  #arcCosts = new Float64Array(0);
  /** The stamp of a node that waits. One more marks an expanded node, and any less one not yet reached. */
  #waiting = 0;

  constructor(network: Network) {
    this.#network = network;
  }

  findPath(params: SearchParams): PathResult<number> {
    if (params.goals.length === 0) return noPath("unreachable", 0);
    const expandedNodes = params.partial ? [] : null;
    const { status, end, expanded } = this.#run(params, MAX_RUN_AHEAD, expandedNodes);
    if (end !== NO_NODE) return { status, ...this.#trace(end, params), expanded };
    if (expandedNodes === null) return noPath(status, expanded);
    const reached = [params.start].concat(expandedNodes, Array.from(this.#open.nodes()));
    return { status, ...this.#trace(this.#nearest(reached, params.goals), params), expanded };
  }

  /** By id. With no guide and no running ahead, each node is expanded once, cheapest first. */
  costsFrom(params: SearchParams, ids: readonly number[]): Map<number, number> {
    const expandedNodes: number[] = [];
    this.#run(params, 0, expandedNodes);
    const costs = new Map<number, number>();
    for (const node of expandedNodes) costs.set(ids[node], this.#costOf(node));
    return costs;
  }

  /**
   * Most nodes of a road or waypoint map have one way on. Those are expanded on the spot, with no estimate and no turn
   * in the open list. That is sound because such a node is opened again whenever a cheaper way to it turns up, as
   * every node is under a user's heuristic, which may be inconsistent.
   */
  #run(params: SearchParams, maxRunAhead: number, expandedNodes: number[] | null): Outcome {
    const { start, goals, guide, arcCost } = params;
    // `+` and `| 0` settle the type of a number here, where the engine would otherwise check it at every step.
    const maxCost = +params.maxCost;
    const maxExpansions = +params.maxExpansions;
    this.#reset(arcCost !== null);
    const { firstOut, steps, weights, waysOn } = this.#network;
    const open = this.#open;
    const states = this.#states;
    const costs = this.#costs;
    const waiting = this.#waiting | 0;
    const done = waiting + 1;
    const guess = typeof guide === "function" ? guide : null;
    const ruler = typeof guide === "function" ? null : guide;
    const scale = ruler === null ? 0 : ruler.scale();
    const onlyGoal = goals.length === 1 ? goals[0] | 0 : NO_NODE;
    const goalSet = goals.length > 1 ? new Set(goals) : null;
    let expanded = 0;

    states[start * STATE_INTS + STAMP] = waiting;
    states[start * STATE_INTS + ARRIVED_BY] = NONE;
    costs[2 * start + 1] = 0;
    open.push(start, 0);
    while (open.length > 0) {
      const node = open.pop();
      if (states[node * STATE_INTS + STAMP] === done) continue;
      if (node === onlyGoal || goalSet?.has(node)) return { status: "found", end: node, expanded };
      expandedNodes?.push(node);
      if (expanded >= maxExpansions) return { status: "limit", end: NO_NODE, expanded };
      states[node * STATE_INTS + STAMP] = done;
      expanded++;
      const costSoFar = costs[2 * node + 1];
      // A named heuristic is consistent, so this cost is final. Negated, it cannot be beaten by a rounding error.
      if (guess === null) costs[2 * node + 1] = -costSoFar;
      const runAhead = Math.min(expanded >> RUN_AHEAD_BITS, maxRunAhead);

      for (let first = firstOut[node]; first !== NONE; first = nextOut(steps, first)) {
        let from = node;
        let cost = costSoFar;
        for (let arc = first, run = 0; arc !== NONE; run++) {
          const to = targetOf(steps, arc);
          const stepCost = arcCost === null ? weightOf(weights, arc) : arcCost(from, to, weightOf(weights, arc));
          cost += stepCost;
          if ((states[to * STATE_INTS + STAMP] >= waiting && cost >= costs[2 * to + 1]) || cost > maxCost) break;
          states[to * STATE_INTS + ARRIVED_BY] = arc;
          costs[2 * to + 1] = cost;
          if (arcCost !== null) this.#arcCosts[to] = stepCost;

          const mayRun = run < runAhead && to !== onlyGoal && expanded < maxExpansions && goalSet?.has(to) !== true;
          arc = mayRun ? waysOn[arc] : JUNCTION;
          if (arc === JUNCTION) {
            states[to * STATE_INTS + STAMP] = waiting;
            if (ruler !== null) open.push(to, cost + scale * ruler.distanceToNearest(to, goals));
            else open.push(to, guess === null ? cost : cost + guess(to));
            break;
          }
          states[to * STATE_INTS + STAMP] = done;
          expanded++;
          expandedNodes?.push(to);
          from = to;
        }
      }
    }
    return { status: "unreachable", end: NO_NODE, expanded };
  }

  #reset(hasArcCosts: boolean): void {
    const capacity = this.#network.firstOut.length;
    if (this.#states.length < capacity * STATE_INTS || this.#waiting >= LAST_STAMP) {
      this.#states = new Int32Array(capacity * STATE_INTS);
      this.#costs = new Float64Array(this.#states.buffer);
      this.#waiting = 0;
    }
    if (hasArcCosts && this.#arcCosts.length < capacity) this.#arcCosts = new Float64Array(capacity);
    this.#waiting += 2;
    this.#open.length = 0;
  }

  #costOf(node: number): number {
    return Math.abs(this.#costs[2 * node + 1]);
  }

  /** By straight line, then by cost. Of equals the first wins, so the start does not give way to a node on top of it. */
  #nearest(nodes: number[], goals: readonly number[]): number {
    const ruler = new DistanceEstimate(this.#network, "euclidean");
    let nearest = nodes[0];
    let least = Infinity;
    for (const node of nodes) {
      const distance = ruler.distanceToNearest(node, goals);
      if (distance > least || (distance === least && this.#costOf(node) >= this.#costOf(nearest))) continue;
      nearest = node;
      least = distance;
    }
    return nearest;
  }

  /** Adds the cost up afresh: if a heuristic overestimates, the way to the goal can improve after it is queued. */
  #trace(end: number, { arcCost }: SearchParams): { path: number[]; cost: number } {
    const arrivedBy = (node: number) => this.#states[node * STATE_INTS + ARRIVED_BY];
    const path = [end];
    for (let arc = arrivedBy(end); arc !== NONE; arc = arrivedBy(path[path.length - 1])) {
      path.push(this.#network.sourceOf(arc));
    }
    path.reverse();
    let cost = 0;
    for (let step = 1; step < path.length; step++) {
      cost += arcCost === null ? weightOf(this.#network.weights, arrivedBy(path[step])) : this.#arcCosts[path[step]];
    }
    return { path, cost };
  }
}
