import { rejectNumber } from "../common/checks";

/** The position that `at(index)` means, counting from the end when negative; -1 when there is none. */
export function positionOf(index: number, length: number): number {
  if (!Number.isInteger(index)) rejectNumber("index", index, "a whole number");
  const position = index < 0 ? index + length : index;
  return position >= 0 && position < length ? position : -1;
}
