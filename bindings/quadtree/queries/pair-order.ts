// The kernel finds pairs with scenery in an order that depends on when the static trees were built, and so on earlier
// reads. Results must depend on edits alone, so those pairs are put in an order of their own.
import { BufferPool } from "./buffer-pool";

const pool = /* @__PURE__ */ new BufferPool();

export function hashOfPair(a: number, b: number): number {
  return Math.imul(Math.imul(a, 0x85ebca6b) ^ b, 0x9e3779b1);
}

/**
 * Orders the pairs between two places of `ids` by the top bits of their hashes, and then by their ids. That takes linear
 * time, since a counting sort leaves only a pair or two in each bucket.
 */
export function orderPairs(ids: Uint32Array, start: number, end: number): void {
  const length = end - start;
  if (length <= 2) return;
  const shift = Math.clz32(length >> 1);
  const bucketCount = 1 << (32 - shift);
  // The unsorted pairs, then where each bucket starts, then how far it is filled.
  const work = pool.take(length + 2 * bucketCount);
  const starts = length;
  const ends = starts + bucketCount;
  work.fill(0, ends, ends + bucketCount);
  for (let at = 0; at < length; at += 2) {
    const a = ids[start + at];
    const b = ids[start + at + 1];
    work[at] = a;
    work[at + 1] = b;
    work[ends + (hashOfPair(a, b) >>> shift)] += 2;
  }
  for (let bucket = 0, total = start; bucket < bucketCount; bucket++) {
    const size = work[ends + bucket];
    work[starts + bucket] = work[ends + bucket] = total;
    total += size;
  }
  for (let at = 0; at < length; at += 2) {
    const a = work[at];
    const b = work[at + 1];
    const bucket = hashOfPair(a, b) >>> shift;
    let place = work[ends + bucket];
    work[ends + bucket] = place + 2;
    for (; place > work[starts + bucket] && (ids[place - 2] - a || ids[place - 1] - b) > 0; place -= 2) {
      ids[place] = ids[place - 2];
      ids[place + 1] = ids[place - 1];
    }
    ids[place] = a;
    ids[place + 1] = b;
  }
  pool.give(work);
}
