// The exports take the block's address and the number of entries, which the bindings keep.
import { spanAt } from "../common/memory";
import { Heap, keyOf, priorityOf, ROOT } from "./heap";
import { heapify, removeAt, replace, siftUp } from "./sift";

export { dropFirst, sort } from "./sort";

export function push(heap: Heap, length: i32, id: i32, priority: f64): void {
  siftUp(heap, ROOT + length, id, keyOf(priority), false);
}

export function pop(heap: Heap, length: i32): i32 {
  return removeAt(heap, length, ROOT, false);
}

/** Adds the id or changes its priority. Returns the new length. */
export function set(heap: Heap, length: i32, id: i32, priority: f64): i32 {
  const place = heap.places[id];
  if (place == 0) siftUp(heap, ROOT + length, id, keyOf(priority), true);
  else replace(heap, length, place, id, keyOf(priority), true);
  return length + <i32>(place == 0);
}

/** For a heap that tracks the places of its ids. */
export function remove(heap: Heap, length: i32, place: i32): i32 {
  return removeAt(heap, length, place, true);
}

export function priorityAt(heap: Heap, place: i32): f64 {
  return priorityOf(heap.keys[place]);
}

/** `input` holds the priorities and then the ids. Returns the new length. */
export function pushMany(heap: Heap, length: i32, input: usize, count: i32, sign: f64, tracks: bool): i32 {
  const priorities = spanAt<f64>(input);
  const ids = spanAt<i32>(priorities.addressOf(count));
  if (tracks) {
    for (let i = 0; i < count; i++) length = set(heap, length, ids[i], sign * priorities[i]);
    return length;
  }
  if (count > length) {
    const keys = heap.keys;
    for (let i = 0; i < count; i++) keys[ROOT + length + i] = keyOf(sign * priorities[i]);
    memory.copy(heap.ids.addressOf(ROOT + length), ids.addressOf(0), 4 * count);
    heapify(heap, length + count);
  } else {
    for (let i = 0; i < count; i++) push(heap, length + i, ids[i], sign * priorities[i]);
  }
  return length + count;
}

/** Writes the ids to `scratch`. */
export function popMany(heap: Heap, length: i32, scratch: usize, count: i32, tracks: bool): void {
  const output = spanAt<i32>(scratch);
  for (let i = 0; i < count; i++) output[i] = tracks ? remove(heap, length - i, ROOT) : pop(heap, length - i);
}
