import { CLOSED, NO_MEMORY, TILE_CELLS } from "../../../../assembly/grid/constants";
import { aligned, type Instance, outOfMemory } from "../../../backend/instance";
import {
  BOX_BYTES,
  type Entry,
  type GridExports,
  LOWER_BOUND_BYTES,
  readEntry,
  SEARCH_NODE_BYTES,
  SEARCH_NODE_COST_OFFSET,
  SEARCH_NODE_MARK_OFFSET,
  SEARCH_NODE_PARENT_OFFSET,
  writeBox,
  writeFloodParams,
  writeLowerBound,
  writeMapLayout,
  writeSearchParams,
  writeSearchSpace,
} from "../../../generated/grid";
import type { Layer } from "../../map/layer";
import { packedX, packedY } from "../../map/points";
import type { FloodInput, FloodResult, PortalRun, Run, RunInput } from "../kernel";
import { Scratch } from "./scratch";

/** A flood's total and arrival. */
const PLACE_BYTES = 9;

/** Runs the searches of one instance, one at a time. */
export class WasmSearcher implements Run {
  readonly scratch: Scratch;
  readonly instance: Instance<GridExports>;
  expanded = 0;
  readonly #layoutAt: number;
  readonly #paramsAt: number;
  readonly #spaceAt: number;
  readonly #traceAt: number;
  #rulesLoaded = 0;
  #tileTotals: Float64Array = new Float64Array(0);

  constructor(instance: Instance<GridExports>) {
    const { exports } = instance;
    this.instance = instance;
    this.scratch = new Scratch(instance);
    this.#layoutAt = exports.layoutAddress();
    this.#paramsAt = exports.paramsAddress();
    this.#spaceAt = exports.spaceAddress();
    this.#traceAt = exports.traceAddress();
  }

  begin(layer: Layer, input: RunInput): Run {
    this.#load(layer, input);
    this.instance.exports.begin();
    return this;
  }

  portals(layer: Layer, input: RunInput, searchAt: number): PortalRun {
    const { exports } = this.instance;
    this.#load(layer, input);
    exports.bindPortals(searchAt);
    return { emptyQueue: exports.emptyPortalQueue, reach: exports.reachPortal, advance: exports.advancePortals };
  }

  advance(layer: Layer, budget: number): number {
    const { exports } = this.instance;
    const outcome = exports.advance(budget);
    this.afterCall(layer, outcome !== NO_MEMORY);
    this.expanded = exports.expandedCount();
    return outcome;
  }

  found(): number {
    return this.instance.exports.foundItem();
  }

  close(cell: number): void {
    this.instance.view.setInt32(this.#nodeAt(cell) + SEARCH_NODE_MARK_OFFSET, this.markOf(cell) | CLOSED, true);
  }

  nearest(): number {
    return this.instance.exports.nearestFoundItem();
  }

  costOf(cell: number): number {
    return this.instance.view.getFloat64(this.#nodeAt(cell) + SEARCH_NODE_COST_OFFSET, true);
  }

  markOf(cell: number): number {
    return this.instance.view.getInt32(this.#nodeAt(cell) + SEARCH_NODE_MARK_OFFSET, true);
  }

  parentOf(cell: number): number {
    return this.instance.view.getInt32(this.#nodeAt(cell) + SEARCH_NODE_PARENT_OFFSET, true);
  }

  label(index: number): Entry {
    return readEntry(this.instance.view, this.instance.exports.pooledEntry(index));
  }

  traced(index: number): number {
    return this.instance.u32[(this.#traceAt >> 2) + index];
  }

  flood(layer: Layer, { params, seeds, seedTotals, isBorrowed }: FloodInput): FloodResult {
    const instance = this.instance;
    const { exports } = instance;
    const { places } = params;
    this.scratch.prepareFlood(PLACE_BYTES * places, params.waveHeight > 0 ? 8 * (places + 1) : 0);
    this.bind(layer);
    const { address, rest } = this.scratch;
    writeFloodParams(instance.view, exports.floodParamsAddress(), params);
    exports.startFlood(address, rest);
    for (let i = 0; i < seeds.length; i++) exports.seed(packedX(seeds[i]), packedY(seeds[i]), seedTotals[i]);
    this.afterCall(layer, exports.flood() === 1);
    const totals = instance.f64.subarray(address >> 3, (address >> 3) + places);
    const arrivals = instance.u8.subarray(address + 8 * places, address + PLACE_BYTES * places);
    return isBorrowed ? { totals, arrivals } : { totals: totals.slice(), arrivals: arrivals.slice() };
  }

  /** Of the tile that was last settled. */
  tileTotals(): Float64Array {
    const { f64, exports } = this.instance;
    if (this.#tileTotals.length === 0)
      this.#tileTotals = new Float64Array(f64.buffer, exports.tileTotalsAddress(), TILE_CELLS);
    return this.#tileTotals;
  }

  bind(layer: Layer): void {
    const { exports, u8, view } = this.instance;
    const { rule, moveTable } = layer.lattice;
    if (!(this.#rulesLoaded & (1 << rule))) u8.set(moveTable, exports.tableAddress(rule));
    this.#rulesLoaded |= 1 << rule;
    layer.memory.open();
    writeMapLayout(view, this.#layoutAt, layer);
    exports.bindMap(layer.memory.address);
  }

  /** The kernel may have grown the memory. */
  afterCall(layer: Layer, hadMemory: boolean): void {
    this.instance.renewViews();
    layer.memory.open();
    if (!hadMemory) throw outOfMemory();
  }

  #nodeAt(cell: number): number {
    return this.scratch.address + cell * SEARCH_NODE_BYTES;
  }

  #load(layer: Layer, { params, goalTree, lowerBounds, dirtyBoxes }: RunInput): void {
    const { scratch } = this;
    const listBytes = aligned(
      goalTree.byteLength + dirtyBoxes.length * BOX_BYTES + lowerBounds.length * LOWER_BOUND_BYTES,
    );
    scratch.prepareSearch(layer.lattice.cells * SEARCH_NODE_BYTES, listBytes);
    this.bind(layer);
    const { view, u32 } = this.instance;
    const dirtyBoxesAt = scratch.rest + goalTree.byteLength;
    const lowerBoundsAt = dirtyBoxesAt + dirtyBoxes.length * BOX_BYTES;
    if (goalTree.length > 0) u32.set(goalTree, scratch.rest >> 2);
    for (let i = 0; i < dirtyBoxes.length; i++) writeBox(view, dirtyBoxesAt + i * BOX_BYTES, dirtyBoxes[i]);
    for (let i = 0; i < lowerBounds.length; i++)
      writeLowerBound(view, lowerBoundsAt + i * LOWER_BOUND_BYTES, lowerBounds[i]);
    writeSearchParams(view, this.#paramsAt, params);
    writeSearchSpace(view, this.#spaceAt, {
      jumpCache: scratch.jumpCache,
      nodes: scratch.address,
      stamp: scratch.stamp,
      goalTree: scratch.rest,
      goalLeaves: goalTree.byteLength / (2 * BOX_BYTES),
      lowerBounds: lowerBoundsAt,
      lowerBoundCount: lowerBounds.length,
      dirtyBoxes: dirtyBoxesAt,
      dirtyBoxCount: dirtyBoxes.length,
      openList: scratch.rest + listBytes,
    });
  }
}
