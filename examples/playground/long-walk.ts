import type { Grid, Point } from "gamestruct";

const SAMPLES = 24;

export interface Ends {
  start: Point;
  goal: Point;
}

/** Open cells from all over a map. */
export function sampleCells(grid: Pick<Grid, "width" | "height" | "getCost">): Point[] {
  const { width, height } = grid;
  const samples: Point[] = [];
  // An odd fraction, so that the samples do not line up in one column.
  const stride = (width * height) / (SAMPLES + 0.21);
  for (let cell = 0; cell < width * height && samples.length < SAMPLES; cell++) {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    if (cell >= Math.floor(samples.length * stride) && grid.getCost(x, y) === 1) samples.push({ x, y });
  }
  return samples;
}

/** The ends of a walk across the largest part of a map that is joined up, going by samples. None if there are none. */
export function longWalk(map: { isReachable(from: Point, to: Point): boolean }, samples: Point[]): Ends | undefined {
  if (samples.length === 0) return undefined;
  const groups = samples.map((from) => samples.filter((to) => to === from || map.isReachable(from, to)));
  const largest = groups.reduce((best, group) => (group.length > best.length ? group : best));
  largest.sort((a, b) => a.x - a.y - (b.x - b.y));
  return { start: largest[0], goal: largest[largest.length - 1] };
}
