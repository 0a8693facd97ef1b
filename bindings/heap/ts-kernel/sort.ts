// Sorts a heap exactly as assembly/heap/sort.ts does, which explains the method.
import { ROOT } from "../kernel";
import type { Heap } from "./heap";

const MOVES_PER_ENTRY = 12;
/** Longer working arrays are not kept for the next call. */
const MAX_KEPT_LENGTH = 1 << 20;

let kept: { sortedKeys: Float64Array; sortedIds: Int32Array; starts: Int32Array } | undefined;

function workspace(length: number): NonNullable<typeof kept> {
  if (kept && kept.sortedIds.length >= length) return kept;
  const arrays = {
    sortedKeys: new Float64Array(length),
    sortedIds: new Int32Array(length),
    starts: new Int32Array(length + 1),
  };
  if (length <= MAX_KEPT_LENGTH) kept = arrays;
  return arrays;
}

/** False, with the heap as it was, if sorting does not pay. */
export function sort({ keys, ids }: Heap, length: number): boolean {
  const end = ROOT + length;
  const least = keys[ROOT];
  let greatest = least;
  for (let place = ROOT; place < end; place++) if (keys[place] > greatest) greatest = keys[place];
  const scale = (length - 1) / (greatest - least);
  if (!(scale > 0 && scale < Infinity)) return false;

  const { sortedKeys, sortedIds, starts } = workspace(length);
  starts.fill(0, 0, length + 1);
  for (let place = ROOT; place < end; place++) starts[(((keys[place] - least) * scale) | 0) + 1]++;
  for (let bucket = 1; bucket < length; bucket++) starts[bucket] += starts[bucket - 1];
  for (let place = ROOT; place < end; place++) {
    const to = starts[((keys[place] - least) * scale) | 0]++;
    sortedKeys[to] = keys[place];
    sortedIds[to] = ids[place];
  }

  let movesLeft = MOVES_PER_ENTRY * length;
  for (let i = 1; i < length; i++) {
    const key = sortedKeys[i];
    if (sortedKeys[i - 1] <= key) continue;
    const id = sortedIds[i];
    let place = i;
    // The root was dealt first and is least, so this stops at place 1.
    for (; sortedKeys[place - 1] > key; place--) {
      sortedKeys[place] = sortedKeys[place - 1];
      sortedIds[place] = sortedIds[place - 1];
    }
    sortedKeys[place] = key;
    sortedIds[place] = id;
    movesLeft -= i - place;
    if (movesLeft < 0) return false;
  }

  keys.set(sortedKeys.subarray(0, length), ROOT);
  ids.set(sortedIds.subarray(0, length), ROOT);
  return true;
}

export function dropFirst({ keys, ids, places }: Heap, length: number, count: number): void {
  if (places) for (let i = 0; i < length; i++) places[ids[ROOT + i]] = i < count ? 0 : ROOT + i - count;
  keys.copyWithin(ROOT, ROOT + count, ROOT + length);
  ids.copyWithin(ROOT, ROOT + count, ROOT + length);
}
