import { SUMMARY_LENGTH, TILE_CELLS, TILE_SIDE } from "../../../../assembly/grid/constants";
import type { Instance } from "../../../backend/instance";
import type { GridExports } from "../../../generated/grid";
import type { Layer } from "../../map/layer";
import type { StepCosts, Sweeper, Target, TileCells } from "../kernel";

/** Copies each tile in and out, so that tiles can live where the garbage collector reaches them. */
export class WasmSweeper implements Sweeper {
  changes = new Int32Array(0);
  summaries = new Float64Array(0);
  #totals = new Float64Array(0);
  #exits = new Uint8Array(0);
  readonly #instance: Instance<GridExports>;
  /** The address of the cost of cell (0, 0), and what a step across and a step down add to it. All are 0 on even ground. */
  #costs = 0;
  #perX = 0;
  #perY = 0;
  #targetX = 0;
  #targetY = 0;

  constructor(instance: Instance<GridExports>) {
    this.#instance = instance;
  }

  bind(layer: Layer, { straightCost, diagonalCost, evenCost }: StepCosts, target: Target): Sweeper {
    const instance = this.#instance;
    const { exports } = instance;
    // A tile that overhangs the map reads costs from past its end, which must not be the end of memory.
    instance.scratch(8 * TILE_SIDE);
    layer.memory.open();
    if (this.#totals.length === 0) {
      const buffer = instance.u8.buffer as ArrayBuffer;
      this.#totals = new Float64Array(buffer, exports.tileTotalsAddress(), TILE_CELLS);
      this.#exits = new Uint8Array(buffer, exports.tileExitsAddress(), TILE_CELLS);
      this.changes = new Int32Array(buffer, exports.tileChangesAddress(), 4);
      this.summaries = new Float64Array(buffer, exports.tileSummariesAddress(), 4 * SUMMARY_LENGTH);
    }
    exports.setTileSlopes(target.perLong, target.perShort);
    this.#targetX = target.x;
    this.#targetY = target.y;
    exports.setTileCosts(straightCost, diagonalCost, evenCost);
    this.#costs = evenCost > 0 ? 0 : layer.memory.address + layer.costsAt + 8 * layer.lattice.cellAt(0, 0);
    this.#perX = evenCost > 0 ? 0 : 8;
    this.#perY = this.#perX * layer.stride;
    return this;
  }

  settle(tile: TileCells): void {
    const costs = this.#costs + tile.left * this.#perX + tile.top * this.#perY;
    this.#totals.set(tile.totals);
    if (tile.exits) this.#exits.set(tile.exits);
    this.#instance.exports.settleTile(
      costs,
      this.#perY,
      tile.rows,
      tile.changedRows,
      tile.goesUp,
      tile.steps,
      this.#targetX - tile.left,
      this.#targetY - tile.top,
    );
    tile.totals.set(this.#totals);
  }
}
