import { checkFinite, checkSize, isArrayLike, rejectNumber } from "../common/checks";
import { checkOptions } from "../common/options";
import type { Point } from "../geometry/shapes";
import type { PathResult } from "../paths/result";
import { type GraphJSON, readJSON, writeJSON } from "./json";
import { NONE, weightOf } from "./network";
import type { GraphOptions, GraphPathOptions } from "./options";
import { PathSearch } from "./path-search";
import { planSearch, readCostOptions, readPathOptions } from "./plan";
import { ABSENT, GraphStore } from "./store";
import { traverse } from "./traversal";

/** A directed, weighted graph with A*. Nodes are known by id, and removing one never changes another's. */
export class Graph<T = unknown> {
  #store = new GraphStore<T>();
  /** A callback may search too, so there is one of these for each level of nesting. */
  #searches: PathSearch[] = [];
  #searchesUnderWay = 0;

  /** The graph that `toJSON` saved. Damaged JSON, or a later version, throws an error that says so. */
  static fromJSON<T>(json: GraphJSON<T>): Graph<T> {
    const graph = new Graph<T>();
    graph.#store = readJSON(json);
    return graph;
  }

  /** How many nodes it holds. */
  get nodeCount(): number {
    return this.#store.nodeCount;
  }

  /** How many arcs it holds. An edge is two. */
  get arcCount(): number {
    return this.#store.network.arcCount;
  }

  /** Adds a node and returns its id, counting up from 0. Numeric `data.x` and `data.y`, read now, are its position. */
  addNode(data: T): number {
    this.#checkEditable();
    const position = positionIn(data);
    const id = this.#store.nextId;
    this.#store.addNode(id, data, position);
    return id;
  }

  /** Replaces a node's data and reads its position again. Call it after moving a node. Its arcs stay. */
  setNode(id: number, data: T): void {
    this.#checkEditable();
    const position = positionIn(data);
    this.#store.setNode(this.#indexOf("id", id), data, position);
  }

  /** A node's data. Throws if there is no such node. */
  getNode(id: number): T {
    return this.#store.data[this.#indexOf("id", id)] as T;
  }

  /** Whether it holds a node with this id. */
  hasNode(id: number): boolean {
    return this.#store.indexOf(id) !== ABSENT;
  }

  /** Removes a node with the arcs to and from it; false if it is not held. The id is not used again. */
  removeNode(id: number): boolean {
    this.#checkEditable();
    const index = this.#store.indexOf(id);
    if (index === ABSENT) return false;
    this.#store.removeNode(index);
    this.#compactIfSparse();
    return true;
  }

  /** The ids of the nodes, rising. */
  *nodes(): IterableIterator<number> {
    let store = this.#store;
    for (let index = 0; index < store.ids.length; ) {
      const id = store.ids[index];
      if (store.isHeld[index]) yield id;
      // The loop's body may have set off a compaction.
      index = store === this.#store ? index + 1 : this.#store.firstIndexFrom(id + 1);
      store = this.#store;
    }
  }

  /** Adds a one-way arc, or changes the weight of the one there. The weight is finite and not negative. */
  addArc(from: number, to: number, weight = 1): void {
    this.#connect(this.#indexOf("from", from), this.#indexOf("to", to), weight);
  }

  /** Adds an arc each way. */
  addEdge(a: number, b: number, weight = 1): void {
    const first = this.#indexOf("a", a);
    const second = this.#indexOf("b", b);
    this.#connect(first, second, weight);
    this.#connect(second, first, weight);
  }

  /** The weight of an arc; `undefined` if there is none. */
  getArc(from: number, to: number): number | undefined {
    const arc = this.#store.findArc(from, to);
    return arc === NONE ? undefined : weightOf(this.#store.network.weights, arc);
  }

  /** Removes the arc in this direction only; false if there is none. */
  removeArc(from: number, to: number): boolean {
    this.#checkEditable();
    const arc = this.#store.findArc(from, to);
    if (arc === NONE) return false;
    this.#store.disconnect(arc);
    this.#compactIfSparse();
    return true;
  }

  /** Removes the arc each way; true if there was either. */
  removeEdge(a: number, b: number): boolean {
    const hadForward = this.removeArc(a, b);
    return this.removeArc(b, a) || hadForward;
  }

  /** The arcs that leave a node at the time of the call, in the order added. */
  arcsFrom(id: number): IterableIterator<{ to: number; weight: number }> {
    return this.#store.arcsFrom(this.#indexOf("id", id)).values();
  }

  /** The nodes that `start` reaches, in depth-first preorder, taking arcs in the order added. */
  depthFirst(start: number): IterableIterator<number> {
    return traverse(this, this.#store.ids[this.#indexOf("start", start)], "depth");
  }

  /** The nodes that `start` reaches, fewest arcs away first, taking arcs in the order added. */
  breadthFirst(start: number): IterableIterator<number> {
    return traverse(this, this.#store.ids[this.#indexOf("start", start)], "breadth");
  }

  /**
   * The cheapest path from `start` to `goal`, or to any of several, by A*. A node whose cost would overflow is not
   * reached. The first search with a distance reads every arc once.
   */
  findPath(start: number, goal: number | readonly number[], options: GraphPathOptions<T> = {}): PathResult<number> {
    const request = readPathOptions(checkOptions("Graph.findPath", options));
    const goalIds = isArrayLike(goal) ? Array.from(goal as readonly number[]) : undefined;
    const from = this.#indexOf("start", start);
    const goals = goalIds?.map((id, at) => this.#indexOf(`goal[${at}]`, id)) ?? [this.#indexOf("goal", goal as number)];
    const params = planSearch(this.#store, from, goals, request);
    const result = this.#search((search) => search.findPath(params));
    const { ids } = this.#store;
    result.path = result.path.map((index) => ids[index]);
    return result;
  }

  /** The cost to every node reached, cheapest first, `start` included. */
  costsFrom(start: number, options: GraphOptions = {}): Map<number, number> {
    const request = readCostOptions<T>(checkOptions("Graph.costsFrom", options));
    const params = planSearch(this.#store, this.#indexOf("start", start), [], request);
    return this.#search((search) => search.costsFrom(params, this.#store.ids));
  }

  /** Plain values for `JSON.stringify`. Ids, the next id and the order of arcs are kept. Nodes' data goes in as it is. */
  toJSON(): GraphJSON<T> {
    return writeJSON(this.#store);
  }

  #search<Result>(run: (search: PathSearch) => Result): Result {
    this.#searches[this.#searchesUnderWay] ??= new PathSearch(this.#store.network);
    try {
      return run(this.#searches[this.#searchesUnderWay++]);
    } finally {
      this.#searchesUnderWay--;
    }
  }

  #connect(from: number, to: number, weight: number): void {
    checkSize("weight", weight);
    this.#checkEditable();
    this.#store.connect(from, to, weight);
  }

  #compactIfSparse(): void {
    if (!this.#store.isSparse()) return;
    try {
      this.#store = this.#store.compacted();
      this.#searches = [];
    } catch (error) {
      // With no memory for the copy, the removal still stands.
      if (!(error instanceof RangeError)) throw error;
    }
  }

  #indexOf(name: string, id: number): number {
    const index = this.#store.indexOf(id);
    return index === ABSENT ? rejectNumber(name, id, "the id of a node in the graph") : index;
  }

  #checkEditable(): void {
    if (this.#searchesUnderWay === 0) return;
    throw new TypeError("A heuristic or cost function must not change the graph that is being searched.");
  }
}

function positionIn(data: unknown): Point | undefined {
  const { x, y } = (data ?? {}) as Partial<Point>;
  if (typeof x !== "number" || typeof y !== "number") return undefined;
  return { x: checkFinite("data.x", x), y: checkFinite("data.y", y) };
}
