import type { Point } from "gamestruct";
import { seededRandom } from "../../../bench/support/random";

const COLUMNS = 8;
const ROWS = 5;
const SPACING = 10;

export const TOWN_SIZE = { width: COLUMNS * SPACING, height: ROWS * SPACING };

/** Waypoints on a shaken lattice, with some roads missing and some diagonals added. */
export function makeTown(): { places: Point[]; roads: [number, number][] } {
  const random = seededRandom(8);
  const shaken = (line: number): number => (line + 0.3 + 0.4 * random()) * SPACING;
  const places: Point[] = [];
  const roads: [number, number][] = [];
  for (let row = 0; row < ROWS; row++) {
    for (let column = 0; column < COLUMNS; column++) {
      const id = places.push({ x: shaken(column), y: shaken(row) }) - 1;
      const [left, above] = [id - 1, id - COLUMNS];
      // Each waypoint keeps at least one road to an earlier one, so all are joined.
      const dropped = row > 0 && column > 0 && random() < 0.55 ? [left, above][Math.floor(random() * 2)] : undefined;
      if (column > 0 && dropped !== left) roads.push([left, id]);
      if (row > 0 && dropped !== above) roads.push([above, id]);
      if (row > 0 && column > 0 && random() < 0.25) roads.push(random() < 0.5 ? [above - 1, id] : [above, left]);
    }
  }
  return { places, roads };
}
