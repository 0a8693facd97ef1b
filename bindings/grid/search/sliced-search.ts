import { checkCount } from "../../common/checks";
import type { Point } from "../../geometry/shapes";
import type { PathPoint, PathResult } from "../../paths/result";
import { checkAlgorithm, type Route } from "../input/request";
import { detachedKernel } from "../kernel/choose";
import { evenCostOf } from "../map/ground";
import type { Layer } from "../map/layer";
import { Overlay } from "../map/overlay";
import { packedX, packedY } from "../map/points";
import type { Regions } from "../map/regions";
import { UnitCells } from "../map/unit-cells";
import type { Snapshot, UnitView } from "../map/unit-view";
import type { World } from "../map/world";
import type { SightMap } from "../sight/sight-map";
import { Journey, type Pausable, type Result, type Setting } from "./journey";
import { plan } from "./plan";

/** A search spread over frames, of the grid as it was when the search began. Many may be under way; to cancel, drop it. */
export interface Search {
  /** Expands at most this many cells. Returns `undefined` until the search has ended, and its result from then on. */
  step(expansions: number): PathResult<PathPoint> | undefined;
  /** The cells expanded so far, in order, for drawing. */
  visited(): Point[];
}

/** The map as it was when a search began. */
class FrozenSetting implements Setting {
  readonly kernel = detachedKernel;
  readonly overlay: Overlay;
  /** The view's own, for as long as it is not edited. */
  regions: Regions | undefined;
  readonly #view: UnitView;
  readonly #snapshot: Snapshot;
  /** Of the grid's own cells, if sight matters. */
  readonly #own: Snapshot | undefined;
  #sightMap: SightMap | undefined;

  /** Lays the route's overlay, which `close` lifts. */
  constructor(world: World, view: UnitView, route: Route) {
    this.#view = view;
    this.#snapshot = view.snapshot();
    this.#own = route.lineOfSight ? world.plain.snapshot() : undefined;
    this.overlay = new Overlay(world, view.layer, route, route.start);
  }

  get layer(): Layer {
    return this.#snapshot.layer;
  }

  sightMap(): SightMap {
    const { layer } = this.#own as Snapshot;
    layer.memory.open();
    this.#sightMap ??= new UnitCells({ layer }, [], layer === this.layer ? this.overlay.changed() : undefined);
    return this.#sightMap;
  }

  open(): void {
    this.#own?.layer.memory.open();
    this.layer.memory.open();
    this.overlay.toggle(this.layer);
    this.regions = this.layer === this.#view.layer ? this.#view.regions : undefined;
  }

  close(): void {
    this.overlay.toggle(this.layer);
    this.#sightMap = undefined;
  }

  release(): void {
    this.#snapshot.searches--;
    if (this.#own) this.#own.searches--;
  }
}

/** It runs in JavaScript memory on either backend, so that dropping it frees it. */
export class SlicedSearch implements Search {
  readonly #visited: number[] = [];
  #running: { setting: FrozenSetting; journey: Journey; steps: Pausable<Result> } | undefined;
  #result: Result | undefined;

  constructor(world: World, route: Route) {
    const view = world.viewFor(route);
    const ground = view.ground();
    checkAlgorithm(route, evenCostOf(ground) > 0);
    const setting = new FrozenSetting(world, view, route);
    setting.close();
    const journey = new Journey(setting, route, setting.overlay.groundOver(view.layer, ground, route), false);
    journey.visited = this.#visited;
    this.#running = { setting, journey, steps: plan(journey) };
  }

  step(expansions: number): Result | undefined {
    checkCount("expansions", expansions);
    if (this.#running === undefined) return this.#result;
    const { setting, journey, steps } = this.#running;
    journey.allowance = journey.expanded + expansions;
    setting.open();
    try {
      this.#result = steps.next().value ?? undefined;
    } finally {
      setting.close();
    }
    if (this.#result) {
      setting.release();
      this.#running = undefined;
    }
    return this.#result;
  }

  visited(): Point[] {
    return this.#visited.map((point) => ({ x: packedX(point), y: packedY(point) }));
  }
}
