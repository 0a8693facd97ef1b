import type { Size } from "../size";
import { COSTS, type Terrain } from "../terrain";
import { Bitmap } from "./bitmap";
import { palette, toPixel } from "./palette";
import type { Pen } from "./stage";

/** Stays well inside what a canvas can hold; a larger map is sampled. */
const MAX_BITMAP_SIDE = 2048;
const bitmap = new Bitmap();

/** One flat colour a cell. */
export function drawPixels(pen: Pen, map: Size, pixelAt: (x: number, y: number) => number): void {
  bitmap.reset({ width: Math.min(map.width, MAX_BITMAP_SIDE), height: Math.min(map.height, MAX_BITMAP_SIDE) });
  for (let row = 0, i = 0; row < bitmap.height; row++) {
    const y = Math.floor((row * map.height) / bitmap.height);
    for (let column = 0; column < bitmap.width; column++, i++) {
      bitmap.pixels[i] = pixelAt(Math.floor((column * map.width) / bitmap.width), y);
    }
  }
  bitmap.drawOn(pen, map);
}

/** `floorPixel` colours the cells that are neither wall nor mud. */
export function drawCells(pen: Pen, terrain: Terrain, floorPixel: (x: number, y: number) => number): void {
  const [wall, mud] = [toPixel(palette.wall), toPixel(palette.mud)];
  drawPixels(pen, terrain, (x, y) => {
    const cost = terrain.costs[y * terrain.width + x];
    return cost === COSTS.floor ? floorPixel(x, y) : cost === COSTS.wall ? wall : mud;
  });
}
