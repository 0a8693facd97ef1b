import { lowestBit } from "../../common/bits";
import type { Box } from "../../generated/grid";
import type { Layer } from "./layer";
import { TILING_SIDE } from "./tiling";

const SAVED_CELLS = TILING_SIDE * TILING_SIDE;

/** The walls, costs and flags that one tile of a layer had. */
export class SavedTile {
  readonly #box: Box;
  /** For each row, a bit for each open cell. */
  readonly #open = new Uint16Array(TILING_SIDE);
  /** Both are absent for as long as the layer has none. */
  #costs: Float64Array | undefined;
  #flags: Uint8Array | undefined;

  constructor(layer: Layer, box: Box) {
    const { bytes, f64 } = layer.memory;
    const costs = layer.costsAt ? new Float64Array(SAVED_CELLS) : undefined;
    const flags = layer.flagsAt ? new Uint8Array(SAVED_CELLS) : undefined;
    this.#box = box;
    this.#costs = costs;
    this.#flags = flags;
    for (let y = box.top; y <= box.bottom; y++) {
      this.#open[y - box.top] = this.#openBitsOf(layer, y);
      const end = layer.lattice.cellAt(box.right, y);
      for (let cell = layer.lattice.cellAt(box.left, y), at = (y - box.top) * TILING_SIDE; cell <= end; cell++, at++) {
        if (costs) costs[at] = f64[(layer.costsAt >> 3) + cell];
        if (flags) flags[at] = bytes[layer.flagsAt + cell];
      }
    }
  }

  /** Trades contents with the layer, so doing it twice changes nothing. No cache is told. */
  swapWith(layer: Layer): void {
    const { left, top, bottom } = this.#box;
    for (let y = top; y <= bottom; y++) {
      const open = this.#openBitsOf(layer, y);
      for (let rest = open ^ this.#open[y - top]; rest !== 0; rest &= rest - 1)
        layer.flipOpen(left + lowestBit(rest), y);
      this.#open[y - top] = open;
    }
    if (layer.costsAt) this.#swapCosts(layer);
    if (layer.flagsAt) this.#swapFlags(layer);
  }

  #swapCosts({ lattice, memory, costsAt }: Layer): void {
    this.#costs ??= new Float64Array(SAVED_CELLS).fill(1);
    const [costs, live] = [this.#costs, memory.f64];
    const { left, top, right, bottom } = this.#box;
    for (let y = top; y <= bottom; y++) {
      const first = (costsAt >> 3) + lattice.cellAt(left, y);
      for (let from = first, at = (y - top) * TILING_SIDE; from <= first + right - left; from++, at++) {
        const cost = live[from];
        live[from] = costs[at];
        costs[at] = cost;
      }
    }
  }

  #swapFlags(layer: Layer): void {
    this.#flags ??= new Uint8Array(SAVED_CELLS);
    const saved = this.#flags;
    const { left, top, right, bottom } = this.#box;
    for (let y = top; y <= bottom; y++) {
      const end = layer.lattice.cellAt(right, y);
      for (let cell = layer.lattice.cellAt(left, y), at = (y - top) * TILING_SIDE; cell <= end; cell++, at++) {
        const flags = layer.flagsOf(cell);
        if (flags === saved[at]) continue;
        layer.writeFlags(cell, saved[at]);
        saved[at] = flags;
      }
    }
  }

  #openBitsOf(layer: Layer, y: number): number {
    const { left, right } = this.#box;
    return layer.openBitsAt(layer.lattice.cellAt(left, y)) & ((2 << (right - left)) - 1);
  }
}
