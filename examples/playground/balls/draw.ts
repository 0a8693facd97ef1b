import type { Rect } from "gamestruct";
import { Bitmap } from "../drawing/bitmap";
import { faded, palette, toPixel } from "../drawing/palette";
import type { Pen, Stage } from "../drawing/stage";
import type { Bodies } from "./bodies";

export const MARKS = { free: 0, touching: 1, probed: 2 };
export const MARK_COLOURS = [palette.wall, palette.amber, palette.red];

/** More bodies than this are too small for smooth edges to matter, and too many for a canvas call each. */
const MOST_OUTLINES = 2500;
const bitmap = new Bitmap();

/** The quadrants are on the stage's backdrop, and are asked for only when that is stale. */
export function drawBalls(
  stage: Stage,
  bodies: Bodies,
  marks: Uint8Array,
  quadrants: () => Rect[],
  probe?: Rect,
): void {
  const pen = stage.begin();
  stage.drawBackdrop((backdrop) => drawQuadrants(backdrop, quadrants(), stage));
  if (bodies.count > MOST_OUTLINES) drawAsPixels(stage, bodies, marks);
  else drawAsOutlines(pen, bodies, marks);
  if (!probe) return;
  pen.fillStyle = faded(palette.red, 0.1);
  pen.strokeStyle = palette.text;
  pen.lineWidth = 1.5 * stage.pixel;
  pen.fillRect(probe.x, probe.y, probe.width, probe.height);
  pen.strokeRect(probe.x, probe.y, probe.width, probe.height);
}

function drawQuadrants(pen: Pen, quadrants: Rect[], { world, pixel }: Stage): void {
  pen.fillStyle = palette.floor;
  pen.fillRect(0, 0, world.width, world.height);
  // The lines of nested quadrants add up, so the first divisions are the brightest.
  pen.fillStyle = faded(palette.blue, 0.11);
  for (const { x, y, width, height } of quadrants) {
    // Smaller ones would only hide the bodies.
    if (Math.max(width, height) < 16 * pixel) continue;
    // On whole pixels, so that all lines are equally thin.
    const [left, top, right, bottom] = [x, y, x + width, y + height].map((at) => Math.round(at / pixel) * pixel);
    for (const row of [top, bottom]) pen.fillRect(left, row, right - left, pixel);
    for (const column of [left, right]) pen.fillRect(column, top, pixel, bottom - top);
  }
}

function drawAsOutlines(pen: Pen, { x, y, size, count, shape }: Bodies, marks: Uint8Array): void {
  MARK_COLOURS.forEach((colour, mark) => {
    pen.fillStyle = colour;
    for (let i = 0; i < count; i++) {
      if (marks[i] !== mark) continue;
      pen.beginPath();
      if (shape === "circle") pen.arc(x[i], y[i], size[i], 0, 2 * Math.PI);
      else pen.rect(x[i], y[i], size[i], size[i]);
      pen.fill();
    }
  });
}

function drawAsPixels({ canvas, pen, world }: Stage, { x, y, size, count, shape }: Bodies, marks: Uint8Array): void {
  const pixels = Uint32Array.from(MARK_COLOURS, toPixel);
  const scale = canvas.width / world.width;
  const isRound = shape === "circle";
  bitmap.reset(canvas);
  for (let i = 0; i < count; i++) {
    const reach = isRound ? size[i] : size[i] / 2;
    const toCentre = isRound ? 0 : reach;
    bitmap.stamp((x[i] + toCentre) * scale, (y[i] + toCentre) * scale, reach * scale, isRound, pixels[marks[i]]);
  }
  bitmap.drawOn(pen, world);
}
