import type { Request } from "../input/request";
import type { Kernel } from "../kernel/kernel";
import { type Ground, PLAIN_GROUND } from "../map/ground";
import type { Layer } from "../map/layer";
import { Overlay } from "../map/overlay";
import type { Regions } from "../map/regions";
import { UnitCells } from "../map/unit-cells";
import type { UnitView } from "../map/unit-view";
import type { ViewPart, World } from "../map/world";
import { Goal } from "./goal";

/** What the searches of one request share: the map as its unit finds it, and the work done so far. */
export class Context {
  readonly request: Request;
  readonly goal: Goal;
  readonly kernel: Kernel;
  readonly view: UnitView;
  readonly overlay: Overlay;
  readonly ground: Ground;
  /** Whether any path will do, so that every open cell counts as costing 1. */
  readonly ignoresCosts: boolean;
  /** The view's layer. Searches run while the overlay is on it. */
  layer: Layer;
  expanded = 0;

  /** A sliced search lists here each cell that it expands, and pauses when `expanded` reaches `pauseAt`. */
  visited: number[] | undefined;
  pauseAt = Infinity;

  // For reachability.ts: the regions, those that the start leads into, the positions that were found to be shut in, and
  // the work beside expansions that exact regions could have saved.
  regions: Regions | undefined;
  homes: number[] | undefined;
  shutIn: Set<number> | undefined;
  wasted = 0;

  /** The grid's own cells, through which sight is tested. */
  #own: Layer;
  #sightMap: UnitCells | undefined;

  /** With a `part`, searches must keep to its area. */
  constructor(world: World, kernel: Kernel, request: Request, ignoresCosts = false, part?: ViewPart) {
    const view = part?.view ?? world.viewFor(request);
    const { layer } = view;
    this.request = request;
    this.goal = new Goal(layer, request, request.unitSize, request.partial);
    this.kernel = kernel;
    this.view = view;
    this.layer = layer;
    this.ignoresCosts = ignoresCosts;
    this.regions = part ? part.regions : view.regions();
    this.#own = world.layer;
    this.overlay = new Overlay(world, layer, request, request.start);
    // With costs ignored, jumps can pass over the stops, unless flags or goals need some.
    const needsStops = layer.flagged > 0 || request.goals.length > 1 || request.range >= 0;
    if (!ignoresCosts) this.ground = this.overlay.groundOver(layer, part?.ground ?? view.ground());
    else this.ground = needsStops ? { ...PLAIN_GROUND, stops: view.ground().stops } : PLAIN_GROUND;
  }

  /** For the next step of a sliced search, which reads snapshots. The view's regions only hold for a current one. */
  resumeOn(layer: Layer, own: Layer, isCurrent: boolean): void {
    this.layer = layer;
    this.#own = own;
    layer.memory.open();
    this.regions = isCurrent ? this.view.regions() : undefined;
    this.homes = this.#sightMap = undefined;
  }

  canStandAt(position: number): boolean {
    return position === this.request.start || this.layer.openBit(this.layer.lattice.cellOf(position)) === 1;
  }

  /** The goal of standing on any of these positions at which the unit fits. */
  goalAt(positions: readonly number[]): Goal {
    const goals = positions.filter((position) => this.canStandAt(position));
    return new Goal(this.layer, { goals, range: -1, lineOfSight: false }, 1);
  }

  /** Whether a unit that is in range of the goal here also has any sight of it that it needs. */
  hasSightFrom(goal: Goal, x: number, y: number): boolean {
    if (!goal.needsSight) return true;
    const layer = this.#own;
    layer.memory.open();
    // Sight takes no notice of the overlay, so that is undone if it is on these very cells.
    this.#sightMap ??= new UnitCells({ layer }, [], layer === this.layer ? new Set(this.overlay.flipped) : undefined);
    const map = this.#sightMap;
    return goal.points.some((point) => goal.seesGoal(map, point, x, y));
  }
}
