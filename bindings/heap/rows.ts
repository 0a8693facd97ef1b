// Checks the entries that a priority queue is given.
import { checkArrayLike, checkWhole, rejectNumber } from "../common/checks";

export const MAX_ID = 0xffff_ffff;
export const MAX_ENTRIES = 33_554_432;

/** Checked input for `pushMany`, which can be read again without running any of the user's code. */
export interface Rows {
  ids: ArrayLike<number>;
  priorities: ArrayLike<number>;
  /** Above every id. */
  idLimit: number;
}

export function isEntry(id: number, priority: number, maxId: number): boolean {
  return (
    typeof id === "number" && id >>> 0 === id && id <= maxId && typeof priority === "number" && !Number.isNaN(priority)
  );
}

export function rejectEntry(id: number, priority: number, maxId: number, where = ""): never {
  checkWhole(`id${where}`, id, 0, maxId);
  rejectNumber(`priority${where}`, priority, "a number other than NaN");
}

export function checkEntryCount(count: number): void {
  if (count <= MAX_ENTRIES) return;
  throw new RangeError(`A priority queue holds at most ${MAX_ENTRIES} entries, but this call needs ${count}.`);
}

/** Typed arrays are used as they are. Anything else may have getters, so it is read once, into a copy. */
export function readRows(ids: ArrayLike<number>, priorities: ArrayLike<number>, maxId: number): Rows {
  const count = checkArrayLike("ids", ids).length;
  if (checkArrayLike("priorities", priorities).length !== count) {
    throw new RangeError(`Expected priorities to have ${count} rows, as ids has, but it has ${priorities.length}.`);
  }
  checkEntryCount(count);
  if (!ArrayBuffer.isView(ids) || !ArrayBuffer.isView(priorities))
    return copyRows(ids, priorities, Math.max(count, 0), maxId);
  // Such arrays can hold no bad row but a NaN, and only a queue that limits its ids needs to know the highest.
  if (maxId === MAX_ID && ids instanceof Uint32Array && priorities instanceof Float64Array && !hasNaN(priorities)) {
    return { ids, priorities, idLimit: MAX_ID + 1 };
  }
  let idLimit = 0;
  for (let row = 0; row < count; row++) {
    const id = ids[row];
    if (!isEntry(id, priorities[row], maxId)) rejectEntry(id, priorities[row], maxId, ` in row ${row}`);
    if (id >= idLimit) idLimit = id + 1;
  }
  return { ids, priorities, idLimit };
}

/** Quicker than `includes`. */
function hasNaN(values: Float64Array): boolean {
  for (let i = 0; i < values.length; i++) if (Number.isNaN(values[i])) return true;
  return false;
}

function copyRows(ids: ArrayLike<number>, priorities: ArrayLike<number>, count: number, maxId: number): Rows {
  const copy = { ids: new Uint32Array(count), priorities: new Float64Array(count), idLimit: 0 };
  for (let row = 0; row < count; row++) {
    const id = ids[row];
    const priority = priorities[row];
    if (!isEntry(id, priority, maxId)) rejectEntry(id, priority, maxId, ` in row ${row}`);
    copy.ids[row] = id;
    copy.priorities[row] = priority;
    if (id >= copy.idLimit) copy.idLimit = id + 1;
  }
  return copy;
}
