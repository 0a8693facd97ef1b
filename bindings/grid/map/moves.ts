// The tables of moves. assembly/grid/constants.ts numbers the directions and the rows.
import {
  ANY_MOVE,
  CORNER_CUTTING,
  ENTRIES,
  MOVE_TABLE_BYTES,
  NEVER,
  ROW_SHIFT,
} from "../../../assembly/grid/constants";

/** A rule's number is its place here. */
export const RULES = ["never", "noCornerCutting", "cornerCutting", "always"] as const;

export const STEP_X: readonly number[] = [1, 0, -1, 0, 1, -1, -1, 1];
export const STEP_Y: readonly number[] = [0, 1, 0, -1, 1, 1, -1, -1];

const DIRECTIONS = [6, 3, 7, 2, ANY_MOVE, 0, 5, 1, 4];
const tables: Uint8Array[] = [];

/** Reorders a neighbourhood's nine bits into one for each direction. */
export function ringOf(around: number): number {
  const straight = ((around >> 5) & 1) | ((around >> 6) & 2) | ((around >> 1) & 4) | ((around << 2) & 8);
  return straight | ((around >> 4) & 16) | ((around >> 1) & 32) | ((around << 6) & 64) | ((around << 5) & 128);
}

/** Rotates the bits of the four straight directions, so that bit d tells of direction d + 1. */
export function turned(bits: number): number {
  return ((bits & 15) >> 1) | ((bits & 1) << 3);
}

/**
 * The moves worth trying after a step in `direction`, as sets of directions: [the natural ones, then twice a neighbour
 * and the moves that it forces if it is a wall]. Any other cell is reached as cheaply without this one (Harabor and
 * Grastien, AAAI 2011).
 */
function pruning(rule: number, direction: number): number[] {
  const [ahead, right, back, left] = [0, 1, 2, 3].map((turn) => 1 << ((direction + turn) & 3));
  const [aheadRight, backRight, backLeft, aheadLeft] = [ahead << 4, right << 4, back << 4, left << 4];
  if (direction >= 4) {
    const usual = aheadRight | ahead | right;
    return rule >= CORNER_CUTTING ? [usual, back, backRight, left, aheadLeft] : [usual, 0, 0, 0, 0];
  }
  if (rule >= CORNER_CUTTING) return [ahead, right, aheadRight, left, aheadLeft];
  if (rule === NEVER && direction & 1) return [ahead | left | right, 0, 0, 0, 0];
  return [ahead, backRight, right | aheadRight, backLeft, left | aheadLeft];
}

function buildTable(rule: number): Uint8Array {
  const table = new Uint8Array(MOVE_TABLE_BYTES);
  const prunings = Array.from(STEP_X, (_, direction) => pruning(rule, direction));
  for (let around = 0; around < 512; around++) {
    const ring = ringOf(around);
    const diagonals = [0, ring & turned(ring), (ring & 15) | turned(ring), 15][rule];
    const entries = 15 | (diagonals << 4);
    const legal = ring & entries;
    table[(ENTRIES << ROW_SHIFT) | around] = entries;
    table[(ANY_MOVE << ROW_SHIFT) | around] = legal;
    for (let direction = 0; direction < 8; direction++) {
      const worth = prunings[direction];
      const forced = (ring & worth[1] ? 0 : worth[2]) | (ring & worth[3] ? 0 : worth[4]);
      table[(direction << ROW_SHIFT) | around] = legal & (worth[0] | forced);
    }
  }
  return table;
}

/** The direction of a step to a neighbour. */
export function directionOf(dx: number, dy: number): number {
  return DIRECTIONS[3 * dy + dx + 4];
}

/** Sets of directions, as bits, at (row << ROW_SHIFT) | neighbourhood. */
export function moveTable(rule: number): Uint8Array {
  tables[rule] ??= buildTable(rule);
  return tables[rule];
}
