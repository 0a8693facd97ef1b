import type { Point } from "gamestruct";
import { disc, drawEnd, polyline, ring, tile } from "../drawing/marks";
import { faded, palette, toPixel } from "../drawing/palette";
import type { Pen, Stage } from "../drawing/stage";
import { drawCells } from "../drawing/terrain";
import { COSTS, type Terrain } from "../terrain";
import type { Waiter } from "./waiter";

/** In CSS pixels. Smaller cells have no room for furniture. */
const DETAILED_CELL = 12;

export function drawWaiter(stage: Stage, waiter: Waiter, explored: Point[]): void {
  const pen = stage.begin();
  const { pixel } = stage;
  stage.drawBackdrop((backdrop) => drawRoom(backdrop, waiter.terrain, explored, pixel));

  pen.translate(0.5, 0.5);
  const { route, waypoints, follower, goal } = waiter;
  const size = Math.max(0.3, 6 * pixel);
  polyline(pen, route?.path ?? [], 2 * pixel, palette.blue);
  polyline(pen, waypoints, 10 * pixel, faded(palette.teal, 0.14));
  polyline(pen, waypoints, 3 * pixel, palette.teal);
  for (const waypoint of waypoints) disc(pen, waypoint, size / 2.6, palette.teal);
  ring(pen, waiter.start, size * 0.7, size / 5, palette.teal);
  drawEnd(pen, route?.path.at(-1) ?? goal, goal, size);

  disc(pen, follower, size * 2, faded(palette.amber, 0.18));
  disc(pen, follower, size * 1.15, palette.amber);
  drawBowTie(pen, follower, size);
}

function drawBowTie(pen: Pen, { x, y }: Point, size: number): void {
  pen.fillStyle = palette.page;
  pen.beginPath();
  pen.lineTo(x - size * 0.65, y - size * 0.4);
  pen.lineTo(x + size * 0.65, y + size * 0.4);
  pen.lineTo(x + size * 0.65, y - size * 0.4);
  pen.lineTo(x - size * 0.65, y + size * 0.4);
  pen.fill();
  disc(pen, { x, y }, size * 0.17, palette.page);
}

function drawRoom(pen: Pen, terrain: Terrain, explored: Point[], pixel: number): void {
  const { width, height, costs } = terrain;
  const isExplored = new Uint8Array(costs.length);
  for (const { x, y } of explored) isExplored[y * width + x] = 1;

  if (1 / pixel < DETAILED_CELL) {
    const pixels = [toPixel(palette.floor), toPixel(palette.explored)];
    drawCells(pen, terrain, (x, y) => pixels[isExplored[y * width + x]]);
    pen.fillStyle = faded(palette.blue, 0.2);
    for (const { x, y } of explored) if (costs[y * width + x] === COSTS.mud) pen.fillRect(x, y, 1, 1);
    return;
  }

  pen.fillStyle = palette.panel;
  pen.fillRect(0, 0, width, height);
  costs.forEach((cost, i) => {
    const cell = { x: i % width, y: Math.floor(i / width) };
    tile(pen, cell, 0.035, isExplored[i] ? palette.explored : palette.page);
    if (cost === COSTS.mud) tile(pen, cell, 0.1, palette.mud);
    if (cost !== COSTS.wall) return;
    const centre = { x: cell.x + 0.5, y: cell.y + 0.5 };
    tile(pen, cell, 0.06, palette.wall);
    disc(pen, centre, 0.13, faded(palette.text, 0.3));
    ring(pen, centre, 0.22, 0.04, faded(palette.text, 0.35));
  });
}
