import type { Point } from "../../index";

/** Holds the place of the main entry's Polygon. Until that exists, a level that needs one is refused. */
export class Polygon {
  declare x: number;
  declare y: number;
  declare rotation: number;
  declare points: Point[];
  declare radius: number;
  declare corners: () => Point[];

  constructor(_points: readonly Point[], _options?: object) {
    throw new RangeError("Polygons are not supported yet.");
  }

  static split(outline: readonly Point[], options?: object): Polygon[] {
    return [new Polygon(outline, options)];
  }
}
