// `tracks` is a constant at every call, so each heap gets loops of its own from this one source.
import { Span } from "../common/memory";
import { NOT_HELD, ROOT } from "./constants";
import { firstChildOf, Heap, NO_KEY, parentOf } from "./heap";

const KEYS_PER_LINE = 8;


@inline
export function siftUp(heap: Heap, place: i32, id: i32, key: i64, tracks: bool): void {
  const keys = heap.keys;
  const ids = heap.ids;
  while (place > ROOT) {
    const parent = parentOf(place);
    if (keys[parent] <= key) break;
    keys[place] = keys[parent];
    ids[place] = ids[parent];
    if (tracks) heap.places[ids[place]] = place;
    place = parent;
  }
  keys[place] = key;
  ids[place] = id;
  if (tracks) heap.places[id] = place;
}

/**
 * The children of four siblings fill two cache lines. Wasm has no prefetch, but reads whose results are dropped fetch
 * both lines while the siblings are still being compared.
 */
@inline
function prefetchChildren(keys: Span<i64>, firstSibling: i32, end: i32): void {
  const child = firstChildOf(firstSibling);
  if (child + KEYS_PER_LINE >= end) return;
  keys[child];
  keys[child + KEYS_PER_LINE];
}

/** The three places after the last entry must hold NO_KEY. */
@inline
function siftDown(heap: Heap, length: i32, place: i32, id: i32, key: i64, tracks: bool): void {
  const keys = heap.keys;
  const ids = heap.ids;
  for (let child = firstChildOf(place); child < ROOT + length; child = firstChildOf(place)) {
    prefetchChildren(keys, child, ROOT + length);
    const siblings = keys.addressOf(child);
    const first = load<i64>(siblings);
    const second = load<i64>(siblings, 8);
    const third = load<i64>(siblings, 16);
    const fourth = load<i64>(siblings, 24);
    const left = select<i64>(second, first, second < first);
    const right = select<i64>(fourth, third, fourth < third);
    const least = select<i64>(right, left, right < left);
    if (key <= least) break;
    child += select<i32>(2 + <i32>(third > fourth), <i32>(first > second), left > right);
    keys[place] = least;
    ids[place] = ids[child];
    if (tracks) heap.places[ids[place]] = place;
    place = child;
  }
  keys[place] = key;
  ids[place] = id;
  if (tracks) heap.places[id] = place;
}


@inline
function padEnd(heap: Heap, length: i32): void {
  const end = heap.keys.addressOf(ROOT + length);
  store<i64>(end, NO_KEY);
  store<i64>(end, NO_KEY, 8);
  store<i64>(end, NO_KEY, 16);
}

/** Puts an entry in place of the one at `place`, and moves it to where it belongs. */
@inline
export function replace(heap: Heap, length: i32, place: i32, id: i32, key: i64, tracks: bool): void {
  padEnd(heap, length);
  if (place > ROOT && key < heap.keys[parentOf(place)]) siftUp(heap, place, id, key, tracks);
  else siftDown(heap, length, place, id, key, tracks);
}

/** Returns the id that was there. */
@inline
export function removeAt(heap: Heap, length: i32, place: i32, tracks: bool): i32 {
  const id = heap.ids[place];
  const last = ROOT + length - 1;
  if (place < last) replace(heap, length - 1, place, heap.ids[last], heap.keys[last], tracks);
  if (tracks) heap.places[id] = NOT_HELD;
  return id;
}

/** Floyd's construction, in linear time. */
export function heapify(heap: Heap, length: i32): void {
  padEnd(heap, length);
  for (let place = parentOf(ROOT + length - 1); place >= ROOT; place--) {
    siftDown(heap, length, place, heap.ids[place], heap.keys[place], false);
  }
}
