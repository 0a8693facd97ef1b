// Inside the grid's code a cell's x and y travel as one integer, a "packed point". A "cell" is its number in the
// lattice, and a "position" is the packed point of a unit's top-left cell.

export { mortonCode, pack, packedX, packedY, type Size } from "../../cells/points";

/** The greatest squared distance between cells that is within `range`. Squaring alone would lose (2, 3) from √13. */
export function squaredWithin(range: number): number {
  const rounded = Math.round(range * range);
  return Math.sqrt(rounded) <= range ? rounded : rounded - 1;
}
