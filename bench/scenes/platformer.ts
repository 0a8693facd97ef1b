// Bodies that run and jump through a level of tiles, played out by a plain reference mover.
import type { Rect } from "gamestruct";
import { seededRandom } from "../support/random";

export interface Platformer {
  tiles: Rect[];
  /** Six numbers for each body: x, y, dx, dy, and the x and y that it ends at, or NaN where movers may differ. */
  frames: Float64Array[];
}

export const TILE = 16;
export const BODY_WIDTH = 11;
export const BODY_HEIGHT = 14;
const COLUMNS = 256;
const ROWS = 64;
const FRAMES = 30;
const SETTLING_FRAMES = 30;

type IsSolid = (column: number, row: number) => boolean;

/** The tiles that a span overlaps by more than a rounding error. */
function tilesOver(from: number, size: number): number[] {
  return [Math.floor((from + 1e-9) / TILE), Math.floor((from + size - 1e-9) / TILE)];
}

/** Steps from one grid line to the next, and stops each axis at the first solid tile. Motions are less than a tile. */
function referenceMove(isSolid: IsSolid, start: number[], motion: number[]): { end: number[]; stops: number[] } {
  const sizes = [BODY_WIDTH, BODY_HEIGHT];
  const stops = [1, 1];
  const at = (axis: number, t: number) => start[axis] + motion[axis] * Math.min(t, stops[axis]);
  const crossings = [0, 1].map((axis) => {
    const [first, last] = tilesOver(start[axis], sizes[axis]);
    const next = motion[axis] > 0 ? last + 1 : first - 1;
    const gap = motion[axis] > 0 ? next * TILE - sizes[axis] - start[axis] : first * TILE - start[axis];
    return { axis, next, t: Math.abs(gap / motion[axis]) };
  });
  for (const { axis, next, t } of crossings.sort((a, b) => a.t - b.t)) {
    const beside = tilesOver(at(1 - axis, t), sizes[1 - axis]);
    if (t < 1 && beside.some((other) => (axis ? isSolid(other, next) : isSolid(next, other)))) stops[axis] = t;
  }
  return { end: [at(0, 1), at(1, 1)], stops };
}

export function platformer(bodyCount: number): Platformer {
  const random = seededRandom(34);
  // A border, and on every fourth row a floor with gaps in it and blocks on it.
  const solid = Array.from({ length: ROWS }, (_, row) =>
    Array.from({ length: COLUMNS }, (_, column) => {
      const isBorder = row === 0 || row === ROWS - 1 || column === 0 || column === COLUMNS - 1;
      return isBorder || random() < [0, 0, 0.08, 0.85][row % 4];
    }),
  );
  const isSolid: IsSolid = (column, row) => solid[row][column];
  const tiles = solid.flatMap((cells, row) =>
    cells.flatMap((cell, column) => (cell ? { x: column * TILE, y: row * TILE, width: TILE, height: TILE } : [])),
  );
  const bodies = Array.from({ length: bodyCount }, () => ({
    at: [TILE * (1 + (COLUMNS - 3) * random()), TILE * (1 + 4 * Math.floor((random() * ROWS) / 4)) + random()],
    speed: [(random() < 0.5 ? -1 : 1) * (1 + 2 * random()), 0],
  }));
  const frames = Array.from({ length: SETTLING_FRAMES + FRAMES }, () =>
    Float64Array.from(
      bodies.flatMap((body) => {
        const { at, speed } = body;
        speed[1] = Math.min(speed[1] + 0.4, 8);
        const { end, stops } = referenceMove(isSolid, at, speed);
        // A body that has slid past the end of one surface to meet another may or may not go on along that.
        const isOpen = stops[0] < 1 && stops[1] < 1 && referenceMove(isSolid, end, speed).stops.some((t) => t > 1e-6);
        const row = [...at, ...speed, ...(isOpen ? [Number.NaN, Number.NaN] : end)];
        body.at = end;
        if (stops[0] < 1) speed[0] = -speed[0];
        if (stops[1] < 1) speed[1] = speed[1] > 0 && random() < 0.04 ? -6 : 0;
        return row;
      }),
    ),
  );
  return { tiles, frames: frames.slice(SETTLING_FRAMES) };
}
