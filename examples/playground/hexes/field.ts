import { HexGrid } from "gamestruct";

export const [GRASS, FOREST, WATER] = [0, 1, 2];
export const TERRAIN_COSTS = { [FOREST]: 2, [WATER]: Number.POSITIVE_INFINITY };

/** Rocks (#) bar both feet and arrows. Water (~) bars only feet, and forest (f) slows them. */
const ROWS = [
  "..ff..~..f.",
  "...f.~~....",
  ".......#...",
  "...#..f....",
  "....f......",
  "...#..~.f..",
  ".f...~~....",
  "ff..~~..ff.",
];

export function makeField(): HexGrid {
  const grid = new HexGrid(ROWS[0].length, ROWS.length);
  ROWS.forEach((row, y) => {
    [...row].forEach((tile, x) => {
      if (tile === "#") grid.setWall(x, y);
      else grid.setTerrain(x, y, ".f~".indexOf(tile));
    });
  });
  return grid;
}
