// Finds the cells that a shape enters, covers or parts. A cell meets a shape just when its centre lies in that shape
// grown by the cell's outline, so in every orientation it is enough to find the centres in a convex figure.
import { CELL_MARGIN } from "../../geometry/tolerances";
import type { Point, Rect, Shape } from "../../index";
import { type Convex, convexOf, grown, spanAt } from "../geometry/convex";
import { difference, Lattice, sum, type Tiling } from "./tiling";

type VisitRun = (run: Rect) => void;

/** Visits the cells of `window` whose centres lie in a figure, a part of a row or column at a time. */
function findCenters(tiling: Tiling, { corners, radius }: Convex, window: Rect, visit: VisitRun): void {
  const { runsDown } = tiling;
  const centerOf = (line: number, place: number) =>
    runsDown ? tiling.center(line, place) : tiling.center(place, line);
  const origin = centerOf(0, 0);
  const step = difference(centerOf(0, 1), origin);
  const spacing = Math.sqrt(step.x * step.x + step.y * step.y);
  const [cos, sin] = [step.x / spacing, step.y / spacing];
  // Seen from here, each line of centres is level.
  const turned = (pixel: Point) => {
    const { x, y } = difference(pixel, origin);
    return { x: x * cos + y * sin, y: y * cos - x * sin };
  };
  const figure = { corners: corners.map(turned), radius };
  const pitch = turned(centerOf(1, 0)).y;
  const heights = figure.corners.flatMap(({ y }) => [(y - radius) / pitch, (y + radius) / pitch]);

  const { x, y, width, height } = window;
  const [firstLine, lines, firstPlace, places] = runsDown ? [x, width, y, height] : [y, height, x, width];
  const lastLine = Math.min(Math.max(...heights), firstLine + lines - 1);
  for (let line = Math.max(Math.ceil(Math.min(...heights)), firstLine); line <= lastLine; line++) {
    const start = turned(centerOf(line, 0));
    const [left, right] = spanAt(figure, start.y);
    const first = Math.max(Math.ceil((left - start.x) / spacing), firstPlace);
    const count = Math.min(Math.floor((right - start.x) / spacing) + 1, firstPlace + places) - first;
    if (count <= 0) continue;
    visit(runsDown ? { x: line, y: first, width: 1, height: count } : { x: first, y: line, width: count, height: 1 });
  }
}

function eachCell(visit: (x: number, y: number) => void): VisitRun {
  return (run) => {
    for (let y = run.y; y < run.y + run.height; y++) for (let x = run.x; x < run.x + run.width; x++) visit(x, y);
  };
}

function scaledOutline({ outline }: Tiling, scale: number): Point[] {
  return outline.map(({ x, y }) => ({ x: x * scale, y: y * scale }));
}

/** Visits the cells that a shape reaches into: those of `window`, and perhaps others. */
export function findEntered(tiling: Tiling, shape: Shape, window: Rect, visit: VisitRun): void {
  if (!("width" in shape && tiling instanceof Lattice && tiling.isUpright)) {
    findCenters(tiling, grown(convexOf(shape), scaledOutline(tiling, 1 - 2 * CELL_MARGIN)), window, visit);
    return;
  }
  // Most objects are rectangles on rectangles, which is ten times as quick.
  const { width, height } = tiling.cell;
  const corner = difference(shape, tiling.toPixels.origin);
  const x = Math.floor(corner.x / width + CELL_MARGIN);
  const y = Math.floor(corner.y / height + CELL_MARGIN);
  const right = Math.ceil((corner.x + shape.width) / width - CELL_MARGIN);
  const bottom = Math.ceil((corner.y + shape.height) / height - CELL_MARGIN);
  visit({ x, y, width: right - x, height: bottom - y });
}

/** The cells of `window` whose centres the figures cover on every side: on a seam between two, but not on a rim. */
export function coveredCells(tiling: Tiling, figures: Convex[], window: Rect): Point[] {
  const [near, far] = [CELL_MARGIN * tiling.cell.width, 3 * CELL_MARGIN * tiling.cell.width];
  const nudges = [
    { x: near, y: far },
    { x: -far, y: near },
    { x: -near, y: -far },
    { x: far, y: -near },
  ];
  const [cells, ...others] = nudges.map((nudge) => {
    const found = new Map<number, Point>();
    const add = eachCell((x, y) => found.set(y * window.width + x, { x, y }));
    for (const figure of figures) findCenters(tiling.moved(nudge), figure, window, add);
    return found;
  });
  return [...cells].filter(([key]) => others.every((found) => found.has(key))).map(([, cell]) => cell);
}

/** The pairs of neighbours along whose border a figure runs, if it is a line. The first of each is in `window`. */
export function partedCells(tiling: Tiling, figure: Convex, window: Rect): [Point, Point][] {
  if (figure.corners.length !== 2 || figure.radius > 0) return [];
  const [start, end] = figure.corners;
  const way = difference(end, start);
  const length = Math.sqrt(way.x * way.x + way.y * way.y);
  const margin = 2 * CELL_MARGIN * (tiling.cell.width + tiling.cell.height);
  const along = (pixel: Point) => ((pixel.x - start.x) * way.x + (pixel.y - start.y) * way.y) / length;
  const isInLine = (pixel: Point) => {
    return Math.abs((pixel.x - start.x) * way.y - (pixel.y - start.y) * way.x) <= margin * length;
  };

  const { outline } = tiling;
  const pairs: [Point, Point][] = [];
  const checkSides = eachCell((x, y) => {
    const center = tiling.center(x, y);
    // Each of the other sides is one of these to the cell beyond it.
    for (let side = 0; side < outline.length / 2; side++) {
      const [a, b] = [sum(center, outline[side]), sum(center, outline[side + 1])];
      if (!isInLine(a) || !isInLine(b)) continue;
      const shared = Math.min(Math.max(along(a), along(b)), length) - Math.max(Math.min(along(a), along(b)), 0);
      if (shared > margin) pairs.push([{ x, y }, tiling.cellAt(sum(a, outline[side + 1]))]);
    }
  });
  findCenters(tiling, grown(figure, scaledOutline(tiling, 1 + 4 * CELL_MARGIN)), window, checkSides);
  return pairs;
}
