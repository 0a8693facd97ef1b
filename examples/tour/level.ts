import { dirname, isAbsolute, join } from "node:path";
import type { Grid, HexGrid, Point } from "gamestruct";
import { type Level, readLdtk, readTiled } from "gamestruct/levels";
import { whole } from "../../bench/support/format";
import { drawGrid } from "./draw";
import { drawLevel } from "./draw-level";
import { readText } from "./files";
import { bold, faint } from "./terminal";

export function isLevelFile(file: string): boolean {
  return /\.(tm[xj]|ldtk|json)$/i.test(file) || /^\s*[{<]/.test(readText(file));
}

/** Lists the layers of each level in a file, and draws a path across it, round the layers named as solid. */
export async function showLevels(file: string, solid: string[]): Promise<boolean> {
  const text = readText(file);
  const read = (path: string) => readText(isAbsolute(path) ? path : join(dirname(file), path));
  // Both editors can save as .json.
  const isLdtk = /\.ldtk$/i.test(file) || text.includes('"jsonVersion"');
  try {
    for (const level of isLdtk ? await readLdtk(text, read) : [await readTiled(text, read)]) {
      listLayers(level.name || file, level);
      drawCrossing(level, solid);
    }
  } catch (error) {
    throw new Error(`${file}: ${(error as Error).message}`);
  }
  if (solid.length === 0) console.log(faint("\nAdd --solid NAME to make walls of that layer."));
  return true;
}

function counted(count: number, thing: string): string {
  return `${whole(count)} ${thing}${count === 1 ? "" : "s"}`;
}

function listLayers(title: string, level: Level): void {
  const { width, height, tileWidth, tileHeight, layers, objects, orientation } = level;
  const kind = orientation === "orthogonal" ? "" : `${orientation} `;
  console.log(`\n${bold(title)}: ${width}×${height} ${kind}cells of ${tileWidth}×${tileHeight} pixels`);
  const tileCounts = new Map<string, number>();
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      for (const { layer } of level.tilesAt(x, y)) tileCounts.set(layer, (tileCounts.get(layer) ?? 0) + 1);
    }
  }
  const longest = layers.reduce((most, name) => Math.max(most, name.length), 0);
  for (const name of new Set(layers)) {
    const counts = { tile: tileCounts.get(name) ?? 0, object: objects.filter(({ layer }) => layer === name).length };
    const contents = Object.entries(counts).flatMap(([thing, count]) => (count > 0 ? [counted(count, thing)] : []));
    console.log(`  ${name.padEnd(longest)}  ${faint(contents.join(", ") || "empty")}`);
  }
}

/** The most cells that are joined to each other, nearest to the first of them first. */
function largestArea(grid: Grid | HexGrid): Point[] {
  const seen = new Uint8Array(grid.width * grid.height);
  let largest: Point[] = [];
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) {
      if (seen[y * grid.width + x] || grid.isWall(x, y)) continue;
      const area = grid.movementRange({ x, y }, Infinity);
      for (const cell of area) seen[cell.y * grid.width + cell.x] = 1;
      if (area.length > largest.length) largest = area;
    }
  }
  return largest;
}

function drawCrossing(level: Level, solid: string[]): void {
  if (level.orientation === "staggered") {
    console.log(`  A staggered map has no grid. Its walls are ${counted(level.toShapes(solid).length, "shape")}.`);
    return;
  }
  const grid = level.orientation === "hexagonal" ? level.toHexGrid({ solid }) : level.toGrid({ solid });
  const draw = (path: Point[]) =>
    level.orientation === "orthogonal" ? drawGrid(grid as Grid, path) : drawLevel(level, grid, path);
  const start = largestArea(grid).at(-1);
  if (!start) {
    console.log(`${draw([])}\n  Every cell is a wall.`);
    return;
  }
  const { path, cost } = grid.findPath(start, grid.movementRange(start, Infinity).at(-1) as Point);
  console.log(draw(path));
  console.log(`  Across the largest open area: ${counted(path.length - 1, "step")}, cost ${cost.toFixed(3)}`);
}
