import { goalTree } from "./goal-tree";
import { NEVER } from "./moves";
import { packedX, packedY } from "./points";
import type { Route } from "./request";
import type { Terrain } from "./terrain";

/** The costs of a map's open cells. */
export interface Ground {
  least: number;
  most: number;
  /** What every step's cell costs, or 0 if that has to be looked up. */
  even: number;
}

/** "exact" is Dijkstra's search, which adds up costs in the cheapest order and so settles a limit to the last bit. */
export type Method = "astar" | "jps" | "exact";

/** Overstating the estimate by this much breaks ties toward the goal, and outweighs rounding. */
const TIE_BREAK = 1 + 1e-7;
/** So that neither that nor rounding hides a path that is just within `maxCost`. */
const COST_SLACK = 1 + 1e-6;

/** The greatest whole number whose square root is within `range`. */
function squaredWithin(range: number): number {
  const rounded = Math.round(range * range);
  return Math.sqrt(rounded) <= range ? rounded : rounded - 1;
}

/** A route in the terms of the search loops. */
export class Query {
  readonly method: Method;
  readonly start: number;
  readonly unitSize: number;
  readonly evenCost: number = 0;
  readonly partial: boolean;

  readonly tree: Int32Array;
  /** The one cell that ends the search, or -1 if the tree has to be asked. */
  readonly onlyGoal: number;
  /** How far right of and below its position the unit counts as being. */
  readonly span: number;
  readonly rangeSquared: number = 0;

  /** The estimate, from the longer and shorter of dx and dy, or else from the straight length; less `discount`. */
  readonly perLong: number = 0;
  readonly perShort: number = 0;
  readonly perLength: number = 0;
  readonly discount: number = 0;

  readonly maxCost: number = 0;
  /** The search may stop when cost plus estimate passes this. */
  readonly maxKey: number = 0;
  readonly bucketsPerCost: number = 0;
  /** Whether A* may leave out the moves that jump point search does. */
  readonly canonical: boolean;
  /** A partial search may stop once it has met this many cells at this squared distance from the goal. */
  leastDistance = -1;
  cellsAtLeastDistance = 0;

  /** With no goals it is a search of everything within `maxCost`. */
  constructor(terrain: Terrain, ground: Ground, route: Route, goals: number[], method: Method) {
    const { range, unitSize } = route;
    this.method = method;
    this.start = route.start;
    this.unitSize = unitSize;
    this.evenCost = ground.even;
    this.partial = route.partial && method !== "jps";
    this.tree = goalTree(goals.length > 0 ? goals : [0]);
    if (goals.length === 0) this.onlyGoal = terrain.cellAt(-1, -1);
    else this.onlyGoal = goals.length === 1 && range < 0 ? terrain.cellAt(packedX(goals[0]), packedY(goals[0])) : -1;
    this.span = range < 0 ? 0 : unitSize - 1;
    this.rangeSquared = range < 0 ? 0 : squaredWithin(range);

    const fourWay = terrain.rule === NEVER;
    const slant = terrain.diagonalCost / terrain.straightCost;
    const leastStep = terrain.straightCost * ground.least;
    const isLimited = route.maxCost < Number.MAX_VALUE;
    const tightest = fourWay ? "manhattan" : "octile";
    let heuristic = method === "exact" ? "none" : (route.heuristic ?? tightest);
    if (isLimited && heuristic === "manhattan") heuristic = tightest;
    const weight = route.weight > 1 && !isLimited ? route.weight : Math.min(route.weight, 1) * TIE_BREAK;
    // The cap keeps every estimate finite.
    const step = Math.min((method === "jps" ? 1 : leastStep) * weight || 0, 1e300);
    if (heuristic === "euclidean") {
      this.perLength = step * (fourWay ? 1 : Math.min(1, slant * Math.SQRT1_2));
    } else if (heuristic !== "none") {
      this.perLong = step;
      this.perShort = heuristic === "octile" ? step * (slant - 1) : step;
    }
    if (range > 0) {
      const steepest = heuristic === "octile" ? Math.sqrt(1 + (slant - 1) * (slant - 1)) : Math.SQRT2;
      this.discount = Math.sqrt(this.rangeSquared) * (this.perLength + this.perLong * steepest);
    }

    this.maxCost = method === "exact" ? route.maxCost : Math.min(route.maxCost * COST_SLACK, Number.MAX_VALUE);
    this.maxKey =
      !isLimited || this.partial ? Infinity : (route.maxCost * COST_SLACK) / (method === "jps" ? leastStep : 1);
    // A step raises a key by at most twice its cost, and the ring of 1,024 buckets should span that.
    this.bucketsPerCost = method === "jps" ? 8 : Math.max(500 / (terrain.diagonalCost * ground.most), 2 / leastStep);

    // Pruning relies on each cell being expanded by a shortest way, and is only a gain where ties are few.
    const neverOverestimates = weight <= TIE_BREAK && heuristic !== "manhattan";
    const fewTies = !fourWay && slant > 1.2 && slant < 1.8;
    this.canonical = method === "astar" && ground.even > 0 && unitSize === 1 && neverOverestimates && fewTies;
  }
}
