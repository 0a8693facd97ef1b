import type { Point } from "../geometry/shapes";
import type { PathPoint } from "../paths/result";
import { readCellInside } from "./input";
import { packedX, packedY, type Size } from "./points";

/** The cells that a unit can move to, cheapest first, with what each costs. */
export type MovementRange = (Point & { cost: number })[] & {
  /**
   * Every step of the cheapest way to a cell, start first, as the map was when the range was made. It is empty for a
   * cell out of range.
   */
  pathTo(cell: Point): PathPoint[];
};

/** How the cells of a range were reached. Points are packed, and the first is the start. */
export interface Ways {
  readonly points: readonly number[];
  /** For each of the points but the start, the one before it. */
  readonly befores: readonly number[];
  /** The points that are reached by a link. */
  readonly linked?: ReadonlySet<number>;
}

/** The ways are kept apart from the cells, which the caller may sort or change. */
export function withPaths(cells: (Point & { cost: number })[], { width, height }: Size, ways: Ways): MovementRange {
  const { points, befores, linked } = ways;
  let places: Map<number, number> | undefined;
  const pathTo = (cell: Point): PathPoint[] => {
    const end = readCellInside({ width, height }, "cell", cell);
    places ??= new Map(points.map((point, place) => [point, place]));
    const path: PathPoint[] = [];
    let place = end === undefined ? undefined : places.get(end);
    while (place !== undefined) {
      const x = packedX(points[place]);
      const y = packedY(points[place]);
      path.push(linked?.has(points[place]) ? { x, y, viaLink: true } : { x, y });
      place = place === 0 ? undefined : places.get(befores[place]);
    }
    return path.reverse();
  };
  return Object.defineProperty(cells, "pathTo", { value: pathTo, writable: true, configurable: true }) as MovementRange;
}
