import { Bitmap } from "../drawing/bitmap";
import { polyline, target } from "../drawing/marks";
import { faded, palette, toPixel } from "../drawing/palette";
import type { Pen, Stage } from "../drawing/stage";
import { drawCells } from "../drawing/terrain";
import type { Guide } from "./guide";
import type { Unit } from "./units";

const bitmap = new Bitmap();

export function drawCrowd(stage: Stage, guide: Guide, units: Unit[], showField: boolean): void {
  const pen = stage.begin();
  stage.drawBackdrop((backdrop) => {
    const floor = toPixel(palette.floor);
    drawCells(backdrop, guide.terrain, () => floor);
    if (showField) drawField(backdrop, guide, stage.pixel);
  });

  const [moving, cutOff] = [toPixel(palette.amber), toPixel(palette.red)];
  const scale = stage.canvas.width / stage.world.width;
  const reach = scale * Math.min(0.28, 13 / Math.sqrt(units.length));
  bitmap.reset(stage.canvas);
  for (const { x, y, state } of units) {
    if (state !== "waiting") bitmap.stamp(x * scale, y * scale, reach, true, state === "cutOff" ? cutOff : moving);
  }
  bitmap.drawOn(pen, stage.world);
  target(pen, { x: guide.goal.x + 0.5, y: guide.goal.y + 0.5 }, 1.6, palette.teal);
}

/** Brighter toward the goal, with a stroke along the flow in every other cell. */
function drawField(pen: Pen, guide: Guide, pixel: number): void {
  const { width, height } = guide.terrain;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (guide.grid.isWall(x, y)) continue;
      const next = guide.nextCell(x, y);
      pen.fillStyle = faded(palette.blue, 0.34 * Math.exp(-guide.costToGoal(x, y) / 26));
      pen.fillRect(x, y, 1, 1);
      if (!next || x % 2 || y % 2) continue;
      const along = (t: number) => ({ x: x + 0.5 + (next.x - x) * t, y: y + 0.5 + (next.y - y) * t });
      polyline(pen, [along(-0.3), along(0.3)], pixel, faded(palette.blue, 0.5));
    }
  }
}
