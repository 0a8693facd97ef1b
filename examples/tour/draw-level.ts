import type { Grid, Point } from "gamestruct";
import type { Level } from "gamestruct/levels";
import { bold, bright, faint } from "./terminal";

const MAX_CHARACTERS_ACROSS = 120;

/** Draws cells where the editor has them, so that hexagons interlock and an isometric map is a diamond. */
export function drawLevel(level: Level, grid: Pick<Grid, "isWall">, path: Point[]): string {
  const { bounds, tileWidth, tileHeight } = level;
  const first = level.cellCenter({ x: 0, y: 0 });
  // A line of text runs through each line of centres, and a cell is about four characters wide.
  const drops = [level.cellCenter({ x: 1, y: 0 }), level.cellCenter({ x: 0, y: 1 })].map(({ y }) =>
    Math.abs(y - first.y),
  );
  const scale = Math.ceil((4 * bounds.width) / tileWidth / MAX_CHARACTERS_ACROSS);
  const character = {
    width: (scale * tileWidth) / 4,
    height: scale * Math.max(Math.min(...drops.filter((drop) => drop > 0)), tileHeight / 2),
  };
  const top = first.y - Math.floor((first.y - bounds.y) / character.height) * character.height;

  const characterAt = (column: number, row: number) => {
    const { x, y } = level.cellAt({ x: bounds.x + (column + 0.5) * character.width, y: top + row * character.height });
    if (x < 0 || y < 0 || x >= level.width || y >= level.height) return " ";
    return grid.isWall(x, y) ? "█" : faint("·");
  };
  const rows = Array.from({ length: Math.floor((bounds.y + bounds.height - top) / character.height) + 1 }, (_, row) =>
    Array.from({ length: Math.ceil(bounds.width / character.width) }, (_, column) => characterAt(column, row)),
  );
  const mark = (cells: Point[], text: string) => {
    for (const { x, y } of cells.map((cell) => level.cellCenter(cell))) {
      const row = Math.min(Math.max(Math.round((y - top) / character.height), 0), rows.length - 1);
      rows[row][Math.floor((x - bounds.x) / character.width)] = text;
    }
  };
  mark(path, bright("●"));
  mark(path.slice(0, 1), bold("S"));
  mark(path.slice(-1), bold("G"));
  const lines = rows.map((row) => `  ${row.join("")}`.trimEnd()).filter(Boolean);
  return ["", ...lines, ""].join("\n");
}
