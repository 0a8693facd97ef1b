// `tracks` is a constant at every call, so each heap gets loops of its own from this one source.
import { Span } from "../common/memory";
import { NOT_HELD, ROOT } from "./constants";
import { firstChildOf, Heap, NO_KEY, parentOf } from "./heap";

const KEYS_PER_LINE = 8;
/** The children of the places before this one stay in the processor's first cache. */
const CACHED_PLACES = 344;


@inline
function put(keys: Span<i64>, ids: Span<i32>, place: i32, id: i32, key: i64): void {
  keys[place] = key;
  ids[place] = id;
}


@inline
export function siftUp(heap: Heap, place: i32, id: i32, key: i64, tracks: bool): void {
  const keys = heap.keys;
  const ids = heap.ids;
  // Whether an entry rises at all is hard to predict, so that step has no branch. If it stays, it overwrites the copy.
  if (!tracks && place > ROOT) {
    const parent = parentOf(place);
    const parentKey = keys[parent];
    put(keys, ids, place, ids[parent], parentKey);
    place = select<i32>(parent, place, key < parentKey);
  }
  while (place > ROOT) {
    const parent = parentOf(place);
    const parentKey = keys[parent];
    if (parentKey <= key) break;
    put(keys, ids, place, ids[parent], parentKey);
    if (tracks) heap.places[ids[place]] = place;
    place = parent;
  }
  put(keys, ids, place, id, key);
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

/** The place of the least key of four, or of the first of equals. */
@inline
function leastOfFour(keys: Span<i64>, place: i32): i32 {
  const siblings = keys.addressOf(place);
  const first = load<i64>(siblings);
  const second = load<i64>(siblings, 8);
  const third = load<i64>(siblings, 16);
  const fourth = load<i64>(siblings, 24);
  const leftPlace = place + <i32>(second < first);
  const rightPlace = place + 2 + <i32>(fourth < third);
  // Each pair is compared again, the other way round: V8 makes a select slower when its comparison has another use.
  const left = select<i64>(first, second, first <= second);
  const right = select<i64>(third, fourth, third <= fourth);
  return select<i32>(rightPlace, leftPlace, right < left);
}

/** Where `key` belongs: at the free `place`, or at that of its least child, which has moved up. There is no branch. */
@inline
function sinkOnce(keys: Span<i64>, ids: Span<i32>, end: i32, place: i32, key: i64): i32 {
  const child = leastOfFour(keys, min(firstChildOf(place), end));
  const least = keys[child];
  put(keys, ids, place, ids[child], least);
  return select<i32>(child, place, least < key);
}

/** The first place of the level above that of `place`. Level n starts at ROOT + (4ⁿ - 1) / 3. */
@inline
function levelAbove(place: i32): i32 {
  const belowPowerOfFour = 0x0fffffff >> (clz(3 * (place - ROOT) + 1) & ~1);
  return ROOT + (belowPowerOfFour & 0x55555555);
}

/** The end must be padded. The last level is partly filled, so a branch on going there could not be predicted. */
@inline
function siftDown(heap: Heap, length: i32, place: i32, id: i32, key: i64, tracks: bool): void {
  const keys = heap.keys;
  const ids = heap.ids;
  const end = ROOT + length;
  const limit = tracks ? parentOf(end - 1) + 1 : levelAbove(end - 1);
  while (place < limit) {
    if (place >= CACHED_PLACES) prefetchChildren(keys, firstChildOf(place), end);
    const child = leastOfFour(keys, firstChildOf(place));
    const least = keys[child];
    if (key <= least) break;
    put(keys, ids, place, ids[child], least);
    if (tracks) heap.places[ids[place]] = place;
    place = child;
  }
  if (!tracks && place >= limit) place = sinkOnce(keys, ids, end, place, key);
  put(keys, ids, place, id, key);
  if (tracks) heap.places[id] = place;
}


@inline
function padEnd(heap: Heap, length: i32): void {
  const end = heap.keys.addressOf(ROOT + length);
  store<i64>(end, NO_KEY);
  store<i64>(end, NO_KEY, 8);
  store<i64>(end, NO_KEY, 16);
  store<i64>(end, NO_KEY, 24);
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
  const keys = heap.keys;
  const ids = heap.ids;
  let place = parentOf(ROOT + length - 1);
  for (const lastGrandparent = parentOf(place); place > lastGrandparent; place--) {
    const key = keys[place];
    const id = ids[place];
    put(keys, ids, sinkOnce(keys, ids, ROOT + length, place, key), id, key);
  }
  for (; place >= ROOT; place--) siftDown(heap, length, place, ids[place], keys[place], false);
}
