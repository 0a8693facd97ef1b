import { Grid, type GridOptions, type Point } from "gamestruct";
import type { Size } from "./size";

/** What it costs to enter a cell of each kind. */
export const COSTS = { floor: 1, mud: 4, wall: Number.POSITIVE_INFINITY };

/** A level as a game would keep it: the cost of each cell, row after row. */
export interface Terrain extends Size {
  costs: Float32Array;
}

export function makeTerrain(width: number, height: number, costAt: (x: number, y: number) => number): Terrain {
  const costs = new Float32Array(width * height).map((_, i) => costAt(i % width, Math.floor(i / width)));
  return { width, height, costs };
}

export function toGrid({ costs, width }: Terrain, options: GridOptions = {}): Grid {
  return Grid.fromFlat(costs, width, { ...options, cost: (tile) => tile });
}

export function allCells({ width, height }: Size): Point[] {
  return Array.from({ length: width * height }, (_, i) => ({ x: i % width, y: Math.floor(i / width) }));
}

/** The cells of a map within `reach` of any of `centres`: the trace of a square brush. */
export function cellsAround(map: Size, centres: Point[], reach: number): Point[] {
  const cells: Point[] = [];
  for (const centre of centres) {
    for (let y = Math.max(centre.y - reach, 0); y <= Math.min(centre.y + reach, map.height - 1); y++) {
      for (let x = Math.max(centre.x - reach, 0); x <= Math.min(centre.x + reach, map.width - 1); x++) {
        cells.push({ x, y });
      }
    }
  }
  return cells;
}

/** Rolling hills between 0 and 1, about `spacing` cells apart: random heights on a lattice, blended. */
export function hills(random: () => number, spacing: number): (x: number, y: number) => number {
  const heights = Float32Array.from({ length: 64 * 64 }, random);
  const heightAt = (column: number, row: number): number => heights[(row & 63) * 64 + (column & 63)];
  const blend = (a: number, b: number, t: number): number => a + (b - a) * t * t * (3 - 2 * t);
  return (x, y) => {
    const column = Math.floor(x / spacing);
    const row = Math.floor(y / spacing);
    const along = (line: number): number =>
      blend(heightAt(column, line), heightAt(column + 1, line), x / spacing - column);
    return blend(along(row), along(row + 1), y / spacing - row);
  };
}
