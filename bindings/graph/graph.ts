import { Deque } from "../collections/deque";
import { checkChoice, checkCount, checkFinite, checkObject, checkSize, rejectNumber } from "../common/checks";
import type { PathResult } from "../common/path-result";
import type { Point } from "../common/shapes";
import { DistanceEstimate, type Metric } from "./distance-estimate";
import { Network, NONE, targetOf, weightOf } from "./network";
import { type Guide, PathSearch } from "./path-search";

const HEURISTICS = ["euclidean", "manhattan", "none"] as const;

/** A directed, weighted graph with A*. Nodes are known by id, and removing one never changes another's. */
export class Graph<T = unknown> {
  readonly #network = new Network();
  readonly #data: (T | undefined)[] = [];
  readonly #isHeld: boolean[] = [];
  #nodeCount = 0;
  #nodesWithoutPosition = 0;
  /** Each is made when a search first asks for it. */
  readonly #estimates: Partial<Record<Metric, DistanceEstimate>> = {};
  /** A heuristic may search too, so there is one of these for each level of nesting. */
  readonly #searches: PathSearch[] = [];
  #searchesUnderWay = 0;

  /** How many nodes it holds. */
  get nodeCount(): number {
    return this.#nodeCount;
  }

  /** How many arcs it holds. An edge is two. */
  get arcCount(): number {
    return this.#network.arcCount;
  }

  /** Adds a node and returns its id, counting up from 0. Numeric `data.x` and `data.y`, read now, are its position. */
  addNode(data: T): number {
    this.#checkEditable();
    const { x, y } = positionIn(data);
    const id = this.#data.length;
    this.#network.place(id, x, y);
    this.#data.push(data);
    this.#isHeld.push(true);
    this.#nodeCount++;
    if (!this.#network.hasPosition(id)) this.#nodesWithoutPosition++;
    return id;
  }

  /** Replaces a node's data and reads its position again. Call it after moving a node. Its arcs stay. */
  setNode(id: number, data: T): void {
    this.#checkEditable();
    const { x, y } = positionIn(data);
    this.#checkNode("id", id);
    if (!this.#network.hasPosition(id)) this.#nodesWithoutPosition--;
    this.#network.place(id, x, y);
    if (!this.#network.hasPosition(id)) this.#nodesWithoutPosition++;
    this.#data[id] = data;
    for (const arc of this.#network.arcsAt(id)) this.#touch(arc);
  }

  /** A node's data. Throws if there is no such node. */
  getNode(id: number): T {
    return this.#data[this.#checkNode("id", id)] as T;
  }

  /** Whether it holds a node with this id. */
  hasNode(id: number): boolean {
    return typeof id === "number" && this.#isHeld[id] === true;
  }

  /** Removes a node with the arcs to and from it; false if it is not held. The id is not used again. */
  removeNode(id: number): boolean {
    this.#checkEditable();
    if (!this.hasNode(id)) return false;
    for (const arc of this.#network.arcsAt(id)) this.#disconnect(arc);
    if (!this.#network.hasPosition(id)) this.#nodesWithoutPosition--;
    this.#data[id] = undefined;
    this.#isHeld[id] = false;
    this.#nodeCount--;
    return true;
  }

  /** The ids of the nodes, rising. */
  *nodes(): IterableIterator<number> {
    for (let id = 0; id < this.#isHeld.length; id++) if (this.#isHeld[id]) yield id;
  }

  /** Adds a one-way arc, or changes the weight of the one there. The weight is finite and not negative. */
  addArc(from: number, to: number, weight = 1): void {
    this.#connect(this.#checkNode("from", from), this.#checkNode("to", to), checkSize("weight", weight));
  }

  /** Adds an arc each way. */
  addEdge(a: number, b: number, weight = 1): void {
    this.#connect(this.#checkNode("a", a), this.#checkNode("b", b), checkSize("weight", weight));
    this.#connect(b, a, weight);
  }

  /** The weight of an arc; `undefined` if there is none. */
  getArc(from: number, to: number): number | undefined {
    const arc = this.#findArc(from, to);
    return arc === NONE ? undefined : weightOf(this.#network.weights, arc);
  }

  /** Removes the arc in this direction only; false if there is none. */
  removeArc(from: number, to: number): boolean {
    this.#checkEditable();
    const arc = this.#findArc(from, to);
    if (arc !== NONE) this.#disconnect(arc);
    return arc !== NONE;
  }

  /** The arcs that leave a node at the time of the call, in the order added. */
  arcsFrom(id: number): IterableIterator<{ to: number; weight: number }> {
    const { steps, weights } = this.#network;
    const arcs = this.#network.arcsOut(this.#checkNode("id", id));
    return arcs.map((arc) => ({ to: targetOf(steps, arc), weight: weightOf(weights, arc) })).values();
  }

  /** The nodes that `start` reaches, in depth-first preorder, taking arcs in the order added. */
  depthFirst(start: number): IterableIterator<number> {
    return this.#traverse(this.#checkNode("start", start), "depth");
  }

  /** The nodes that `start` reaches, fewest arcs away first, taking arcs in the order added. */
  breadthFirst(start: number): IterableIterator<number> {
    return this.#traverse(this.#checkNode("start", start), "breadth");
  }

  /** The cheapest path from `start` to `goal`, by A*. */
  findPath(
    start: number,
    goal: number,
    options: {
      /**
       * Default: "euclidean" when every node has a position, else "none". The named ones are scaled to the weights, so
       * the path is shortest in any units. A function gives the shortest path as long as it never overestimates; it
       * may read and search the graph, but not change it.
       */
      heuristic?: "euclidean" | "manhattan" | "none" | ((node: T, goal: T) => number);
      /** Gives up, with the status "limit", after expanding this many nodes. Default: unlimited. */
      maxExpansions?: number;
    } = {},
  ): PathResult<number> {
    const { heuristic, maxExpansions = Infinity } = checkObject("options", options);
    const from = this.#checkNode("start", start);
    const to = this.#checkNode("goal", goal);
    checkCount("maxExpansions", maxExpansions);
    const guide = typeof heuristic === "function" ? this.#userGuide(heuristic, to) : this.#namedGuide(heuristic);
    this.#searches[this.#searchesUnderWay] ??= new PathSearch(this.#network);
    try {
      return this.#searches[this.#searchesUnderWay++].run(from, to, guide, maxExpansions);
    } finally {
      this.#searchesUnderWay--;
    }
  }

  #namedGuide(name: Metric | "none" = this.#nodesWithoutPosition === 0 ? "euclidean" : "none"): Guide {
    checkChoice("heuristic", name, HEURISTICS);
    if (name === "none") return null;
    if (this.#nodesWithoutPosition > 0) {
      const id = this.#isHeld.findIndex((isHeld, node) => isHeld && !this.#network.hasPosition(node));
      throw new TypeError(`The heuristic "${name}" needs a numeric x and y on every node, but node ${id} has none.`);
    }
    this.#estimates[name] ??= new DistanceEstimate(this.#network, name);
    return this.#estimates[name];
  }

  #userGuide(heuristic: (node: T, goal: T) => number, goal: number): Guide {
    return (node) => {
      const guess = heuristic(this.#data[node] as T, this.#data[goal] as T);
      if (typeof guess === "number" && guess >= 0) return guess;
      return rejectNumber(`the heuristic's result for node ${node}`, guess, "a number, 0 or more");
    };
  }

  /** A node's arcs are read after it is yielded, and each is followed only if it is still there when its turn comes. */
  *#traverse(start: number, order: "depth" | "breadth"): IterableIterator<number> {
    if (!this.hasNode(start)) return;
    const network = this.#network;
    const visited = new Set<number>();
    // Arcs to follow, next at the front, each as its two ends: the number of a removed arc may be used again.
    const pending = new Deque<number>();
    let node = start;
    for (;;) {
      visited.add(node);
      yield node;
      const arcs = network.arcsOut(node);
      for (const arc of order === "depth" ? arcs.reverse() : arcs) {
        const to = targetOf(network.steps, arc);
        if (visited.has(to)) continue;
        if (order === "depth") {
          pending.unshift(to);
          pending.unshift(node);
        } else {
          pending.push(node);
          pending.push(to);
        }
      }
      let from: number;
      do {
        if (pending.length === 0) return;
        from = pending.shift() as number;
        node = pending.shift() as number;
      } while (visited.has(node) || network.find(from, node) === NONE);
    }
  }

  #findArc(from: number, to: number): number {
    return this.hasNode(from) && this.hasNode(to) ? this.#network.find(from, to) : NONE;
  }

  #connect(from: number, to: number, weight: number): void {
    this.#checkEditable();
    this.#touch(this.#network.connect(from, to, weight));
  }

  #disconnect(arc: number): void {
    this.#network.remove(arc);
    this.#touch(arc);
  }

  #touch(arc: number): void {
    this.#estimates.euclidean?.touch(arc);
    this.#estimates.manhattan?.touch(arc);
  }

  /** Returns the id as a small integer, which also turns -0 into 0. */
  #checkNode(name: string, id: number): number {
    return this.hasNode(id) ? id | 0 : rejectNumber(name, id, "the id of a node in the graph");
  }

  #checkEditable(): void {
    if (this.#searchesUnderWay > 0)
      throw new TypeError("A heuristic must not change the graph that is being searched.");
  }
}

/** NaN, NaN where the data has no position. */
function positionIn(data: unknown): Point {
  const { x, y } = (data ?? {}) as Partial<Point>;
  if (typeof x !== "number" || typeof y !== "number") return { x: Number.NaN, y: Number.NaN };
  return { x: checkFinite("data.x", x), y: checkFinite("data.y", y) };
}
