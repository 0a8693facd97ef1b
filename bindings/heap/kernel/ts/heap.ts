// A heap with four children to a node, as in assembly/heap.

export interface Heap {
  keys: Float64Array;
  ids: Int32Array;
  /** By id: its place, if the heap tracks them. */
  places: Int32Array | undefined;
}

export function firstChildOf(place: number): number {
  return ((place << 2) - 8) | 0;
}

export function parentOf(place: number): number {
  return (place >> 2) + 2;
}
