// Sorts pairs by their first id and then by their second, in linear time.
import { BufferPool } from "./buffer-pool";

/** Up to this many pairs, an insertion sort is quicker than counting. */
const MAX_INSERTED = 24;

const pool = /* @__PURE__ */ new BufferPool();

/** Sorts the pairs between two places of `ids`. Every id is below `idLimit`. */
export function sortPairs(ids: Uint32Array, start: number, end: number, idLimit: number): void {
  const length = end - start;
  if (length <= 2 * MAX_INSERTED) {
    sortByInsertion(ids, start, end);
    return;
  }
  // A radix sort, with digits as wide as keeps the table of counts about as small as the input.
  const idBits = 32 - Math.clz32(idLimit);
  const digitCount = Math.ceil(idBits / (33 - Math.clz32(length)));
  const digitBits = Math.ceil(idBits / digitCount);
  const spare = pool.take(length);
  const counts = pool.take(1 << digitBits);
  // The passes go back and forth between the two arrays, and their number is even.
  for (let pass = 0; pass < 2 * digitCount; pass++) {
    const side = pass < digitCount ? 1 : 0;
    const shift = digitBits * (pass % digitCount);
    if (pass % 2 === 0) sortByDigit(ids, start, spare, 0, length, side, shift, digitBits, counts);
    else sortByDigit(spare, 0, ids, start, length, side, shift, digitBits, counts);
  }
  pool.give(counts);
  pool.give(spare);
}

/** One stable counting sort, by some bits of the first (`side` 0) or second id of each pair. */
function sortByDigit(
  source: Uint32Array,
  from: number,
  target: Uint32Array,
  to: number,
  length: number,
  side: number,
  shift: number,
  digitBits: number,
  places: Uint32Array,
): void {
  const lastDigit = (1 << digitBits) - 1;
  places.fill(0, 0, lastDigit + 1);
  for (let at = from + side; at < from + length; at += 2) places[(source[at] >> shift) & lastDigit] += 2;
  for (let digit = 0, place = to; digit <= lastDigit; digit++) {
    const size = places[digit];
    places[digit] = place;
    place = (place + size) | 0;
  }
  for (let at = from; at < from + length; at += 2) {
    const digit = (source[at + side] >> shift) & lastDigit;
    const place = places[digit] | 0;
    places[digit] = place + 2;
    target[place] = source[at];
    target[place + 1] = source[at + 1];
  }
}

function sortByInsertion(ids: Uint32Array, start: number, end: number): void {
  for (let next = start + 2; next < end; next += 2) {
    const a = ids[next];
    const b = ids[next + 1];
    let place = next;
    for (; place > start && (ids[place - 2] - a || ids[place - 1] - b) > 0; place -= 2) {
      ids[place] = ids[place - 2];
      ids[place + 1] = ids[place - 1];
    }
    ids[place] = a;
    ids[place + 1] = b;
  }
}
