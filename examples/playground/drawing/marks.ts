import { type Point, Polygon, type Shape } from "gamestruct";
import { faded, palette } from "./palette";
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

export function polygon(pen: Pen, corners: readonly Point[], colour: string): void {
  pen.fillStyle = colour;
  pen.beginPath();
  for (const { x, y } of corners) pen.lineTo(x, y);
  pen.fill();
}

/** Any of the library's shapes. A point or a segment is drawn `thinnest` wide. */
export function fillShape(pen: Pen, shape: Shape, thinnest: number, colour: string): void {
  if (shape instanceof Polygon) {
    const corners = shape.corners();
    polygon(pen, corners, colour);
    polyline(pen, [...corners, corners[0]], Math.max(2 * shape.radius, thinnest), colour);
  } else if ("width" in shape) {
    pen.fillStyle = colour;
    pen.fillRect(shape.x - thinnest / 2, shape.y - thinnest / 2, shape.width + thinnest, shape.height + thinnest);
  } else disc(pen, shape, Math.max("radius" in shape ? shape.radius : 0, thinnest / 2), colour);
}

/** A cell, with rounded corners. */
export function tile(pen: Pen, { x, y }: Point, inset: number, colour: string): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x + inset, y + inset, 1 - 2 * inset, 1 - 2 * inset, 0.16);
  pen.fill();
}

export function dashedLine(pen: Pen, points: readonly Point[], width: number, colour: string): void {
  pen.setLineDash([width, 2.5 * width]);
  polyline(pen, points, width, colour);
  pen.setLineDash([]);
}

/** A bull's-eye, for a goal. */
export function target(pen: Pen, centre: Point, radius: number, colour: string): void {
  disc(pen, centre, radius * 1.7, faded(colour, 0.16));
  ring(pen, centre, radius, radius / 4, colour);
  disc(pen, centre, radius * 0.42, colour);
}

/** Where a walk ends and, if that falls short of its goal, the gap between them. */
export function drawEnd(pen: Pen, end: Point, goal: Point, radius: number): void {
  if (end.x !== goal.x || end.y !== goal.y) {
    dashedLine(pen, [end, goal], radius / 4, palette.red);
    target(pen, goal, radius, palette.red);
  }
  target(pen, end, radius, palette.teal);
}
