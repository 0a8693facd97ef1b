// Nobody has to free a field, so what its search keeps lives where the garbage collector reaches it. It is copied into
// wasm memory for each stretch, and out again.
import { NO_MEMORY, TILE_CELLS, TILE_SIDE, TILE_SIDES_AT } from "../../../../assembly/grid/constants";
import { aligned } from "../../../backend/instance";
import {
  LOWER_BOUND_BYTES,
  readTileProgress,
  TILE_RECORD_COLUMN_OFFSET,
  TILE_RECORD_GOES_UP_OFFSET,
  TILE_RECORD_HAS_CHANGED_OFFSET,
  TILE_RECORD_OFFERS_OFFSET,
  TILE_RECORD_OLDER_OFFSET,
  TILE_RECORD_ROW_OFFSET,
  writeLowerBound,
  writeTileParams,
} from "../../../generated/grid";
import type { Layer } from "../../map/layer";
import { packedX, packedY } from "../../map/points";
import { type Stretch, type TileInput, type TileRun, TotalsStore, tileOf } from "../tile-run";
import type { WasmSearcher } from "./searcher";

/** A stretch makes a visit for each this many bytes that it copies, so that copying is never most of the work. */
const BYTES_PER_VISIT = 8 << 10;

export class WasmTileRun implements TileRun {
  leastKey = Infinity;
  tileCount = 0;
  visits = 0;
  readonly #searcherFor: (layer: Layer) => WasmSearcher;
  readonly #input: TileInput;
  readonly #store: TotalsStore;
  /** As assembly/grid/tiles/state.ts lays it out. It may have room to spare. */
  #state: DataView = new DataView(new ArrayBuffer(0));
  #bytes = 0;
  #aim: Stretch["aim"] | undefined;
  /** By row and then by column: the offset of each tile. */
  readonly #offsets: (number[] | undefined)[] = [];
  /** By offset, for each tile that has been read. */
  readonly #totals = new Map<number, Float64Array>();

  constructor(searcherFor: (layer: Layer) => WasmSearcher, input: TileInput) {
    this.#searcherFor = searcherFor;
    this.#input = input;
    this.#store = new TotalsStore(input.isBorrowed);
  }

  advance(layer: Layer, stretch: Stretch, total: number, onChange: (column: number, row: number) => void): number {
    const searcher = this.#searcherFor(layer);
    const { instance, scratch } = searcher;
    const { exports } = instance;
    const { aim, x, y, lead, rounding, mazeVisits } = stretch;
    const { perLong, perShort, bounds } = aim;
    const boundBytes = aligned(bounds.length * LOWER_BOUND_BYTES);
    const listBytes = aligned(4 * (tileOf(layer.width - 1) + 2) * (tileOf(layer.height - 1) + 2));
    scratch.prepareLists(boundBytes + 2 * listBytes + this.#bytes);
    this.#bind(searcher, layer);
    const index = scratch.rest + boundBytes;
    const state = index + 2 * listBytes;
    for (let i = 0; i < bounds.length; i++)
      writeLowerBound(instance.view, scratch.rest + i * LOWER_BOUND_BYTES, bounds[i]);
    writeTileParams(instance.view, exports.tileParamsAddress(), {
      maxCost: this.#input.maxCost,
      perLong,
      perShort,
      total,
      lead,
      rounding,
      mazeVisits,
      x,
      y,
      fewestVisits: this.visits + Math.floor(this.#bytes / BYTES_PER_VISIT),
      bounds: scratch.rest,
      boundCount: bounds.length,
      index,
      openList: index + listBytes,
      state,
    });
    const isNew = this.#bytes === 0;
    if (!isNew) instance.u8.set(new Uint8Array(this.#state.buffer, 0, this.#bytes), state);
    exports.beginStretch(isNew, aim !== this.#aim);
    if (isNew)
      for (const [point, start] of this.#input.seeds) exports.offerTotal(packedX(point), packedY(point), start);
    const end = exports.runStretch();
    searcher.afterCall(layer, end !== NO_MEMORY);

    const { leastKey, bytes, newestTile, tileCount, visits } = readTileProgress(instance.view, state);
    this.leastKey = leastKey;
    this.tileCount = tileCount;
    this.visits = visits;
    this.#aim = aim;
    this.#keep(instance.u8.subarray(state, state + bytes));
    this.#noteChanges(layer, newestTile, onChange);
    return end;
  }

  hasReached(column: number, row: number): boolean {
    return this.#offsetOf(column, row) > 0;
  }

  totalsIn(layer: Layer, column: number, row: number): Float64Array {
    const searcher = this.#searcherFor(layer);
    this.#bind(searcher, layer);
    const { exports, f64 } = searcher.instance;
    const offset = this.#offsetOf(column, row);
    const sides = exports.tileCopyAddress() >> 3;
    this.#copySide(f64, sides, this.#offsetOf(column + 1, row), 0);
    this.#copySide(f64, sides + TILE_SIDE, this.#offsetOf(column, row + 1), 1);
    this.#copySide(f64, sides + 2 * TILE_SIDE, offset, 0);
    this.#copySide(f64, sides + 3 * TILE_SIDE, offset, 1);
    const state = this.#state;
    const offers = state.getInt32(offset + TILE_RECORD_OFFERS_OFFSET, true);
    if (offers) f64.set(new Float64Array(state.buffer, state.byteOffset + offers, TILE_CELLS), sides + 4 * TILE_SIDE);
    exports.settleCopy(column, row, offers > 0, state.getUint8(offset + TILE_RECORD_GOES_UP_OFFSET) > 0);
    const totals = this.#totals.get(offset) ?? this.#store.take();
    this.#totals.set(offset, totals);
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

  #offsetOf(column: number, row: number): number {
    return this.#offsets[row]?.[column] ?? 0;
  }

  /** Of a tile's own two sides, the west one is 0. */
  #copySide(to: Float64Array, first: number, offset: number, ownSide: number): void {
    const state = this.#state;
    const from = offset + TILE_SIDES_AT + 8 * TILE_SIDE * ownSide;
    for (let along = 0; along < TILE_SIDE; along++)
      to[first + along] = offset ? state.getFloat64(from + 8 * along, true) : Infinity;
  }

  #keep(state: Uint8Array): void {
    this.#bytes = state.length;
    if (this.#input.isBorrowed) {
      this.#state = new DataView(state.buffer, state.byteOffset, state.length);
      return;
    }
    if (state.length > this.#state.byteLength)
      this.#state = new DataView(new ArrayBuffer(aligned(1.125 * state.length)));
    new Uint8Array(this.#state.buffer).set(state);
  }

  #noteChanges(layer: Layer, newestTile: number, onChange: (column: number, row: number) => void): void {
    const state = this.#state;
    for (let offset = newestTile; offset > 0; offset = state.getInt32(offset + TILE_RECORD_OLDER_OFFSET, true)) {
      if (state.getUint8(offset + TILE_RECORD_HAS_CHANGED_OFFSET) === 0) continue;
      const column = state.getInt32(offset + TILE_RECORD_COLUMN_OFFSET, true);
      const row = state.getInt32(offset + TILE_RECORD_ROW_OFFSET, true);
      if (this.#offsets.length === 0) this.#offsets.length = tileOf(layer.height - 1) + 2;
      this.#offsets[row] ??= new Array(tileOf(layer.width - 1) + 2);
      this.#offsets[row][column] = offset;
      onChange(column, row);
    }
  }
}
