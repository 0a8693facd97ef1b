import type { Point } from "../geometry/shapes";
import { readCells } from "./input";
import { pack, type Size } from "./points";

/** The map as lines of "#" and ".", with "*" on the path. */
export function drawMap(map: Size & { isWall(x: number, y: number): boolean }, path: readonly Point[]): string {
  const marked = new Set(readCells(map, "path", path));
  const letterAt = (x: number, y: number): string => (marked.has(pack(x, y)) ? "*" : map.isWall(x, y) ? "#" : ".");
  const lineOf = (y: number): string => Array.from({ length: map.width }, (_, x) => letterAt(x, y)).join("");
  return Array.from({ length: map.height }, (_, y) => lineOf(y)).join("\n");
}
