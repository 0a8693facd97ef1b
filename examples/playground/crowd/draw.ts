import { Bitmap } from "../drawing/bitmap";
import { polyline, target } from "../drawing/marks";
import { faded, palette, toPixel } from "../drawing/palette";
import type { Pen, Stage } from "../drawing/stage";
import { drawCells } from "../drawing/terrain";
import { type Throng, UNIT_RADIUS } from "./throng";

const bitmap = new Bitmap();

export function drawCrowd(stage: Stage, throng: Throng, showField: boolean): void {
  const pen = stage.begin();
  stage.drawBackdrop((backdrop) => {
    const floor = toPixel(palette.floor);
    drawCells(backdrop, throng.terrain, () => floor);
    if (showField) drawField(backdrop, throng, stage.pixel);
  });

  const [moving, cutOff] = [toPixel(palette.amber), toPixel(palette.red)];
  const scale = stage.canvas.width / stage.world.width;
  bitmap.reset(stage.canvas);
  for (const unit of throng.crowd) {
    const pixel = throng.costToGoal(unit) === Infinity ? cutOff : moving;
    bitmap.stamp(unit.x * scale, unit.y * scale, UNIT_RADIUS * scale, true, pixel);
  }
  bitmap.drawOn(pen, stage.world);
  target(pen, { x: throng.goal.x + 0.5, y: throng.goal.y + 0.5 }, 1.6, palette.teal);
}

/** Brighter toward the goal, with a stroke along the flow in every other cell. */
function drawField(pen: Pen, throng: Throng, pixel: number): void {
  const { width, height } = throng.terrain;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (throng.grid.isWall(x, y)) continue;
      const next = throng.field.next(x, y);
      pen.fillStyle = faded(palette.blue, 0.34 * Math.exp(-throng.field.costAt(x, y) / 26));
      pen.fillRect(x, y, 1, 1);
      if (!next || x % 2 || y % 2) continue;
      const along = (t: number) => ({ x: x + 0.5 + (next.x - x) * t, y: y + 0.5 + (next.y - y) * t });
      polyline(pen, [along(-0.3), along(0.3)], pixel, faded(palette.blue, 0.5));
    }
  }
}
