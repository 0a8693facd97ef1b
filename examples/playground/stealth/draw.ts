import type { Point } from "gamestruct";
import { disc, fillShape, polygon, polyline, ring } from "../drawing/marks";
import { faded, palette } from "../drawing/palette";
import type { Pen, Stage } from "../drawing/stage";
import type { Heist } from "./heist";
import { ENTRANCE, GEM, MUSEUM } from "./museum";

export const CRATE_COLOUR = "#a9794f";
const TORCH_RADIUS = 30;

/** `meshRadius` is the size of the body whose mesh is shown, if any. */
export function drawHeist(stage: Stage, heist: Heist, meshRadius: number | undefined): void {
  const { scenery, thief, door } = heist;
  const pen = stage.begin();
  stage.drawBackdrop((backdrop) => {
    fillShape(backdrop, MUSEUM, 0, palette.floor);
    for (const corners of meshRadius === undefined ? [] : heist.mesh.polygons({ radius: meshRadius })) {
      polygon(backdrop, corners, faded(palette.teal, 0.07));
      polyline(backdrop, [...corners, corners[0]], stage.pixel, faded(palette.teal, 0.25));
    }
  });

  drawTorchlight(pen, thief, scenery.visibility(thief, TORCH_RADIUS));
  for (const guard of heist.guards) {
    polygon(pen, guard.view(scenery), faded(guard.seesThief ? palette.red : palette.blue, 0.3));
  }
  for (const wall of heist.walls) fillShape(pen, wall, stage.pixel, palette.wall);
  fillShape(pen, heist.crate, stage.pixel, CRATE_COLOUR);
  fillShape(pen, door, stage.pixel, palette.green);
  disc(pen, door, 0.3, palette.floor);
  ring(pen, ENTRANCE, 2, 0.25, palette.teal);

  for (const { body, facing, seesThief } of heist.guards) {
    const { x, y, radius } = body;
    disc(pen, body, radius, seesThief ? palette.red : palette.blue);
    const eye = { x: x + 0.55 * radius * Math.cos(facing), y: y + 0.55 * radius * Math.sin(facing) };
    disc(pen, eye, 0.25 * radius, palette.floor);
  }
  disc(pen, thief, thief.radius, palette.amber);
  drawGem(pen, heist.hasGem ? { x: thief.x, y: thief.y - 1.5 } : GEM);
}

function drawTorchlight(pen: Pen, { x, y }: Point, outline: Point[]): void {
  const glow = pen.createRadialGradient(x, y, 0, x, y, TORCH_RADIUS);
  glow.addColorStop(0, faded(palette.amber, 0.5));
  glow.addColorStop(1, faded(palette.amber, 0));
  pen.fillStyle = glow;
  pen.beginPath();
  for (const corner of outline) pen.lineTo(corner.x, corner.y);
  pen.fill();
}

function drawGem(pen: Pen, { x, y }: Point): void {
  const corners = [
    { x, y: y - 1.3 },
    { x: x + 1, y },
    { x, y: y + 1.3 },
    { x: x - 1, y },
  ];
  polygon(pen, corners, palette.violet);
}
