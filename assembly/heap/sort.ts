// Taking much of a heap at once is quicker by sorting it, and a sorted array is still a heap. This is a distribution
// sort: entries are dealt into buckets, each crowded bucket is dealt again over its own range, and an insertion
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
/** Spare buckets leave less to the insertion sort, and cost little while their starts fit the processor's first cache. */
const BUCKETS_PER_ENTRY = 4;
const CACHED_BUCKETS = 4096;

export function sortScratchBytes(length: i32): i32 {
  return SCRATCH_BYTES_PER_ENTRY * (length + 1) + 4 * CACHED_BUCKETS;
}

/** A multiple of four. */
@inline
function bucketCountFor(count: i32): i32 {
  return max(count & ~3, min(BUCKETS_PER_ENTRY * count, CACHED_BUCKETS));
}

/** Which of equal ranges of priority holds the key. `scale` is how many of them there are to a unit. */
@inline
function linearBucket(key: i64, low: f64, scale: f64): i32 {
  return <i32>reinterpret<i64>((priorityOf(key) - low) * scale + TO_INTEGER);
}

/** A key grows as the logarithm of its priority does. The shift cuts its offset to 32 bits. */
@inline
function logarithmicBucket(key: i64, least: i64, shift: i64, scale: i64): i32 {
  return <i32>((((key - least) >>> shift) * scale) >>> 32);
}

/** Writes each key's bucket, on the scale that spreads a sample best. False if all keys are equal. */
function assignBuckets(keys: Span<i64>, count: i32, buckets: Span<i32>): bool {
  let least = keys[0];
  let greatest = least;
  for (let i = 1; i < count; i++) {
    least = min(least, keys[i]);
    greatest = max(greatest, keys[i]);
  }
  if (least == greatest) return false;
  const bucketCount = bucketCountFor(count);
  const low = priorityOf(least);
  const linearScale = (bucketCount - 1) / (priorityOf(greatest) - low);
  const shift = max(32 - clz(greatest - least), 0);
  const logarithmicScale = (((<i64>bucketCount) << 32) - 1) / ((greatest - least) >>> shift);

  let linearBins = 0;
  let logarithmicBins = 0;
  for (let i = count - 1, stride = count / SAMPLE_SIZE; i >= 0; i -= stride) {
    linearBins |= 1 << ((SAMPLE_BINS * linearBucket(keys[i], low, linearScale)) / bucketCount);
    logarithmicBins |= 1 << ((SAMPLE_BINS * logarithmicBucket(keys[i], least, shift, logarithmicScale)) / bucketCount);
  }
  if (linearScale > 0 && linearScale < Infinity && popcnt(linearBins) > popcnt(logarithmicBins)) {
    for (let i = 0; i < count; i++) buckets[i] = linearBucket(keys[i], low, linearScale);
  } else {
    for (let i = 0; i < count; i++) buckets[i] = logarithmicBucket(keys[i], least, shift, logarithmicScale);
  }
  return true;
}

/** Replaces each size by the sum of those before it, four at a time. */
function sumUp(sizes: Span<i32>, count: i32): void {
  const zero = i32x4.splat(0);
  let total = zero;
  for (let at = sizes.addressOf(0), end = sizes.addressOf(count); at < end; at += 16) {
    const four = v128.load(at);
    const pairs = i32x4.add(four, i32x4.shuffle(zero, four, 3, 4, 5, 6));
    const sums = i32x4.add(total, i32x4.add(pairs, i32x4.shuffle(zero, pairs, 2, 3, 4, 5)));
    v128.store(at, i32x4.sub(sums, four));
    total = i32x4.shuffle(sums, sums, 3, 3, 3, 3);
  }
}

function insertionSort(keys: Span<i64>, ids: Span<i32>, count: i32): void {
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
  const crowded = spanAt<i32>(starts.addressOf(bucketCountFor(length)));
  crowded[0] = ROOT;
  crowded[1] = length;
  for (let top = length > MAX_INSERTION_RUN ? 2 : 0; top > 0;) {
    const count = crowded[--top];
    const first = crowded[--top];
    const keys = spanAt<i64>(heap.keys.addressOf(first));
    const ids = spanAt<i32>(heap.ids.addressOf(first));
    if (!assignBuckets(keys, count, buckets)) continue;

    const bucketCount = bucketCountFor(count);
    // A bucket goes on the stack as it gets crowded, and is turned into its run once the starts are known.
    const firstNew = top;
    memory.fill(starts.addressOf(0), 0, 4 * bucketCount);
    for (let i = 0; i < count; i++) {
      const bucket = buckets[i];
      const size = starts[bucket];
      starts[bucket] = size + 1;
      if (size != MAX_INSERTION_RUN) continue;
      crowded[top] = bucket;
      top += 2;
    }
    sumUp(starts, bucketCount);
    for (let at = firstNew; at < top; at += 2) {
      const bucket = crowded[at];
      crowded[at] = first + starts[bucket];
      crowded[at + 1] = (bucket + 1 < bucketCount ? starts[bucket + 1] : count) - starts[bucket];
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
