import { lowestBit } from "../../common/bits";
import type { Found } from "../kernel/kernel";

const MAX_RANKED = 16;

let bitmap = /* @__PURE__ */ new Int32Array(0);

/** The kernel's distinct ids, all below `idLimit`, as an array in rising order. */
export function sortedIds({ ids, start }: Found, count: number, idLimit: number): number[] {
  const sorted: number[] = new Array(count);
  if (count <= MAX_RANKED) {
    // An id's place is the number of lower ones. Counting them needs no branch.
    for (let i = start, end = start + count; i < end; i++) {
      const id = ids[i] | 0;
      let place = 0;
      for (let j = start; j < end; j++) place = (place + ((ids[j] - id) >>> 31)) | 0;
      sorted[place] = id;
    }
    return sorted;
  }

  // One bit for each id, and above those one bit for each word, so that the empty stretches are passed quickly.
  const words = (idLimit + 31) >> 5;
  const end = words + ((words + 31) >> 5);
  if (bitmap.length < end) bitmap = new Int32Array(2 * end);
  const bits = bitmap;
  for (let i = 0; i < count; i++) {
    const id = ids[start + i];
    bits[id >> 5] |= 1 << id;
    bits[words + (id >> 10)] |= 1 << (id >> 5);
  }
  let length = 0;
  for (let group = words; group < end; group++) {
    for (let used = bits[group]; used; used &= used - 1) {
      const word = 32 * (group - words) + lowestBit(used);
      for (let held = bits[word]; held; held &= held - 1) sorted[length++] = 32 * word + lowestBit(held);
      bits[word] = 0;
    }
    bits[group] = 0;
  }
  return sorted;
}
