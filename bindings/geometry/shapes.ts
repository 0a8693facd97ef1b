/** A position, or a cell of a grid. */
export interface Point {
  /** Across. On a grid, the column, counted from 0. */
  x: number;
  /** Down. On a grid, the row, counted from 0. */
  y: number;
}

/** An axis-aligned rectangle. `x` and `y` are the corner with the least coordinates. */
export interface Rect extends Point {
  /** How far it reaches from `x`; 0 or more. */
  width: number;
  /** How far it reaches from `y`; 0 or more. */
  height: number;
}

/** A circle. `x` and `y` are its centre. */
export interface Circle extends Point {
  /** From the centre to the edge; 0 or more. */
  radius: number;
}

/** Told apart by their fields: `width` and `height` win over `radius`, and one of the two alone throws. */
export type Shape = Rect | Circle | Point;
