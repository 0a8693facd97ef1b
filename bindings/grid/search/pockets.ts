import { LINK_IN } from "../../../assembly/grid/constants";
import { lowestBit } from "../../common/bits";
import type { Layer } from "../map/layer";
import { STEP_X, STEP_Y } from "../map/moves";
import { pack, packedX, packedY } from "../map/points";

/**
 * Finds goals that are shut in, by walking back from them. The walk goes depth first, so on open ground it is soon far
 * enough away to give up. What it learns holds for one start and one state of the map.
 */
export class Pockets {
  readonly #start: number;
  /** Positions that the start is known not to lead to. */
  readonly #sealed = new Set<number>();

  constructor(start: number) {
    this.#start = start;
  }

  has(position: number): boolean {
    return this.#sealed.has(position);
  }

  /** Whether all that leads to `goal` lies within `radius` of it, and the start is not among that. */
  isSealed(layer: Layer, goal: number, radius: number): boolean {
    const seen = new Set<number>();
    const waiting = [goal];
    for (let position = waiting.pop(); position !== undefined; position = waiting.pop()) {
      if (position === this.#start) return false;
      const x = packedX(position);
      const y = packedY(position);
      const cell = layer.lattice.cellAt(x, y);
      if (!layer.openBit(cell) || seen.has(position) || this.#sealed.has(position)) continue;
      if (Math.abs(x - packedX(goal)) > radius || Math.abs(y - packedY(goal)) > radius) return false;
      if (layer.flagsOf(cell) & LINK_IN) return false;
      seen.add(position);
      for (let entries = layer.entries(cell); entries !== 0; entries &= entries - 1) {
        const fromX = x + STEP_X[lowestBit(entries)];
        const fromY = y + STEP_Y[lowestBit(entries)];
        if (layer.lattice.contains(fromX, fromY)) waiting.push(pack(fromX, fromY));
      }
    }
    for (const position of seen) this.#sealed.add(position);
    return true;
  }
}
