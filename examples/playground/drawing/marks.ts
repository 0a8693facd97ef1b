import type { Point } from "gamestruct";
import { faded } from "./palette";
import type { Pen } from "./stage";

export function disc(pen: Pen, { x, y }: Point, radius: number, colour: string): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

export function ring(pen: Pen, { x, y }: Point, radius: number, width: number, colour: string): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}

export function polyline(pen: Pen, points: readonly Point[], width: number, colour: string): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.beginPath();
  for (const { x, y } of points) pen.lineTo(x, y);
  pen.stroke();
}

/** A bull's-eye, for a goal. */
export function target(pen: Pen, centre: Point, radius: number, colour: string): void {
  disc(pen, centre, radius * 1.7, faded(colour, 0.16));
  ring(pen, centre, radius, radius / 4, colour);
  disc(pen, centre, radius * 0.42, colour);
}
