// The twin of assembly/heap/sort.ts, which explains the method. Its buckets differ, which a stable sort hides.
import { MAX_INSERTION_RUN, NOT_HELD, ROOT, SAMPLE_BINS, SAMPLE_SIZE } from "../../../../assembly/heap/constants";
import type { Heap } from "./heap";

/** Longer working arrays are not kept for the next call. */
const MAX_KEPT_LENGTH = 1 << 20;
const MAGNITUDE_BITS = 0x7fff_ffff;

interface Workspace {
  dealtKeys: Float64Array;
  dealtIds: Int32Array;
  buckets: Int32Array;
  starts: Int32Array;
}

let kept: Workspace | undefined;
const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

function workspace(length: number): Workspace {
  if (kept && kept.dealtIds.length >= length) return kept;
  const arrays = {
    dealtKeys: new Float64Array(length),
    dealtIds: new Int32Array(length),
    buckets: new Int32Array(length),
    starts: new Int32Array(length),
  };
  if (length <= MAX_KEPT_LENGTH) kept = arrays;
  return arrays;
}

/** The top half of a double grows as its logarithm does. */
function measure(key: number, isLogarithmic: boolean): number {
  if (!isLogarithmic) return key;
  bits.setFloat64(0, key, true);
  const top = bits.getInt32(4, true);
  return top < 0 ? 0 - (top & MAGNITUDE_BITS) : top;
}

function bucketOf(offset: number, span: number, count: number): number {
  return ((offset / span) * (count - 1)) | 0;
}

function spread(keys: Float64Array, least: number, greatest: number, isLogarithmic: boolean): number {
  const low = measure(least, isLogarithmic);
  const span = measure(greatest, isLogarithmic) - low;
  if (!(span > 0 && span < Infinity)) return 0;
  let bins = 0;
  for (let i = keys.length - 1, stride = (keys.length / SAMPLE_SIZE) | 0; i >= 0; i -= stride) {
    bins |= 1 << bucketOf(measure(keys[i], isLogarithmic) - low, span, SAMPLE_BINS);
  }
  let binCount = 0;
  for (; bins !== 0; bins &= bins - 1) binCount++;
  return binCount;
}

function assignBuckets(keys: Float64Array, buckets: Int32Array): boolean {
  const count = keys.length;
  let least = keys[0];
  let greatest = least;
  for (let i = 1; i < count; i++) {
    if (keys[i] < least) least = keys[i];
    if (keys[i] > greatest) greatest = keys[i];
  }
  if (least === greatest) return false;
  const isLogarithmic = spread(keys, least, greatest, true) >= spread(keys, least, greatest, false);
  const low = measure(least, isLogarithmic);
  const span = measure(greatest, isLogarithmic) - low;
  for (let i = 0; i < count; i++) buckets[i] = bucketOf(measure(keys[i], isLogarithmic) - low, span, count);
  return true;
}

function insertionSort({ keys, ids }: Heap, length: number): void {
  for (let i = ROOT + 1; i < ROOT + length; i++) {
    const key = keys[i];
    if (keys[i - 1] <= key) continue;
    const id = ids[i];
    let place = i;
    // The root is least and stays first, so this stops short of it.
    for (; keys[place - 1] > key; place--) {
      keys[place] = keys[place - 1];
      ids[place] = ids[place - 1];
    }
    keys[place] = key;
    ids[place] = id;
  }
}

export function sort(heap: Heap, length: number): void {
  const { dealtKeys, dealtIds, buckets, starts } = workspace(length);
  const { keys, ids } = heap;
  // A stack of the runs still to be dealt, each as its first place and its length.
  const crowded = length > MAX_INSERTION_RUN ? [ROOT, length] : [];
  while (crowded.length > 0) {
    const count = crowded.pop() as number;
    const first = crowded.pop() as number;
    if (!assignBuckets(keys.subarray(first, first + count), buckets)) continue;

    starts.fill(0, 0, count);
    for (let i = 0; i < count; i++) starts[buckets[i]]++;
    for (let bucket = 0, start = 0; bucket < count; bucket++) {
      const size = starts[bucket];
      if (size > MAX_INSERTION_RUN) crowded.push(first + start, size);
      starts[bucket] = start;
      start += size;
    }
    for (let i = 0; i < count; i++) {
      const place = starts[buckets[i]]++;
      dealtKeys[place] = keys[first + i];
      dealtIds[place] = ids[first + i];
    }
    keys.set(dealtKeys.subarray(0, count), first);
    ids.set(dealtIds.subarray(0, count), first);
  }
  insertionSort(heap, length);
}

export function dropFirst({ keys, ids, places }: Heap, length: number, count: number): void {
  if (places) for (let i = 0; i < length; i++) places[ids[ROOT + i]] = i < count ? NOT_HELD : ROOT + i - count;
  keys.copyWithin(ROOT, ROOT + count, ROOT + length);
  ids.copyWithin(ROOT, ROOT + count, ROOT + length);
}
