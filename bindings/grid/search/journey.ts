import { COUNT_TURNS, FOUND, LINK_OUT, PAUSED, TRACE_LENGTH } from "../../../assembly/grid/constants";
import type { PathPoint, PathResult } from "../../paths/result";
import type { Route } from "../input/request";
import type { Kernel, Run, RunInput } from "../kernel/kernel";
import { evenCostOf, type Ground } from "../map/ground";
import type { Layer } from "../map/layer";
import type { Overlay } from "../map/overlay";
import { pack, packedX, packedY } from "../map/points";
import type { Regions } from "../map/regions";
import type { SightMap } from "../sight/sight-map";
import type { Trip } from "./job";
import { Pockets } from "./pockets";
import { costOfPath, readLabels, readNodes } from "./read-path";
import type { Target } from "./target";

export type Result = PathResult<PathPoint>;
/** Work that yields whenever the journey's allowance is spent. */
export type Pausable<T> = Generator<void, T, void>;

/** More than any search can use, and still a small integer. */
const NO_BUDGET = 0x3fffffff;
/** A search that has come this far looks whether its goals are shut in, and again at each eightfold. */
const FIRST_LOOK = 2048;

/** What a journey runs on. A sliced search's may change between its steps, to copies that give the same answers. */
export interface Setting {
  readonly kernel: Pick<Kernel, "begin">;
  /** The unit's view, with `overlay` laid on it. */
  readonly layer: Layer;
  readonly overlay: Overlay;
  readonly regions: Regions | undefined;
  /** The grid's own cells, without the overlay. */
  sightMap(): SightMap;
}

export function noPath(status: "unreachable" | "limit", expanded: number): Result {
  return { status, path: [], cost: Infinity, expanded };
}

/** One call's searches for a route: what they have spent, and what they have learnt. */
export class Journey implements Trip {
  readonly setting: Setting;
  readonly route: Route;
  readonly ground: Ground;
  readonly ignoresCosts: boolean;
  expanded = 0;
  /** Searches yield when `expanded` reaches this. */
  allowance = Infinity;
  /** If present, it gets each cell that is expanded, and no search jumps. */
  visited: number[] | undefined;
  /** Whether jumps ran out of places to go, having scanned much that they never expanded. */
  scannedInVain = false;
  /** Whether a goal was found to be shut in. */
  foundPocket = false;
  /** Whether searches have to see all that the start leads to, even if their goals are out of reach. */
  isExploring = false;
  #pockets: Pockets | undefined;
  #homes: number[] | undefined;

  constructor(setting: Setting, route: Route, ground: Ground, ignoresCosts: boolean) {
    this.setting = setting;
    this.route = route;
    this.ground = ground;
    this.ignoresCosts = ignoresCosts;
  }

  canStandAt(position: number): boolean {
    const { layer } = this.setting;
    return position === this.route.start || layer.openBit(layer.lattice.cellOf(position)) === 1;
  }

  /** False only if the start is known not to lead there. */
  mayLeadTo(position: number): boolean {
    if (position === this.route.start) return true;
    if (!this.canStandAt(position) || this.#pockets?.has(position)) return false;
    const { layer, regions } = this.setting;
    const homes = regions && this.#homesIn(regions);
    return !homes || homes.includes(regions.regionOf(layer, layer.lattice.cellOf(position)));
  }

  /**
   * Whether the target is known to be out of reach, by the regions or, within `radius`, by a look round it. This may only
   * save time, so it is not asked where it could turn "limit" into "unreachable".
   */
  isOutOfReach(target: Target, radius: number): boolean {
    const { layer, regions } = this.setting;
    const { start, maxExpansions } = this.route;
    if (maxExpansions !== Infinity || (radius === 0 && regions === undefined)) return false;
    const approaches = target.approaches(layer.linkCount > 0);
    if (approaches === undefined) return false;
    if (target.hasRange && !target.needsSight && target.isInRange(packedX(start), packedY(start))) return false;
    for (const position of approaches) {
      if (!this.mayLeadTo(position)) continue;
      if (radius === 0) return false;
      if (!this.accepts(target, packedX(position), packedY(position))) continue;
      this.#pockets ??= new Pockets(start);
      if (!this.#pockets.isSealed(layer, position, radius)) return false;
      this.foundPocket = true;
    }
    return true;
  }

  /** Runs one search, for at most `limit` expansions. */
  *search(job: RunInput, target: Target, limit = NO_BUDGET): Pausable<Result> {
    const { setting, route, visited } = this;
    const run = setting.kernel.begin(setting.layer, job);
    const end = Math.min(this.expanded + limit, route.maxExpansions);
    const first = this.expanded;
    for (let look = FIRST_LOOK; ; ) {
      const stop = Math.min(end, this.allowance, first + look);
      const outcome = run.advance(
        setting.layer,
        Math.min(stop - this.expanded, visited ? TRACE_LENGTH : NO_BUDGET) | 0,
      );
      this.expanded += run.expanded;
      if (visited) this.#noteVisits(run, visited);
      if (outcome === FOUND) {
        if (!target.needsSight || this.#acceptsItem(run, job, target))
          return this.#read(run, job, "found", run.found());
      } else if (outcome !== PAUSED || this.expanded === end) {
        const status = outcome === PAUSED ? "limit" : "unreachable";
        return job.params.tracksNearest ? this.#read(run, job, status, run.nearest()) : noPath(status, this.expanded);
      } else if (this.expanded === first + look) {
        if (!this.isExploring && this.isOutOfReach(target, Math.sqrt(look) / 2))
          return noPath("unreachable", this.expanded);
        look *= 8;
      } else if (this.expanded === this.allowance) yield;
    }
  }

  /** Undefined where the regions cannot tell: walls opened for a large unit, or a link out of one, may lead anywhere. */
  #homesIn(regions: Regions): number[] | undefined {
    const { layer, overlay } = this.setting;
    const start = layer.lattice.cellOf(this.route.start);
    const isOnWall = overlay.opened.length > 0 || !layer.openBit(start);
    if (isOnWall && (this.route.unitSize > 1 || layer.flagsOf(start) & LINK_OUT)) return undefined;
    // The map may be labelled afresh between the steps of a sliced search.
    if (!this.#homes || this.visited) this.#homes = regions.homesOf(layer, start, isOnWall);
    return this.#homes;
  }

  /** Whether a unit that is in range of the target here also has the sight of it that it needs. */
  accepts(target: Target, x: number, y: number): boolean {
    if (!target.needsSight) return true;
    const map = this.setting.sightMap();
    return target.goals.some((goal) => target.seesGoal(map, goal, x, y));
  }

  #acceptsItem(run: Run, job: RunInput, target: Target): boolean {
    const { lattice } = this.setting.layer;
    const cell = job.params.loop === COUNT_TURNS ? run.label(run.found()).item >> 4 : run.found();
    return this.accepts(target, lattice.xOf(cell), lattice.yOf(cell));
  }

  #noteVisits(run: Run, visited: number[]): void {
    const { lattice } = this.setting.layer;
    for (let i = 0; i < run.expanded; i++) visited.push(pack(lattice.xOf(run.traced(i)), lattice.yOf(run.traced(i))));
  }

  #read(run: Run, job: RunInput, status: Result["status"], end: number): Result {
    const { layer } = this.setting;
    const { route, expanded } = this;
    const evenCost = evenCostOf(this.ground);
    if (job.params.loop === COUNT_TURNS) {
      const path = readLabels(run, layer, end);
      return { status, path, cost: costOfPath(layer, path, evenCost, route.turnCost), expanded };
    }
    const { path, cost } = readNodes(run, layer, route.start, end, evenCost);
    return { status, path, cost, expanded };
  }
}
