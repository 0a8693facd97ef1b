/** The place of the first entry. Place 0 means "not held". */
export const ROOT = 3;
/** Places that hold no entry: those before the root, and three after the last. */
export const SPARE_PLACES = ROOT + 3;

/**
 * The hot loops of a priority queue. The least priority leaves first. Arguments are checked and room is reserved
 * above, where the number of entries is kept too. A kernel that tracks the places of its ids is edited by `set` and
 * `remove`, and any other by `push` and `pop`.
 */
export interface HeapKernel {
  /** Never shrinks either. A kernel that does not track ids has an `idCapacity` of 0. */
  reserve(capacity: number, idCapacity: number): void;
  push(length: number, id: number, priority: number): void;
  pop(length: number): number;
  /** Adds the id or changes its priority. Returns the new length. */
  set(length: number, id: number, priority: number): number;
  /** Returns the id that was at the place. */
  remove(length: number, place: number): number;
  placeOf(id: number): number;
  idAt(place: number): number;
  priorityAt(place: number): number;
  /** Each priority is multiplied by `sign`. Returns the new length. */
  pushMany(length: number, ids: ArrayLike<number>, priorities: ArrayLike<number>, sign: number): number;
  popMany(length: number, count: number): Uint32Array;
  /** False, with the heap as it was, if sorting does not pay. Tracked places are wrong until `dropFirst`. */
  sort(length: number): boolean;
  /** These two are for a sorted heap. */
  firstIds(count: number): Uint32Array;
  dropFirst(length: number, count: number): void;
  /** Marks the ids of all entries as not held. */
  forget(length: number): void;
  free(): void;
}
