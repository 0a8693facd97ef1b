import type { Grid } from "gamestruct";
import type { Level, Tile } from "gamestruct/levels";
import { disc, drawEnd, polyline } from "../drawing/marks";
import { faded, palette, toPixel } from "../drawing/palette";
import type { Stage } from "../drawing/stage";
import { drawPixels } from "../drawing/terrain";
import type { Trip } from "./trip";

/** The level's pictures are not loaded, so these tell its tiles apart. */
const TILE_TINTS = ["#1b2a47", "#1a3540", "#2a2547", "#22372e", "#35292f", "#203052", "#30302c"].map(toPixel);

function tintOf(tile: Tile | undefined): number {
  return tile ? TILE_TINTS[(tile.id + tile.layer.length) % TILE_TINTS.length] : toPixel(palette.floor);
}

export function drawLevel(stage: Stage, level: Level, grid: Grid, trip: Trip | undefined): void {
  const pen = stage.begin();
  const size = Math.max(0.3, 5 * stage.pixel);
  stage.drawBackdrop((backdrop) => {
    const wall = toPixel(palette.wall);
    drawPixels(backdrop, level, (x, y) => (grid.isWall(x, y) ? wall : tintOf(level.tilesAt(x, y).at(-1))));
    backdrop.translate(0.5, 0.5);
    for (const object of level.objects) disc(backdrop, level.cellAt(object), size / 2, palette.blue);
  });
  if (!trip) return;

  pen.translate(0.5, 0.5);
  const { route, goal, follower } = trip;
  polyline(pen, route.path, 3 * stage.pixel, palette.teal);
  drawEnd(pen, route.path.at(-1) ?? goal, goal, size);
  disc(pen, follower, size * 2, faded(palette.amber, 0.18));
  disc(pen, follower, size * 1.15, palette.amber);
}
