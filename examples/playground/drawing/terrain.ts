import { COSTS, type Terrain } from "../terrain";
import { Bitmap } from "./bitmap";
import { palette, toPixel } from "./palette";
import type { Pen } from "./stage";

/** Stays well inside what a canvas can hold; a larger map is sampled. */
const MAX_BITMAP_SIDE = 2048;
const bitmap = new Bitmap();

/** One flat colour a cell. `floorPixel` colours the open ones. */
export function drawCells(pen: Pen, terrain: Terrain, floorPixel: (x: number, y: number) => number): void {
  const [wall, mud] = [toPixel(palette.wall), toPixel(palette.mud)];
  bitmap.reset({ width: Math.min(terrain.width, MAX_BITMAP_SIDE), height: Math.min(terrain.height, MAX_BITMAP_SIDE) });
  for (let row = 0, i = 0; row < bitmap.height; row++) {
    const y = Math.floor((row * terrain.height) / bitmap.height);
    for (let column = 0; column < bitmap.width; column++, i++) {
      const x = Math.floor((column * terrain.width) / bitmap.width);
      const cost = terrain.costs[y * terrain.width + x];
      bitmap.pixels[i] = cost === COSTS.floor ? floorPixel(x, y) : cost === COSTS.wall ? wall : mud;
    }
  }
  bitmap.drawOn(pen, terrain);
}
