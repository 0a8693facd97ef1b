/** A position, or a cell of a grid. */
export interface Point {
  x: number;
  y: number;
}

/** An axis-aligned rectangle. `x` and `y` are the corner with the least coordinates. */
export interface Rect extends Point {
  width: number;
  height: number;
}

/** A circle. `x` and `y` are its centre. */
export interface Circle extends Point {
  radius: number;
}

/** Told apart by their fields: `width` and `height` win over `radius`, and one of the two alone throws. */
export type Shape = Rect | Circle | Point;
