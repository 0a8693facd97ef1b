// Drives the kernel's search over portals: joins the start and the goals to it, builds the clusters that it comes to,
// follows links, and unpacks the way into cells.
import { LINK_ENDS, NONE } from "../../../../assembly/grid/constants";
import { PORTAL_SEARCH_EXPANDED_OFFSET } from "../../../generated/grid";
import type { Kernel, PortalRun, RunInput } from "../../kernel/kernel";
import { firstLinkAt } from "../../map/links";
import { clusterEntered, groupOf } from "../../map/portal-numbers";
import { type Exit, exitByFlooding, exitByReversing } from "./exits";
import { CLUSTER_SIDE, type Cluster, type Hierarchy } from "./hierarchy";

/** A way is made of legs, with a link between each two. */
export interface Leg {
  /** Packed, each a step from the last. */
  readonly points: number[];
  /** The indices in that list of the portals passed. */
  readonly joints: number[];
}

export class PortalSearch {
  readonly #hierarchy: Hierarchy;
  readonly #kernel: Kernel;
  readonly #input: RunInput;
  /** The positions that end the search, by cluster. */
  readonly #goals: ReadonlyMap<number, readonly number[]>;
  readonly #exits = new Map<number, Exit>();
  /** A flood makes this handle useless, so it is dropped after each, and made again when next needed. */
  #heldRun: PortalRun | undefined;
  #best = { cost: Infinity, portal: NONE, cluster: NONE };

  constructor(hierarchy: Hierarchy, kernel: Kernel, input: RunInput, goals: ReadonlyMap<number, readonly number[]>) {
    this.#hierarchy = hierarchy;
    this.#kernel = kernel;
    this.#input = input;
    this.#goals = goals;
  }

  get expanded(): number {
    const { layer, searchAt } = this.#hierarchy;
    return layer.memory.view.getInt32(searchAt + PORTAL_SEARCH_EXPANDED_OFFSET, true);
  }

  /**
   * Undefined if there is no way with a key below `maxKey`, or if the search came to a cluster with too many portals.
   */
  find(start: number, leastStep: number, maxKey: number): Leg[] | undefined {
    const hierarchy = this.#hierarchy;
    hierarchy.startSearch();
    try {
      for (const id of this.#goals.keys()) hierarchy.setRoutine(id, false);
      if (!this.#leave(start, leastStep)) return undefined;
      for (let portal = this.#run.advance(NONE, maxKey); portal !== NONE; ) {
        if (!this.#enter(portal) || (groupOf(portal) === LINK_ENDS && !this.#followLinks(portal))) return undefined;
        portal = this.#run.advance(portal, Math.min(this.#best.cost, maxKey));
      }
    } finally {
      hierarchy.layer.memory.open();
      for (const id of this.#goals.keys()) hierarchy.setRoutine(id, hierarchy.isBuilt(id) && !!hierarchy.cluster(id));
    }
    return this.#best.portal === NONE ? undefined : this.#unpack(start);
  }

  get #run(): PortalRun {
    this.#heldRun ??= this.#kernel.portals(this.#hierarchy.layer, this.#input, this.#hierarchy.searchAt);
    return this.#heldRun;
  }

  #cluster(id: number): Cluster | undefined {
    const hierarchy = this.#hierarchy;
    if (hierarchy.isBuilt(id)) return hierarchy.cluster(id);
    const cluster = hierarchy.cluster(id);
    this.#heldRun = undefined;
    if (this.#goals.has(id)) hierarchy.setRoutine(id, false);
    return cluster;
  }

  #leave(start: number, leastStep: number): boolean {
    const id = this.#hierarchy.clusterOf(start);
    const cluster = this.#cluster(id);
    if (!cluster) return false;
    const run = this.#run;
    run.emptyQueue(leastStep * CLUSTER_SIDE);
    for (let index = 0; index < cluster.portals.length; index++) {
      const cost = cluster.firstMoves.costOf(index, start, false);
      if (cost > 0 || cluster.points[index] === start) run.reach(cluster.portals[index], cost, NONE, id);
    }
    return true;
  }

  #enter(portal: number): boolean {
    const hierarchy = this.#hierarchy;
    const id = clusterEntered(portal, hierarchy.portal(portal).via, hierarchy.across);
    const cluster = this.#cluster(id);
    const goals = this.#goals.get(id);
    if (!cluster || !goals) return cluster !== undefined;
    const cost = hierarchy.costTo(portal) + this.#exit(id, cluster, goals).costFrom(cluster.portals.indexOf(portal));
    if (cost < this.#best.cost) this.#best = { cost, portal, cluster: id };
    return true;
  }

  #exit(id: number, cluster: Cluster, goals: readonly number[]): Exit {
    let exit = this.#exits.get(id);
    if (exit) return exit;
    if (goals.length === 1 && cluster.isReversible) exit = exitByReversing(cluster, goals[0]);
    else {
      exit = exitByFlooding(this.#hierarchy, cluster, goals);
      this.#heldRun = undefined;
    }
    this.#exits.set(id, exit);
    return exit;
  }

  #followLinks(portal: number): boolean {
    const hierarchy = this.#hierarchy;
    const { lattice, links } = hierarchy.layer;
    const cell = lattice.cellOf(hierarchy.portal(portal).point);
    for (let index = firstLinkAt(links, "from", cell); links[index]?.from === cell; index++) {
      const { to, cost } = links[index];
      if (!hierarchy.layer.openBit(to)) continue;
      const point = lattice.pointOf(to);
      const cluster = this.#cluster(hierarchy.clusterOf(point));
      if (!cluster) return false;
      const end = cluster.portals.find((each, at) => groupOf(each) === LINK_ENDS && cluster.points[at] === point);
      this.#run.reach(end as number, hierarchy.costTo(portal) + cost, portal, NONE);
    }
    return true;
  }

  #unpack(start: number): Leg[] {
    const hierarchy = this.#hierarchy;
    const { portal: last, cluster: lastCluster } = this.#best;
    const passed: number[] = [];
    for (let portal = last; portal !== NONE; portal = hierarchy.portal(portal).parent) passed.push(portal);
    let leg: Leg = { points: [start], joints: [] };
    const legs = [leg];
    for (const portal of passed.reverse()) {
      const { point, via } = hierarchy.portal(portal);
      if (via === NONE) {
        leg = { points: [point], joints: [] };
        legs.push(leg);
      } else {
        const { firstMoves, portals } = hierarchy.cluster(via) as Cluster;
        firstMoves.walk(portals.indexOf(portal), leg.points[leg.points.length - 1], leg.points);
        leg.joints.push(leg.points.length - 1);
      }
    }
    const { portals } = hierarchy.cluster(lastCluster) as Cluster;
    (this.#exits.get(lastCluster) as Exit).walkFrom(portals.indexOf(last), leg.points);
    return legs;
  }
}
