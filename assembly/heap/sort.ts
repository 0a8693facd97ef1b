// Taking much of a heap at once is quicker by sorting it: entries are dealt into as many buckets, spread evenly over
// the range of priorities, and an insertion sort does the little that is left. A sorted array is still a heap.
import { spanAt } from "../common/memory";
import { TO_INTEGER } from "../common/numbers";
import { Heap, priorityOf, ROOT } from "./heap";

/** Priorities that bunch up would make the insertion sort quadratic, so it gives up after this many moves an entry. */
const MOVES_PER_ENTRY = 12;

/** Needs 20 bytes of scratch for each entry, and 24 more. False, with the heap as it was, if sorting does not pay. */
export function sort(heap: Heap, length: i32, scratch: usize): bool {
  const keys = spanAt<i64>(heap.keys.addressOf(ROOT));
  const ids = spanAt<i32>(heap.ids.addressOf(ROOT));
  const sortedIds = spanAt<i32>(scratch);
  const sortedKeys = spanAt<i64>(sortedIds.addressOf((length + 1) & ~1));
  const buckets = spanAt<i32>(sortedKeys.addressOf(length));
  const starts = spanAt<i32>(buckets.addressOf(length));

  let greatest = keys[0];
  for (let i = 1; i < length; i++) greatest = max(greatest, keys[i]);
  const least = priorityOf(keys[0]);
  const scale = (length - 1) / (priorityOf(greatest) - least);
  if (!(scale > 0 && scale < Infinity)) return false;

  memory.fill(starts.addressOf(0), 0, 4 * (length + 1));
  for (let i = 0; i < length; i++) {
    const bucket = <i32>reinterpret<i64>(floor((priorityOf(keys[i]) - least) * scale) + TO_INTEGER);
    buckets[i] = bucket;
    starts[bucket + 1] += 1;
  }
  for (let bucket = 1, total = 0; bucket < length; bucket++) {
    total += starts[bucket];
    starts[bucket] = total;
  }
  for (let i = 0; i < length; i++) {
    const place = starts[buckets[i]];
    starts[buckets[i]] = place + 1;
    sortedKeys[place] = keys[i];
    sortedIds[place] = ids[i];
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

  memory.copy(keys.addressOf(0), sortedKeys.addressOf(0), 8 * length);
  memory.copy(ids.addressOf(0), sortedIds.addressOf(0), 4 * length);
  return true;
}

/** Drops the first `count` entries of a sorted heap, and brings the places up to date. */
export function dropFirst(heap: Heap, length: i32, count: i32, tracks: bool): void {
  const ids = heap.ids;
  if (tracks) for (let i = 0; i < length; i++) heap.places[ids[ROOT + i]] = i < count ? 0 : ROOT + i - count;
  memory.copy(heap.keys.addressOf(ROOT), heap.keys.addressOf(ROOT + count), 8 * (length - count));
  memory.copy(ids.addressOf(ROOT), ids.addressOf(ROOT + count), 4 * (length - count));
}
