import { Block } from "../backend/block";
import { type Instance, outOfMemory } from "../backend/instance";
import { WasmModule } from "../backend/module";
import { gridWasm } from "../generated/grid";
import {
  type Flood,
  type FloodResult,
  type Kernel,
  MAX_SHARED_CELLS,
  NO_MEMORY,
  NODE_BYTES,
  type Searcher,
} from "./kernel";
import { moveTable } from "./moves";
import { packedX, packedY } from "./points";
import type { Query } from "./query";
import { ROWS_AT, type Terrain } from "./terrain";
import { Scratch } from "./wasm-scratch";

/** assembly/grid/index.ts, where all arguments and results are numbers. */
type GridExports = Record<
  | "advance"
  | "begin"
  | "endCell"
  | "expandedCount"
  | "flood"
  | "jump"
  | "resetOpenList"
  | "seed"
  | "setCosts"
  | "setGoals"
  | "setHeuristic"
  | "setJumpCache"
  | "setNodes"
  | "setTerrain"
  | "startFlood"
  | "tableAddress"
  | "traceAddress",
  (...numbers: number[]) => number
>;

export const gridModule = /* @__PURE__ */ new WasmModule<GridExports>(gridWasm);
const searchers = /* @__PURE__ */ new WeakMap<Instance<GridExports>, WasmSearcher>();

/** Searches in one instance. A call may grow its memory, and so leave the terrain's views to be renewed. */
class WasmSearcher implements Searcher {
  readonly scratch: Scratch;
  end = 0;
  expanded = 0;
  readonly #instance: Instance<GridExports>;
  readonly #traceWord: number;
  #rulesLoaded = 0;

  constructor(instance: Instance<GridExports>) {
    this.#instance = instance;
    this.scratch = new Scratch(instance);
    this.#traceWord = instance.exports.traceAddress() >> 2;
  }

  begin(terrain: Terrain, query: Query): void {
    const { exports } = this.#instance;
    const { scratch } = this;
    const { tree, start } = query;
    this.#bind(terrain, query.evenCost, query.unitSize);
    scratch.prepareSearch(terrain.cells * NODE_BYTES, tree.byteLength);
    this.#instance.u32.set(tree, scratch.rest >> 2);
    exports.setNodes(scratch.address, scratch.stamp);
    exports.setGoals(scratch.rest, tree.length >> 3, query.span, query.rangeSquared, query.onlyGoal);
    exports.setHeuristic(query.perLong, query.perShort, query.perLength, query.discount);
    exports.resetOpenList(scratch.rest + tree.byteLength, query.bucketsPerCost);
    exports.begin(
      packedX(start),
      packedY(start),
      query.maxCost,
      query.maxKey,
      +query.canonical,
      +query.partial,
      query.leastDistance,
      query.cellsAtLeastDistance,
    );
  }

  advance(_terrain: Terrain, _query: Query, budget: number): number {
    return this.#finish(this.#instance.exports.advance(budget));
  }

  jump({ id, edits, address, editLogAt }: Terrain, _query: Query, budget: number): number {
    this.#instance.exports.setJumpCache(this.scratch.jumpCache, id, edits, address + editLogAt);
    return this.#finish(this.#instance.exports.jump(budget));
  }

  costOf(cell: number): number {
    return this.#instance.f64[(this.scratch.address >> 3) + 2 * cell];
  }

  parentOf(cell: number): number {
    return this.#instance.u32[(this.scratch.address >> 2) + 4 * cell + 3] | 0;
  }

  markOf(cell: number): number {
    return this.#instance.u32[(this.scratch.address >> 2) + 4 * cell + 2];
  }

  traced(index: number): number {
    return this.#instance.u32[this.#traceWord + index];
  }

  flood(terrain: Terrain, job: Flood): FloodResult {
    const instance = this.#instance;
    const { exports } = instance;
    const { cells } = job;
    this.#bind(terrain, job.evenCost, job.unitSize);
    this.scratch.prepareFlood(9 * cells);
    const { address, rest } = this.scratch;
    exports.resetOpenList(rest, job.bucketsPerCost);
    exports.startFlood(address, cells, job.origin, job.pitch);
    for (const seed of job.seeds) exports.seed(packedX(seed), packedY(seed));
    const finished = exports.flood(job.maxCost);
    instance.renewViews();
    if (!finished) throw outOfMemory();
    return {
      totals: instance.f64.slice(address >> 3, (address >> 3) + cells),
      arrivals: instance.u8.slice(address + 8 * cells, address + 9 * cells),
    };
  }

  #bind(terrain: Terrain, evenCost: number, unitSize: number): void {
    const { exports, u8 } = this.#instance;
    const { address, width, height, stride, columnStride, rule } = terrain;
    if (!(this.#rulesLoaded & (1 << rule))) u8.set(moveTable(rule), exports.tableAddress(rule));
    this.#rulesLoaded |= 1 << rule;
    exports.setTerrain(address + ROWS_AT, terrain.laneBytes, width, height, stride, columnStride, rule);
    exports.setCosts(address + terrain.bitBytes, evenCost, terrain.straightCost, terrain.diagonalCost, unitSize);
  }

  #finish(status: number): number {
    const instance = this.#instance;
    instance.renewViews();
    if (status === NO_MEMORY) throw outOfMemory();
    this.end = instance.exports.endCell();
    this.expanded = instance.exports.expandedCount();
    return status;
  }
}

export class WasmKernel implements Kernel {
  readonly #terrain: Terrain;
  readonly #block: Block<GridExports>;
  /** The memory that the terrain's views were made from. */
  #memory: Uint8Array | undefined;
  #searcher: WasmSearcher | undefined;

  constructor(terrain: Terrain) {
    this.#terrain = terrain;
    // With room for its costs from the outset, a large grid is big enough to be given an instance of its own.
    this.#block = new Block(gridModule, terrain.bitBytes + (terrain.cells > MAX_SHARED_CELLS ? 8 * terrain.cells : 0));
  }

  open(): Terrain {
    const address = this.#block.open();
    if (address !== this.#terrain.address || this.#memory !== this.#block.instance.u8) {
      this.#attach(this.#terrain.costs !== undefined);
    }
    return this.#terrain;
  }

  addCosts(): void {
    this.#block.grow(this.#terrain.bitBytes + 8 * this.#terrain.cells);
    this.#searcher = undefined;
    this.#attach(true);
  }

  searcher(): WasmSearcher {
    if (this.#searcher === undefined) {
      const { instance } = this.#block;
      this.#searcher = searchers.get(instance) ?? new WasmSearcher(instance);
      searchers.set(instance, this.#searcher);
    }
    return this.#searcher;
  }

  flood(job: Flood): FloodResult {
    return this.searcher().flood(this.#terrain, job);
  }

  free(): void {
    this.#block.free();
  }

  #attach(withCosts: boolean): void {
    const terrain = this.#terrain;
    const address = this.#block.open();
    this.#memory = this.#block.instance.u8;
    terrain.attach(this.#memory.buffer, address);
    if (withCosts) terrain.costs = new Float64Array(this.#memory.buffer, address + terrain.bitBytes, terrain.cells);
  }
}
