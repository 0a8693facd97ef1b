/**
 * The hot loops of a priority queue. The least priority leaves first. Arguments are checked and room is reserved
 * above, where the number of entries is kept too. A kernel that tracks the places of its ids is edited by `set` and
 * `remove`, and any other by `push`, `removeRoot` and `replaceRoot`.
 */
export interface HeapKernel {
  /** Never shrinks either. A kernel that does not track ids has an `idCapacity` of 0. */
  reserve(capacity: number, idCapacity: number): void;
  push(length: number, id: number, priority: number): void;
  /** Returns the id that is then first, if there is one. */
  removeRoot(length: number): number;
  replaceRoot(length: number, id: number, priority: number): void;
  /** The place of the entry that `removeRoot` would make first. */
  runnerUp(length: number): number;
  /** Adds the id or changes its priority. Returns the new length. */
  set(length: number, id: number, priority: number): number;
  /** Returns the id that was at the place. */
  remove(length: number, place: number): number;
  placeOf(id: number): number;
  idAt(place: number): number;
  priorityAt(place: number): number;
  /** Each priority is multiplied by `sign`. Returns the new length. */
  pushMany(length: number, ids: ArrayLike<number>, priorities: ArrayLike<number>, sign: number): number;
  /** Fills `ids` by popping. It needs no memory. */
  popMany(length: number, ids: Uint32Array): void;
  /**
   * A stable sort of the heap's array, to be followed by `takeSorted`: tracked places are wrong until then. Without the
   * memory for it, it throws a RangeError and the heap is as it was.
   */
  sort(length: number): void;
  /** Fills `ids` with the first entries of a sorted heap, and removes those. */
  takeSorted(length: number, ids: Uint32Array): void;
  /** Marks the ids of all entries as not held. */
  forget(length: number): void;
  free(): void;
}
