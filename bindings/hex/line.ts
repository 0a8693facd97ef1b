import { type Lattice, STEP_Q, STEP_R } from "./lattice";

/** The way from one cell to another, as so many steps in `direction` and so many in the next direction round. */
export interface Heading {
  readonly direction: number;
  readonly first: number;
  readonly second: number;
}

export function headingOf(lattice: Lattice, from: number, to: number): Heading {
  const fromR = lattice.rOf(from);
  const toR = lattice.rOf(to);
  const dq = lattice.qOf(to, toR) - lattice.qOf(from, fromR);
  const dr = toR - fromR;
  for (let direction = 0; ; direction++) {
    const first = dq * STEP_R[direction + 1] - dr * STEP_Q[direction + 1];
    const second = dr * STEP_Q[direction] - dq * STEP_R[direction];
    if (first >= 0 && second >= 0) return { direction, first: first | 0, second: second | 0 };
  }
}

/**
 * The cells nearest the straight line, one for each step, with both ends. Of two that are as near it takes the one
 * with the lower `rank`, and then the lower number, so the way back has the same cells.
 */
export function lineBetween(lattice: Lattice, from: number, to: number, rank: (cell: number) => number): number[] {
  const { direction, first, second } = headingOf(lattice, from, to);
  const length = first + second;
  const ahead = lattice.steps[direction];
  const aside = lattice.steps[direction + 1] - ahead;
  const cells = [from];
  // Bresenham's algorithm: `error` is how far aside the line is from `cell`, where 2 × length is a whole cell.
  for (let step = 0, cell = from, error = 0; step < length; step++) {
    cell += ahead;
    error += 2 * second;
    if (error > length) {
      cell += aside;
      error -= 2 * length;
    }
    const takesOther = error === length && (rank(cell + aside) - rank(cell) || aside) < 0;
    cells.push(takesOther ? cell + aside : cell);
  }
  return cells;
}
