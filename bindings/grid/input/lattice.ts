import { checkPositive } from "../../cells/costs";
import { checkSides } from "../../cells/input";
import { checkChoice, rejectNumber } from "../../common/checks";
import { Lattice } from "../map/lattice";
import { RULES } from "../map/moves";
import type { GridOptions } from "../options";

export function readLattice(width: number, height: number, options: GridOptions): Lattice {
  checkSides(width, height);
  const { diagonals = "noCornerCutting", straightCost = 1 } = options;
  checkPositive("straightCost", straightCost);
  const { diagonalCost = straightCost * Math.SQRT2 } = options;
  if (!(Number.isFinite(diagonalCost) && diagonalCost >= straightCost && diagonalCost <= 2 * straightCost)) {
    rejectNumber("diagonalCost", diagonalCost, `between 1 and 2 times straightCost (${straightCost})`);
  }
  const rule = RULES.indexOf(checkChoice("diagonals", diagonals, RULES));
  return new Lattice(width | 0, height | 0, rule, straightCost, diagonalCost);
}
