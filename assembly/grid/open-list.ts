// A priority queue in three tiers. An entry no dearer than the last one taken waits in `front`. Entries of the near
// future wait unsorted in a ring of buckets. A binary heap, which so stays small, orders the rest.
import { growTo, spanAt } from "../common/memory";
import { TO_INTEGER } from "../common/numbers";
import { BUCKETS, CLOSED, NONE, OPEN_LIST_BYTES } from "./constants";
import { nodeAt } from "./nodes";
import { Entry } from "./records";

const FIRST_CAPACITY = OPEN_LIST_BYTES / (2 * <i32>offsetof<Entry>());
/** With more entries than this, the list would pass a gibibyte. */
const MAX_CAPACITY = 1 << 25;
const heads = spanAt<i32>(memory.data(BUCKETS * 4));
/** A bit for each bucket in use; the heads of the others hold rubbish. */
const occupied = spanAt<i32>(memory.data(BUCKETS / 8));

/** The heap, and after it the pool of bucket entries, have room for `capacity` entries each. */
let heap: usize = 0;
let pool: usize = 0;
let capacity = 0;
let heapSize = 0;
let poolSize = 0;
let firstFree = NONE;
let bucketed = 0;
/** A key belongs to bucket floor((key - base) * scale). Those up to `current` have been emptied. */
let base: f64 = 0;
let scale: f64 = 0;
let current: f64 = 0;
let draining = NONE;
let front = NONE;
/** The key of the entry last taken, or of `front`. */
export let leastKey: f64 = 0;
export let outOfMemory = false;


@inline
function entryAt(array: usize, index: i32): Entry {
  return changetype<Entry>(array + ((<usize>index) << 4));
}

/** The list takes all memory from `address` up, of which the caller has provided OPEN_LIST_BYTES. */
export function resetOpenList(address: usize, bucketsPerCost: f64, firstKey: f64): void {
  heap = address;
  capacity = FIRST_CAPACITY;
  pool = address + (FIRST_CAPACITY << 4);
  if (bucketed > 0) memory.fill(changetype<usize>(occupied), 0, BUCKETS / 8);
  heapSize = poolSize = bucketed = 0;
  firstFree = draining = front = NONE;
  base = leastKey = firstKey;
  current = 0;
  scale = bucketsPerCost;
  outOfMemory = false;
}

function grow(): bool {
  const bytes = (<usize>capacity) << 5;
  if (capacity >= MAX_CAPACITY || !growTo(heap + 2 * bytes)) {
    outOfMemory = true;
    return false;
  }
  memory.copy(heap + bytes, pool, (<usize>poolSize) << 4);
  pool = heap + bytes;
  capacity <<= 1;
  return true;
}


@inline
function siftUp(index: i32, key: f64, item: i32): void {
  const entries = heap;
  while (index > 0) {
    const parent = entryAt(entries, (index - 1) >> 1);
    if (parent.key < key) break;
    entryAt(entries, index).key = parent.key;
    entryAt(entries, index).item = parent.item;
    index = (index - 1) >> 1;
  }
  entryAt(entries, index).key = key;
  entryAt(entries, index).item = item;
}


@inline
function pushHeap(key: f64, item: i32): void {
  if (heapSize < capacity || grow()) siftUp(heapSize++, key, item);
}

/** Moves the hole to the bottom without a branch on the keys, then lifts the last entry from there. */
@inline
function popHeap(): i32 {
  const entries = heap;
  const item = entryAt(entries, 0).item;
  leastKey = entryAt(entries, 0).key;
  const size = --heapSize;
  let hole = 0;
  for (let child = 1; child < size; child = 2 * hole + 1) {
    child += <i32>(entryAt(entries, child + 1).key < entryAt(entries, child).key);
    entryAt(entries, hole).key = entryAt(entries, child).key;
    entryAt(entries, hole).item = entryAt(entries, child).item;
    hole = child;
  }
  siftUp(hole, entryAt(entries, size).key, entryAt(entries, size).item);
  return item;
}

/** An entry of the pool that stays the caller's until the search ends, or NONE if memory has run out. */
export function lendEntry(): i32 {
  return poolSize < capacity || grow() ? poolSize++ : NONE;
}

/** The pool moves when it grows. */
export function pooledEntry(index: i32): Entry {
  return entryAt(pool, index);
}

export function insert(key: f64, item: i32): void {
  insertInline(key, item);
}


@inline
export function insertInline(key: f64, item: i32): void {
  const place = (key - base) * scale;
  if (!(place >= current + 1 && place < current + BUCKETS)) {
    pushHeap(key, item);
    return;
  }
  let index = firstFree;
  if (index != NONE) firstFree = entryAt(pool, index).next;
  else if (poolSize < capacity || grow()) index = poolSize++;
  else return;
  const bucket = (<i32>reinterpret<i64>(floor(place) + TO_INTEGER)) & (BUCKETS - 1);
  const word = occupied[bucket >> 5];
  const entry = entryAt(pool, index);
  entry.key = key;
  entry.item = item;
  entry.next = select<i32>(heads[bucket], NONE, word & (1 << bucket));
  heads[bucket] = index;
  occupied[bucket >> 5] = word | (1 << bucket);
  bucketed++;
}

export function push(key: f64, item: i32): void {
  pushInline(key, item);
}


@inline
export function pushInline(key: f64, item: i32): void {
  if (key > leastKey) {
    insertInline(key, item);
  } else {
    if (front != NONE) insert(leastKey, front);
    front = item;
    leastKey = key;
  }
}


@inline
function heapIsDue(): bool {
  return heapSize > 0 && (entryAt(heap, 0).key - base) * scale < current + 1;
}

/** Moves on to the next bucket in use, whose entries `takeDrained` then hands out. */
@inline
function openNextBucket(): void {
  const from = <i32>(<i64>current) + 1;
  let bucket = from & (BUCKETS - 1);
  let bits = occupied[bucket >> 5] >>> bucket;
  while (bits == 0) {
    bucket = ((bucket | 31) + 1) & (BUCKETS - 1);
    bits = occupied[bucket >> 5];
  }
  bucket += ctz(bits);
  occupied[bucket >> 5] &= ~(1 << bucket);
  current += ((bucket - from) & (BUCKETS - 1)) + 1;
  draining = heads[bucket];
}


@inline
function takeDrained(): i32 {
  const index = draining;
  const entry = entryAt(pool, index);
  draining = entry.next;
  entry.next = firstFree;
  firstFree = index;
  bucketed--;
  leastKey = entry.key;
  return entry.item;
}


@inline
function takeFromHeap(): i32 {
  if (heapSize == 0) return NONE;
  const item = popHeap();
  if (bucketed == 0) {
    base = leastKey;
    current = 0;
  }
  return item;
}

/**
 * The item with the least key, or NONE. If items are cells, it skips most of those that have been expanded since they
 * were queued.
 */
@inline
export function pop(itemsAreCells: bool): i32 {
  const first = front;
  if (first != NONE) {
    front = NONE;
    return first;
  }
  while (bucketed > 0 && !heapIsDue()) {
    openNextBucket();
    while (draining != NONE) {
      const item = takeDrained();
      if (!itemsAreCells || !(nodeAt(item).mark & CLOSED)) pushHeap(leastKey, item);
    }
  }
  return takeFromHeap();
}

/**
 * Any item of the first bucket, or NONE. Where no step is shorter than a bucket is wide, items of one bucket cannot
 * improve each other, so their order does not matter.
 */
@inline
export function popRoughly(): i32 {
  if (draining == NONE && bucketed > 0 && !heapIsDue()) openNextBucket();
  return draining != NONE && !heapIsDue() ? takeDrained() : takeFromHeap();
}
