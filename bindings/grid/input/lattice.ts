import { checkChoice, checkWhole, rejectNumber } from "../../common/checks";
import { Lattice } from "../map/lattice";
import { RULES } from "../map/moves";
import type { GridOptions } from "../options";
import { MAX_SIDE } from "./request";

const MAX_CELLS = 16_777_216;

export function checkPositive(name: string, value: number): number {
  return Number.isFinite(value) && value > 0 ? value : rejectNumber(name, value, "a finite number above 0");
}

export function readLattice(width: number, height: number, options: GridOptions): Lattice {
  checkWhole("width", width, 1, MAX_SIDE);
  checkWhole("height", height, 1, MAX_SIDE);
  if (width * height > MAX_CELLS) {
    throw new RangeError(`Expected width × height to be at most ${MAX_CELLS} cells, but it is ${width} × ${height}.`);
  }
  const { diagonals = "noCornerCutting", straightCost = 1 } = options;
  checkPositive("straightCost", straightCost);
  const { diagonalCost = straightCost * Math.SQRT2 } = options;
  if (!(Number.isFinite(diagonalCost) && diagonalCost >= straightCost && diagonalCost <= 2 * straightCost)) {
    rejectNumber("diagonalCost", diagonalCost, `between 1 and 2 times straightCost (${straightCost})`);
  }
  const rule = RULES.indexOf(checkChoice("diagonals", diagonals, RULES));
  return new Lattice(width | 0, height | 0, rule, straightCost, diagonalCost);
}
