import type { Rect } from "gamestruct";
import { disc, target } from "../drawing/marks";
import { faded, palette, toPixel } from "../drawing/palette";
import type { Stage } from "../drawing/stage";
import { drawPixels } from "../drawing/terrain";
import type { Armies } from "./armies";
import { ARMY_COLOURS, GROUND_COLOURS, WALL_COLOUR } from "./colours";

const GROUND_PIXELS = Object.values(GROUND_COLOURS).map(toPixel);
const WALL_PIXEL = toPixel(WALL_COLOUR);

export function drawArmies(stage: Stage, { grid, units, selected }: Armies, box: Rect | undefined): void {
  const pen = stage.begin();
  stage.drawBackdrop((backdrop) => {
    drawPixels(backdrop, grid, (x, y) => (grid.isWall(x, y) ? WALL_PIXEL : GROUND_PIXELS[grid.getTerrain(x, y)]));
  });

  const goals = new Set(units.map(({ agent, goal }) => (agent.status === "arrived" ? undefined : goal)));
  for (const goal of goals) if (goal) target(pen, goal, 1, palette.text);
  for (const { agent } of selected) disc(pen, agent, agent.radius + 0.06, palette.text);
  for (const { kind, agent } of units) disc(pen, agent, agent.radius - 0.06, ARMY_COLOURS[kind]);
  if (!box) return;
  pen.fillStyle = faded(palette.text, 0.12);
  pen.strokeStyle = palette.text;
  pen.lineWidth = 1.5 * stage.pixel;
  pen.fillRect(box.x, box.y, box.width, box.height);
  pen.strokeRect(box.x, box.y, box.width, box.height);
}
