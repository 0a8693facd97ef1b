// The exports take the block's address and the number of entries, which the bindings keep.
import { spanAt } from "../common/memory";
import { NOT_HELD, ROOT } from "./constants";
import { firstChildOf, Heap, keyOf, keysOf, priorityOf } from "./heap";
import { heapify, removeAt, replace, siftUp } from "./sift";

export { dropFirst, sort, sortScratchBytes } from "./sort";

export function push(heap: Heap, length: i32, id: i32, priority: f64): void {
  siftUp(heap, ROOT + length, id, keyOf(priority), false);
}

/** Returns the id that is then first. */
export function removeRoot(heap: Heap, length: i32): i32 {
  removeAt(heap, length, ROOT, false);
  return heap.ids[ROOT];
}

export function replaceRoot(heap: Heap, length: i32, id: i32, priority: f64): void {
  replace(heap, length, ROOT, id, keyOf(priority), false);
}

/** The place of the entry that `removeRoot` would make first: the last entry, unless a child of the root is less. */
export function runnerUp(heap: Heap, length: i32): i32 {
  const keys = heap.keys;
  const last = ROOT + length - 1;
  let best = last;
  for (let child = ROOT + 1; child < min(last, firstChildOf(ROOT + 1)); child++) {
    best = select<i32>(child, best, keys[child] < keys[best]);
  }
  return best;
}

/** Adds the id or changes its priority. Returns the new length. */
export function set(heap: Heap, length: i32, id: i32, priority: f64): i32 {
  const place = heap.places[id];
  if (place == NOT_HELD) siftUp(heap, ROOT + length, id, keyOf(priority), true);
  else replace(heap, length, place, id, keyOf(priority), true);
  return length + <i32>(place == NOT_HELD);
}

/** Returns the id that was there. Only for a heap that tracks the places of its ids. */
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
    // An odd count writes one key too many, where the padding goes.
    for (let i = 0; i < count; i += 2) {
      const pair = f64x2.mul(f64x2.splat(sign), v128.load(priorities.addressOf(i)));
      v128.store(keys.addressOf(ROOT + length + i), keysOf(pair));
    }
    memory.copy(heap.ids.addressOf(ROOT + length), ids.addressOf(0), 4 * count);
    heapify(heap, length + count);
  } else {
    for (let i = 0; i < count; i++) push(heap, length + i, ids[i], sign * priorities[i]);
  }
  return length + count;
}

/**
 * Pops `count` ids. As in heapsort, each goes to the place that its pop has freed, so they end up just after the heap,
 * in reverse order.
 */
export function popMany(heap: Heap, length: i32, count: i32, tracks: bool): void {
  for (let left = length; left > length - count; left--) {
    const id = tracks ? remove(heap, left, ROOT) : removeAt(heap, left, ROOT, false);
    heap.ids[ROOT + left - 1] = id;
  }
}
