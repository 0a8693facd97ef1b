// Taking much of a heap at once is quicker by sorting it, and a sorted array is still a heap. This is a distribution
// sort: entries are dealt into as many buckets, each crowded bucket is dealt again over its own range, and an insertion
// sort does the little that is left. It is stable, which fixes the order of ties on both backends.
import { Span, spanAt } from "../common/memory";
import { TO_INTEGER } from "../common/numbers";
import { MAX_INSERTION_RUN, NOT_HELD, ROOT, SAMPLE_BINS, SAMPLE_SIZE } from "./constants";
import { Heap, priorityOf } from "./heap";

/**
 * The sort's working space. Each entry needs a key, an id, its bucket and that bucket's start, and under a byte for the
 * stack of crowded buckets.
 */
const SCRATCH_BYTES_PER_ENTRY = 21;

export function sortScratchBytes(length: i32): i32 {
  return SCRATCH_BYTES_PER_ENTRY * (length + 1);
}

/** The top half of a key grows as the logarithm of its priority does. */
@inline
function measure(key: i64, isLogarithmic: bool): f64 {
  return isLogarithmic ? <f64>(<i32>(key >> 32)) : priorityOf(key);
}

/** Which of `count` equal buckets over `span` holds `offset`. The last holds only the very end. */
@inline
function bucketOf(offset: f64, span: f64, count: i32): i32 {
  return <i32>reinterpret<i64>(floor((offset / span) * (count - 1)) + TO_INTEGER);
}

/**
 * Rates a scale by how many bins a sample of the keys falls in; 0 if it cannot part the least key from the greatest.
 */
function spread(keys: Span<i64>, count: i32, least: i64, greatest: i64, isLogarithmic: bool): i32 {
  const low = measure(least, isLogarithmic);
  const span = measure(greatest, isLogarithmic) - low;
  if (!(span > 0 && span < Infinity)) return 0;
  let bins = 0;
  for (let i = count - 1, stride = count / SAMPLE_SIZE; i >= 0; i -= stride) {
    bins |= 1 << bucketOf(measure(keys[i], isLogarithmic) - low, span, SAMPLE_BINS);
  }
  return popcnt(bins);
}

/** Writes each key's bucket, on the scale that spreads them best. False if all are equal. */
function assignBuckets(keys: Span<i64>, count: i32, buckets: Span<i32>): bool {
  let least = keys[0];
  let greatest = least;
  for (let i = 1; i < count; i++) {
    least = min(least, keys[i]);
    greatest = max(greatest, keys[i]);
  }
  if (least == greatest) return false;
  const isLogarithmic = spread(keys, count, least, greatest, true) >= spread(keys, count, least, greatest, false);
  const low = measure(least, isLogarithmic);
  const span = measure(greatest, isLogarithmic) - low;
  for (let i = 0; i < count; i++) buckets[i] = bucketOf(measure(keys[i], isLogarithmic) - low, span, count);
  return true;
}

/**
 * One pass of bubble sort, with no branch. Most buckets hold two entries at most, so it leaves the insertion sort few
 * moves, each of which is a mispredicted branch. It changes no result, and the twin does without.
 */
function swapNeighbours(keys: Span<i64>, ids: Span<i32>, count: i32): void {
  let carriedKey = keys[0];
  let carriedId = ids[0];
  for (let i = 1; i < count; i++) {
    const key = keys[i];
    const id = ids[i];
    const swaps = key < carriedKey;
    keys[i - 1] = select<i64>(key, carriedKey, swaps);
    ids[i - 1] = select<i32>(id, carriedId, swaps);
    carriedKey = select<i64>(carriedKey, key, swaps);
    carriedId = select<i32>(carriedId, id, swaps);
  }
  keys[count - 1] = carriedKey;
  ids[count - 1] = carriedId;
}

function insertionSort(keys: Span<i64>, ids: Span<i32>, count: i32): void {
  swapNeighbours(keys, ids, count);
  for (let i = 1; i < count; i++) {
    const key = keys[i];
    if (keys[i - 1] <= key) continue;
    const id = ids[i];
    let place = i;
    // The root is least and stays first, so this stops at place 1.
    for (; keys[place - 1] > key; place--) {
      keys[place] = keys[place - 1];
      ids[place] = ids[place - 1];
    }
    keys[place] = key;
    ids[place] = id;
  }
}

export function sort(heap: Heap, length: i32, scratch: usize): void {
  const dealtKeys = spanAt<i64>(scratch);
  const dealtIds = spanAt<i32>(dealtKeys.addressOf(length));
  const buckets = spanAt<i32>(dealtIds.addressOf(length));
  const starts = spanAt<i32>(buckets.addressOf(length));
  // A stack of the runs still to be dealt, each as its first place and its length.
  const crowded = spanAt<i32>(starts.addressOf(length));
  crowded[0] = ROOT;
  crowded[1] = length;
  for (let top = length > MAX_INSERTION_RUN ? 2 : 0; top > 0;) {
    const count = crowded[--top];
    const first = crowded[--top];
    const keys = spanAt<i64>(heap.keys.addressOf(first));
    const ids = spanAt<i32>(heap.ids.addressOf(first));
    if (!assignBuckets(keys, count, buckets)) continue;

    memory.fill(starts.addressOf(0), 0, 4 * count);
    for (let i = 0; i < count; i++) starts[buckets[i]] += 1;
    for (let bucket = 0, start = 0; bucket < count; bucket++) {
      const size = starts[bucket];
      if (size > MAX_INSERTION_RUN) {
        crowded[top++] = first + start;
        crowded[top++] = size;
      }
      starts[bucket] = start;
      start += size;
    }
    for (let i = 0; i < count; i++) {
      const bucket = buckets[i];
      const place = starts[bucket];
      starts[bucket] = place + 1;
      dealtKeys[place] = keys[i];
      dealtIds[place] = ids[i];
    }
    memory.copy(keys.addressOf(0), dealtKeys.addressOf(0), 8 * count);
    memory.copy(ids.addressOf(0), dealtIds.addressOf(0), 4 * count);
  }
  insertionSort(spanAt<i64>(heap.keys.addressOf(ROOT)), spanAt<i32>(heap.ids.addressOf(ROOT)), length);
}

/** Drops the first `count` entries of a sorted heap, and brings the places up to date. */
export function dropFirst(heap: Heap, length: i32, count: i32, tracks: bool): void {
  const ids = heap.ids;
  if (tracks) for (let i = 0; i < length; i++) heap.places[ids[ROOT + i]] = i < count ? NOT_HELD : ROOT + i - count;
  memory.copy(heap.keys.addressOf(ROOT), heap.keys.addressOf(ROOT + count), 8 * (length - count));
  memory.copy(ids.addressOf(ROOT), ids.addressOf(ROOT + count), 4 * (length - count));
}
