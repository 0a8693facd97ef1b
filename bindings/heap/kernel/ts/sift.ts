import { NOT_HELD, ROOT } from "../../../../assembly/heap/constants";
import { firstChildOf, type Heap, parentOf } from "./heap";

export function siftUp({ keys, ids, places }: Heap, place: number, id: number, key: number): void {
  while (place > ROOT) {
    const parent = parentOf(place);
    if (keys[parent] <= key) break;
    keys[place] = keys[parent];
    ids[place] = ids[parent];
    if (places !== undefined) places[ids[place]] = place;
    place = parent;
  }
  keys[place] = key;
  ids[place] = id;
  if (places !== undefined) places[id] = place;
}

/** The three places after the last entry must be padded. */
function siftDown({ keys, ids, places }: Heap, length: number, place: number, id: number, key: number): void {
  for (let child = firstChildOf(place); child < ROOT + length; child = firstChildOf(place)) {
    // Branches on these comparisons could not be predicted.
    const left = child | +(keys[child | 1] < keys[child]);
    const right = child | 2 | +(keys[child | 3] < keys[child | 2]);
    child = left ^ ((left ^ right) & (0 - +(keys[right] < keys[left])));
    const least = keys[child];
    if (key <= least) break;
    keys[place] = least;
    ids[place] = ids[child];
    if (places !== undefined) places[ids[place]] = place;
    place = child;
  }
  keys[place] = key;
  ids[place] = id;
  if (places !== undefined) places[id] = place;
}

/** Ties go to the earlier sibling, so the padding never beats a real Infinity. */
function padEnd(keys: Float64Array, length: number): void {
  keys[ROOT + length] = Infinity;
  keys[ROOT + length + 1] = Infinity;
  keys[ROOT + length + 2] = Infinity;
}

/** Puts an entry in place of the one at `place`, and moves it to where it belongs. */
export function replace(heap: Heap, length: number, place: number, id: number, key: number): void {
  padEnd(heap.keys, length);
  if (place > ROOT && key < heap.keys[parentOf(place)]) siftUp(heap, place, id, key);
  else siftDown(heap, length, place, id, key);
}

/** Returns the id that was there. */
export function removeAt(heap: Heap, length: number, place: number): number {
  const id = heap.ids[place];
  const last = ROOT + length - 1;
  if (place < last) replace(heap, length - 1, place, heap.ids[last], heap.keys[last]);
  if (heap.places !== undefined) heap.places[id] = NOT_HELD;
  return id;
}

/** Floyd's construction, in linear time. */
export function heapify(heap: Heap, length: number): void {
  padEnd(heap.keys, length);
  for (let place = parentOf(ROOT + length - 1); place >= ROOT; place--) {
    siftDown(heap, length, place, heap.ids[place], heap.keys[place]);
  }
}
