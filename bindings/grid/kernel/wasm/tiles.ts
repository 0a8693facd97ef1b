import { NO_MEMORY, TILE_SIDE } from "../../../../assembly/grid/constants";
import { aligned } from "../../../backend/instance";
import { LOWER_BOUND_BYTES, readTileProgress, writeLowerBound, writeTileParams } from "../../../generated/grid";
import type { Layer } from "../../map/layer";
import { packedX, packedY } from "../../map/points";
import { type OnChange, type Stretch, type Target, type TileInput, type TileRun, tileCounts } from "../tile-run";
import { TotalsStore } from "../totals-store";
import type { WasmSearcher } from "./searcher";
import { TileState } from "./tile-state";

/** A stretch makes a visit for each this many bytes that it copies in, so that copying is never most of the work. */
const BYTES_PER_VISIT = 4 << 10;

/** Holds nothing in wasm memory from one call to the next, unless it is borrowed. */
export class WasmTileRun implements TileRun {
  leastKey = Infinity;
  tileCount = 0;
  visits = 0;
  readonly #searcherFor: (layer: Layer) => WasmSearcher;
  readonly #input: TileInput;
  readonly #state: TileState;
  readonly #store: TotalsStore;
  /** That of the latest stretch. */
  #aim: Target | undefined;
  /** By offset, for each tile that has been read. */
  readonly #totals = new Map<number, Float64Array>();

  constructor(searcherFor: (layer: Layer) => WasmSearcher, input: TileInput) {
    this.#searcherFor = searcherFor;
    this.#input = input;
    this.#state = new TileState(tileCounts(input.size));
    this.#store = new TotalsStore(input.isBorrowed);
  }

  advance(layer: Layer, stretch: Stretch, total: number, onChange: OnChange): number {
    const searcher = this.#searcherFor(layer);
    const { instance } = searcher;
    const { exports } = instance;
    const stateAt = this.#load(searcher, layer, stretch, total);
    const isNew = this.#aim === undefined;
    exports.beginStretch(isNew, stretch.aim !== this.#aim);
    for (const [point, start] of isNew ? this.#input.seeds : [])
      exports.offerTotal(packedX(point), packedY(point), start);
    const end = exports.runStretch();
    searcher.afterCall(layer, end !== NO_MEMORY);

    const { leastKey, bytes, tileCount, visits } = readTileProgress(instance.view, stateAt);
    this.#state.update(instance.u8.subarray(stateAt, stateAt + bytes), this.#input.isBorrowed, onChange);
    this.#aim = stretch.aim;
    this.leastKey = leastKey;
    this.tileCount = tileCount;
    this.visits = visits;
    return end;
  }

  hasReached(column: number, row: number): boolean {
    return this.#state.offsetOf(column, row) > 0;
  }

  totalsIn(layer: Layer, column: number, row: number): Float64Array {
    const state = this.#state;
    const searcher = this.#searcherFor(layer);
    this.#bind(searcher, layer);
    const { exports, f64 } = searcher.instance;
    const hasOffers = state.copyTile(column, row, f64, exports.tileCopyAddress() >> 3);
    exports.settleCopy(column, row, hasOffers, state.goesUp(column, row));
    const totals = this.#totals.get(state.offsetOf(column, row)) ?? this.#store.take();
    this.#totals.set(state.offsetOf(column, row), totals);
    totals.set(searcher.tileTotals());
    return totals;
  }

  #bind(searcher: WasmSearcher, layer: Layer): void {
    const { straightCost, diagonalCost, evenCost } = this.#input.costs;
    // A tile that overhangs the map reads costs from past its end, which must not be the end of memory.
    searcher.instance.scratch(8 * TILE_SIDE);
    searcher.bind(layer);
    searcher.instance.exports.setTileCosts(straightCost, diagonalCost, evenCost);
  }

  /** Lays out the bounds, the index, the open list and the state, whose address it returns. */
  #load(searcher: WasmSearcher, layer: Layer, stretch: Stretch, total: number): number {
    const { instance, scratch } = searcher;
    const { aim, x, y, lead, rounding, mazeVisits, mazeVisitsPerTile } = stretch;
    const { perLong, perShort, bounds } = aim;
    const { bytes } = this.#state;
    const { columns, rows } = tileCounts(layer);
    const boundBytes = aligned(bounds.length * LOWER_BOUND_BYTES);
    const listBytes = aligned(4 * (columns + 1) * (rows + 1));
    scratch.prepareLists(boundBytes + 2 * listBytes + bytes.length);
    this.#bind(searcher, layer);
    const { view, u8, exports } = instance;
    const index = scratch.rest + boundBytes;
    const state = index + 2 * listBytes;
    for (let i = 0; i < bounds.length; i++) writeLowerBound(view, scratch.rest + i * LOWER_BOUND_BYTES, bounds[i]);
    u8.set(bytes, state);
    writeTileParams(view, exports.tileParamsAddress(), {
      maxCost: this.#input.maxCost,
      perLong,
      perShort,
      total,
      lead,
      rounding,
      mazeVisits,
      mazeVisitsPerTile,
      x,
      y,
      fewestVisits: this.visits + stretch.fewestVisits + Math.floor(bytes.length / BYTES_PER_VISIT),
      bounds: scratch.rest,
      boundCount: bounds.length,
      index,
      openList: index + listBytes,
      state,
    });
    return state;
  }
}
