import type { Point } from "gamestruct";
import { disc, polyline, ring, target } from "../drawing/marks";
import { faded, palette, toPixel } from "../drawing/palette";
import type { Stage } from "../drawing/stage";
import { drawPixels } from "../drawing/terrain";
import type { Armies } from "./armies";
import { ARMY_COLOURS, GROUND_COLOURS } from "./colours";
import { HARBOURS, type Kind, LAND, TOWNS } from "./land";

const GROUND_PIXELS = Object.values(GROUND_COLOURS).map(toPixel);
const PATHS_SHOWN = 9;

export function drawArmies(stage: Stage, { grid, units }: Armies, rallies: [Kind, Point][]): void {
  const pen = stage.begin();
  stage.drawBackdrop((backdrop) => {
    drawPixels(backdrop, LAND, (x, y) => GROUND_PIXELS[grid.getTerrain(x, y)]);
    for (const place of [...TOWNS, ...HARBOURS]) ring(backdrop, place, 3.4, 0.8, palette.text);
  });

  pen.translate(0.5, 0.5);
  for (const { kind, follower } of units.slice(0, PATHS_SHOWN)) {
    polyline(pen, follower.remaining, 1.5 * stage.pixel, faded(ARMY_COLOURS[kind], 0.55));
  }
  for (const [kind, place] of rallies) {
    if (units.some((unit) => unit.goal === place)) target(pen, place, 3.5, ARMY_COLOURS[kind]);
  }
  const radius = Math.max(0.95, 1.3 * stage.pixel);
  units.forEach(({ kind, follower }, i) => {
    // Units on one road are drawn a little apart, so that a column can be told from a single unit.
    disc(pen, { x: follower.x + Math.sin(i), y: follower.y + Math.sin(1.7 * i) }, radius, ARMY_COLOURS[kind]);
  });
}
