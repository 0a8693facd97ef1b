// Runs a route to its end on the live map.
import { NO_LIMIT } from "../../paths/limits";
import { checkAlgorithm, type Route } from "../input/request";
import type { Kernel } from "../kernel/kernel";
import type { UnitKind } from "../map/dilation";
import { evenCostOf, PLAIN_GROUND } from "../map/ground";
import type { Layer } from "../map/layer";
import { Overlay } from "../map/overlay";
import type { Regions } from "../map/regions";
import { UnitCells } from "../map/unit-cells";
import type { UnitView } from "../map/unit-view";
import type { World } from "../map/world";
import type { SightMap } from "../sight/sight-map";
import { allowsApproximate, approximate, buildAllClusters } from "./hierarchy/approximate";
import { Journey, type Result, type Setting } from "./journey";
import { plan, type Shortcut } from "./plan";

/** About how many cells can be labelled with their regions in the time of one expansion. */
const EXPANSION_WORK = 32;
/** Jumps that found nothing have taken about as long as labelling this share of the map. */
const SCANNING_WORK = 1 / 8;

class LiveSetting implements Setting {
  readonly kernel: Kernel;
  readonly layer: Layer;
  readonly overlay: Overlay;
  readonly regions: Regions | undefined;
  readonly #world: World;
  #sightMap: SightMap | undefined;

  /** Lays the route's overlay on the view. */
  constructor(world: World, kernel: Kernel, view: UnitView, route: Route) {
    this.kernel = kernel;
    this.layer = view.layer;
    this.regions = view.regions;
    this.overlay = new Overlay(world, view.layer, route, route.start);
    this.#world = world;
  }

  sightMap(): SightMap {
    const own = this.#world.open();
    this.#sightMap ??= new UnitCells({ layer: own }, [], this.layer === own ? this.overlay.changed() : undefined);
    return this.#sightMap;
  }
}

function travel(view: UnitView, journey: Journey, shortcut?: Shortcut): Result {
  const { route, setting } = journey;
  const { cells } = view.layer.lattice;
  let result: Result;
  try {
    result = plan(journey, shortcut).next().value as Result;
  } finally {
    view.layer.memory.open();
    setting.overlay.toggle(view.layer);
  }
  if (result.status !== "unreachable" || route.maxExpansions !== Infinity) return result;
  if (route.partial && journey.foundPocket && setting.overlay.flipped.length === 0 && !view.regions) {
    // A player who has clicked on a sealed spot will click again. The cells labelled for that count as expanded.
    view.labelRegions();
    result.expanded += view.layer.width * view.layer.height;
  } else
    view.waste(
      result.expanded * EXPANSION_WORK + (journey.scannedInVain || journey.foundPocket ? cells * SCANNING_WORK : 0),
    );
  return result;
}

export function findPath(world: World, kernel: Kernel, route: Route): Result {
  const view = world.viewFor(route);
  const ground = view.ground();
  checkAlgorithm(route, evenCostOf(ground) > 0);
  const setting = new LiveSetting(world, kernel, view, route);
  const journey = new Journey(setting, route, setting.overlay.groundOver(view.layer, ground, route), false);
  return travel(
    view,
    journey,
    allowsApproximate(route) ? (target) => approximate(view, kernel, journey, target) : undefined,
  );
}

/** Does the work that searches would do when they first need it. */
export function prepare(world: World, kernel: Kernel, unit: UnitKind, isApproximate: boolean): void {
  const view = world.viewFor(unit);
  view.ground();
  view.labelRegions();
  if (isApproximate) buildAllClusters(view, kernel);
}

export function isReachable(world: World, kernel: Kernel, request: Route): boolean {
  if (request.maxCost < NO_LIMIT) return findPath(world, kernel, request).status === "found";
  const route = { ...request, turnCost: 0 };
  const view = world.viewFor(route);
  const { layer, regions } = view;
  const isPlain = layer.flagged === 0 && route.blocked.length === 0 && route.range < 0;
  const start = layer.lattice.cellOf(route.start);
  if (isPlain && regions?.isExact && (route.unitSize === 1 || layer.openBit(start))) {
    const homes = regions.homesOf(layer, start, !layer.openBit(start));
    return route.goals.some(
      (goal) => goal === route.start || homes.includes(regions.regionOf(layer, layer.lattice.cellOf(goal))),
    );
  }
  // Jumps can pass over changes of cost, unless the layer's stops are needed for something else.
  const needsStops = layer.flagged > 0 || route.goals.length > 1 || route.range >= 0;
  const ground = needsStops ? { ...PLAIN_GROUND, stops: view.ground().stops } : PLAIN_GROUND;
  const { status, expanded, path } = travel(
    view,
    new Journey(new LiveSetting(world, kernel, view, route), route, ground, true),
  );
  if (isPlain) view.waste((expanded + path.length) * EXPANSION_WORK);
  return status === "found";
}
