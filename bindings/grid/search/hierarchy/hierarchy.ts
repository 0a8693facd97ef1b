// HPA* (Botea, Müller and Schaeffer, 2004). The map is cut into clusters that share their border lines, with a few
// portals on each line. A cluster knows the way from each of its cells to each of its portals. It is built when a
// search first needs it, and again after an edit, so it depends on the map alone.
import {
  BUCKETS,
  CLOSED_STEPS,
  CLUSTER_SHIFT,
  EAST,
  GROUP_SHIFT,
  LAST_STAMP,
  LEFT_SIDE,
  LINK_ENDS,
  MAX_QUADS,
  SOUTH,
  TOP_SIDE,
} from "../../../../assembly/grid/constants";
import {
  type Box,
  type FloodParams,
  PORTAL_BYTES,
  PORTAL_CLUSTER_BYTES,
  PORTAL_CLUSTER_IS_ROUTINE_OFFSET,
  PORTAL_OTHER_SLOT_OFFSET,
  PORTAL_OWN_SLOT_OFFSET,
  PORTAL_POINT_OFFSET,
  PORTAL_SEARCH_BYTES,
  type Portal,
  type PortalSearch,
  QUEUE_LINK_BYTES,
  readPortal,
  writePortalCluster,
  writePortalSearch,
} from "../../../generated/grid";
import type { FloodResult, Kernel } from "../../kernel/kernel";
import { boxAt, boxNear, wholeOf, widened } from "../../map/boxes";
import type { EditLog } from "../../map/edit-log";
import { type CostRange, costsAndFlagsIn } from "../../map/ground";
import type { Layer } from "../../map/layer";
import { packedX, packedY } from "../../map/points";
import { firstPortalOf } from "../../map/portal-numbers";
import type { UnitView } from "../../map/unit-view";
import { Window } from "../../map/window";
import { linkEndsIn, portalsOnLine } from "./borders";
import { FirstMoves } from "./first-moves";

const SIDE_SHIFT = 5;
export const CLUSTER_SIDE = 1 << SIDE_SHIFT;
/** A cluster with more portals than this would take over 32 bytes a cell, and save little. */
const MAX_PORTALS = 44;

/**
 * The range of costs decides the order of a flood, and so its ties. It has to be the cluster's own range, or an edit
 * elsewhere would change what a rebuild of this cluster gives.
 */
function floodWithin({ lattice }: Layer, window: Window, costs: CostRange): FloodParams {
  return window.floodParams(lattice, costs, {
    leastTotal: 0,
    mostTotal: 0,
    maxCost: Number.MAX_VALUE,
    followsLinks: false,
  });
}

export interface Cluster {
  readonly window: Window;
  /** The number of each portal, and its packed point. */
  readonly portals: readonly number[];
  readonly points: readonly number[];
  /** The ways to each portal, which is given by its index in those lists. */
  readonly firstMoves: FirstMoves;
  /** Whether each of its steps can be taken back. */
  readonly isReversible: boolean;
}

/** What stands for a cluster with too many portals. */
const CROWDED = "crowded";

export class Hierarchy {
  readonly across: number;
  readonly count: number;
  readonly searchAt: number;
  readonly layer: Layer;
  readonly #kernel: Kernel;
  readonly #edits: EditLog<number>;
  #editsRead: number;
  readonly #search: PortalSearch;
  readonly #clusters: (Cluster | typeof CROWDED | undefined)[];
  /** Where each cluster's table is, and for how many quads it has room. */
  readonly #tablesAt: Int32Array;
  readonly #tableQuads: Uint8Array;

  constructor({ layer, edits }: UnitView, kernel: Kernel) {
    const { memory } = layer;
    this.#edits = edits;
    this.#editsRead = edits.count;
    this.layer = layer;
    this.#kernel = kernel;
    this.across = Math.ceil(layer.width / CLUSTER_SIDE);
    this.count = this.across * Math.ceil(layer.height / CLUSTER_SIDE);
    this.#clusters = new Array(this.count).fill(undefined);
    this.#tablesAt = new Int32Array(this.count);
    this.#tableQuads = new Uint8Array(this.count);
    const portals = this.count << CLUSTER_SHIFT;
    const clustersAt = memory.allocate(
      this.#stampedBytes + portals * (4 + QUEUE_LINK_BYTES) + BUCKETS * QUEUE_LINK_BYTES,
    );
    const portalsAt = clustersAt + this.count * PORTAL_CLUSTER_BYTES;
    const costsAt = portalsAt + portals * PORTAL_BYTES;
    const queueAt = costsAt + 4 * portals;
    this.searchAt = memory.allocate(PORTAL_SEARCH_BYTES);
    this.#search = {
      clustersAt,
      portalsAt,
      costsAt,
      queueAt,
      clustersAcross: this.across,
      stamp: 0,
      bucket: 0,
      expanded: 0,
    };
  }

  /** Drops the clusters that have been edited. */
  catchUp(): void {
    if (this.#editsRead === this.#edits.count) return;
    const edits = this.#edits.since(this.#editsRead);
    // A cluster takes in the first line of the next, and the cells on either side of a line decide its portals. So an
    // edit reaches the clusters of the cells up to two before it, and one after.
    const boxes = edits?.map((point) => boxNear(this.layer, point, 2, 1)) ?? [wholeOf(this.layer)];
    for (const box of boxes) this.#dropClustersIn(box);
    this.#editsRead = this.#edits.count;
  }

  /** A cell on a border line belongs to the cluster right of or below it. */
  clusterOf(point: number): number {
    return (packedY(point) >> SIDE_SHIFT) * this.across + (packedX(point) >> SIDE_SHIFT);
  }

  isBuilt(id: number): boolean {
    return this.#clusters[id] !== undefined;
  }

  /** Undefined if it has too many portals. Building it calls the kernel, and needs the layer without any overlay. */
  cluster(id: number): Cluster | undefined {
    this.#clusters[id] ??= this.#build(id);
    const cluster = this.#clusters[id];
    return cluster === CROWDED ? undefined : cluster;
  }

  /** The kernel crosses a routine cluster by itself, and comes back to its caller before any other. */
  setRoutine(id: number, isRoutine: boolean): void {
    this.layer.memory.view.setInt32(this.#clusterAt(id) + PORTAL_CLUSTER_IS_ROUTINE_OFFSET, +isRoutine, true);
  }

  /**
   * Forgets what the last search found. When the stamps run out it drops the clusters too, so call it before fetching
   * any.
   */
  startSearch(): void {
    const search = this.#search;
    if (search.stamp === LAST_STAMP) {
      this.layer.memory.bytes.fill(0, search.clustersAt, search.clustersAt + this.#stampedBytes);
      this.#clusters.fill(undefined);
      search.stamp = 0;
    }
    search.stamp++;
    writePortalSearch(this.layer.memory.view, this.searchAt, search);
  }

  portal(id: number): Portal {
    return readPortal(this.layer.memory.view, this.#portalAt(id));
  }

  /** The cost of the cheapest way to a portal that the search has found. */
  costTo(portal: number): number {
    return this.layer.memory.view.getFloat32(this.#search.costsAt + 4 * portal, true);
  }

  /** The ways from all of a cluster's cells to the nearest of some of them. */
  flood(window: Window, seeds: readonly number[]): FloodResult {
    const params = floodWithin(this.layer, window, costsAndFlagsIn(this.layer, window.box));
    return this.#kernel.flood(this.layer, { params, seeds, seedTotals: seeds.map(() => 0) });
  }

  get #stampedBytes(): number {
    return this.count * (PORTAL_CLUSTER_BYTES + (PORTAL_BYTES << CLUSTER_SHIFT));
  }

  #dropClustersIn({ left, top, right, bottom }: Box): void {
    for (let row = top >> SIDE_SHIFT; row <= bottom >> SIDE_SHIFT; row++) {
      for (let column = left >> SIDE_SHIFT; column <= right >> SIDE_SHIFT; column++) {
        this.#clusters[row * this.across + column] = undefined;
        this.setRoutine(row * this.across + column, false);
      }
    }
  }

  #clusterAt(id: number): number {
    return this.#search.clustersAt + id * PORTAL_CLUSTER_BYTES;
  }

  #portalAt(id: number): number {
    return this.#search.portalsAt + id * PORTAL_BYTES;
  }

  /** The number of the first portal of each group that the cluster has, and the group's packed points. */
  #groupsOf(id: number, box: Box): [first: number, points: number[]][] {
    const layer = this.layer;
    const { left, top, right, bottom } = box;
    const row = (y: number): number[] => portalsOnLine(layer, left, y, EAST, right - left + 1);
    const column = (x: number): number[] => portalsOnLine(layer, x, top, SOUTH, bottom - top + 1);
    return [
      [firstPortalOf(id, TOP_SIDE), top > 0 ? row(top) : []],
      [firstPortalOf(id, LEFT_SIDE), left > 0 ? column(left) : []],
      [firstPortalOf(id, LINK_ENDS), linkEndsIn(layer, box).filter((point) => this.clusterOf(point) === id)],
      [firstPortalOf(id + this.across, TOP_SIDE), bottom - top === CLUSTER_SIDE ? row(bottom) : []],
      [firstPortalOf(id + 1, LEFT_SIDE), right - left === CLUSTER_SIDE ? column(right) : []],
    ];
  }

  #build(id: number): Cluster | typeof CROWDED {
    const layer = this.layer;
    const corner = boxAt((id % this.across) << SIDE_SHIFT, Math.floor(id / this.across) << SIDE_SHIFT);
    const window = new Window(widened(layer, corner, 0, CLUSTER_SIDE));
    const portals: number[] = [];
    const points: number[] = [];
    const slots: number[] = [];
    const quads: number[] = [];
    for (const [first, group] of this.#groupsOf(id, window.box)) {
      if (group.length > 1 << GROUP_SHIFT) return CROWDED;
      group.forEach((point, index) => {
        if (index % 4 === 0) quads.push(first + index);
        portals.push(first + index);
        points.push(point);
        slots.push(4 * (quads.length - 1) + (index % 4));
      });
    }
    if (portals.length > MAX_PORTALS) return CROWDED;

    const firstMoves = new FirstMoves(layer, window, points.length);
    const places = points.map((point) => window.placeOf(packedX(point), packedY(point)));
    const rows = new Float32Array(16 * quads.length * quads.length).fill(Infinity);
    const contents = costsAndFlagsIn(layer, window.box);
    const params = floodWithin(layer, window, contents);
    points.forEach((point, to) => {
      const { totals, arrivals } = this.#kernel.flood(layer, {
        params,
        seeds: [point],
        seedTotals: [0],
        isBorrowed: true,
      });
      firstMoves.set(to, arrivals);
      for (let from = 0; from < points.length; from++)
        rows[4 * quads.length * slots[from] + slots[to]] = totals[places[from]];
    });

    this.#writeTable(id, quads, rows);
    portals.forEach((portal, index) => {
      const slotOffset = portal >> CLUSTER_SHIFT === id ? PORTAL_OWN_SLOT_OFFSET : PORTAL_OTHER_SLOT_OFFSET;
      layer.memory.view.setInt32(this.#portalAt(portal) + PORTAL_POINT_OFFSET, points[index], true);
      layer.memory.view.setInt32(this.#portalAt(portal) + slotOffset, slots[index], true);
    });
    return { window, portals, points, firstMoves, isReversible: !(contents.flags & CLOSED_STEPS) };
  }

  #writeTable(id: number, quads: readonly number[], rows: Float32Array): void {
    const { memory } = this.layer;
    if (quads.length > this.#tableQuads[id]) {
      this.#tablesAt[id] = memory.allocate(4 * MAX_QUADS + rows.byteLength);
      this.#tableQuads[id] = quads.length;
    }
    const tableAt = this.#tablesAt[id];
    for (let quad = 0; quad < quads.length; quad++) memory.view.setInt32(tableAt + 4 * quad, quads[quad], true);
    if (quads.length > 0) memory.bytes.set(new Uint8Array(rows.buffer), tableAt + 4 * MAX_QUADS);
    writePortalCluster(memory.view, this.#clusterAt(id), { stamp: 0, quads: quads.length, tableAt, isRoutine: 1 });
  }
}
