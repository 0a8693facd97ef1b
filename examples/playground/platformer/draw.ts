import { Polygon, type Rect } from "gamestruct";
import { dashedLine, disc, polygon, polyline, ring } from "../drawing/marks";
import { faded, palette } from "../drawing/palette";
import type { Pen, Stage } from "../drawing/stage";
import { LIFT, OUTLINES, SHELVES, SOLIDS, WORLD } from "./course";
import type { Game } from "./game";

/** `facing` is -1 or 1. */
export function drawGame(stage: Stage, { runner, lift, coins, floor }: Game, facing: number): void {
  const pen = stage.begin();
  stage.drawBackdrop((backdrop) => drawCourse(backdrop, stage.pixel));
  slab(pen, lift, palette.blue);
  for (const coin of coins) {
    disc(pen, coin, coin.radius, palette.violet);
    ring(pen, coin, coin.radius * 0.6, 0.07, faded(palette.page, 0.45));
  }

  slab(pen, runner, palette.amber);
  const middle = runner.x + runner.width / 2;
  for (const ahead of [0, 0.24]) disc(pen, { x: middle + facing * ahead, y: runner.y + 0.4 }, 0.08, palette.page);
  if (!floor) return;
  const foot = { x: middle - (Math.sign(floor.normalX) * runner.width) / 2, y: runner.y + runner.height };
  const along = [-0.9, 0.9].map((reach) => ({ x: foot.x - reach * floor.normalY, y: foot.y + reach * floor.normalX }));
  polyline(pen, along, 0.14, palette.teal);
}

function drawCourse(pen: Pen, pixel: number): void {
  const sky = pen.createLinearGradient(0, 0, 0, WORLD.height);
  sky.addColorStop(0, palette.floor);
  sky.addColorStop(1, palette.remembered);
  pen.fillStyle = sky;
  pen.fillRect(0, 0, WORLD.width, WORLD.height);
  const cable = [LIFT.top, LIFT.y].map((y) => ({ x: LIFT.x + LIFT.width / 2, y }));
  dashedLine(pen, cable, 2 * pixel, faded(palette.blue, 0.5));
  for (const outline of OUTLINES) polygon(pen, outline, palette.wall);
  for (const piece of SOLIDS.filter((solid) => solid instanceof Polygon)) {
    const corners = piece.corners();
    polyline(pen, [...corners, corners[0]], pixel, faded(palette.page, 0.3));
  }
  for (const shelf of SHELVES) slab(pen, shelf, palette.green);
}

function slab(pen: Pen, { x, y, width, height }: Rect, colour: string): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, width, height, 0.16);
  pen.fill();
}
