// Taking much of a heap at once is quicker by sorting it: entries are dealt into as many buckets, spread evenly over
// the range of priorities, and an insertion sort does the little that is left. What stays is sorted, and so a heap.
import { spanAt } from "../common/memory";
import { Heap, priorityOf, ROOT } from "./heap";

/** Priorities that bunch up would make the insertion sort quadratic, so it gives up after this many moves an entry. */
const MOVES_PER_ENTRY = 12;

/** Takes `count` entries and leaves their ids at `scratch`. False, with the heap as it was, if sorting does not pay. */
export function drainSorted(heap: Heap, length: i32, scratch: usize, count: i32, tracks: bool): bool {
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
    const bucket = <i32>((priorityOf(keys[i]) - least) * scale);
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

  memory.copy(keys.addressOf(0), sortedKeys.addressOf(count), 8 * (length - count));
  memory.copy(ids.addressOf(0), sortedIds.addressOf(count), 4 * (length - count));
  if (tracks) for (let i = 0; i < length; i++) heap.places[sortedIds[i]] = i < count ? 0 : ROOT + i - count;
  return true;
}
