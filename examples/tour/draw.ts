import type { Grid, Point } from "gamestruct";
import { bold, bright, faint } from "./terminal";

/** Each is two characters wide, which makes it about square. */
const MAX_SQUARES_ACROSS = 60;

/** A wide grid is drawn with several cells to a square, which is a wall if most of them are. */
export function drawGrid(grid: Grid, path: Point[]): string {
  const scale = Math.ceil(grid.width / MAX_SQUARES_ACROSS);
  const squareAt = (column: number, row: number) => {
    let wallsAhead = 0;
    for (let y = row * scale; y < Math.min((row + 1) * scale, grid.height); y++) {
      for (let x = column * scale; x < Math.min((column + 1) * scale, grid.width); x++) {
        wallsAhead += grid.isWall(x, y) ? 1 : -1;
      }
    }
    return wallsAhead >= 0 ? "██" : faint("· ");
  };
  const across = Math.ceil(grid.width / scale);
  const rows = Array.from({ length: Math.ceil(grid.height / scale) }, (_, row) =>
    Array.from({ length: across }, (_, column) => squareAt(column, row)),
  );
  const mark = (points: Point[], text: string) => {
    for (const { x, y } of points) rows[Math.floor(y / scale)][Math.floor(x / scale)] = text;
  };
  mark(path, bright("● "));
  mark(path.slice(0, 1), bold("S "));
  mark(path.slice(-1), bold("G "));
  return [
    `  ┌${"──".repeat(across)}┐`,
    ...rows.map((squares) => `  │${squares.join("")}│`),
    `  └${"──".repeat(across)}┘`,
    ...(scale > 1 ? [faint(`  Each square stands for ${scale}×${scale} cells.`)] : []),
  ].join("\n");
}
