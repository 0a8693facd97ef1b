/** About how many values, from the top of a heap, stay in the processor's cache. */
const CACHED_VALUES = 1024;

/** Follows the better child down from `top` to a leaf. With `flip` 1, the greater is the better. */
export function findLeaf<T>(
  values: T[],
  length: number,
  top: number,
  compare: (a: T, b: T) => number,
  flip: number,
): number {
  const keep = flip ^ 1;
  // `| 0` tells the engine that an index is an integer, which it then need not check at every step.
  let index = top | 0;
  // Two levels are settled at once: one comparison in three is wasted, but none has to wait for another.
  for (let below = (index << 2) | 3; below < length - 3; below = (index << 2) | 3) {
    const left = (index << 1) | 1;
    const isRight = +(compare(values[(left + keep) | 0], values[(left + flip) | 0]) < 0);
    const ofLeft = +(compare(values[(below + keep) | 0], values[(below + flip) | 0]) < 0);
    const ofRight = +(compare(values[(below + 2 + keep) | 0], values[(below + 2 + flip) | 0]) < 0);
    // Which is better is a coin toss, so near the top it is added to the index. Further down a branch wins, since the
    // processor then fetches ahead on its guess.
    if (below < CACHED_VALUES) index = (below + ((isRight << 1) | (isRight & ofRight) | (~isRight & ofLeft))) | 0;
    else if (isRight) index = ofRight ? below + 3 : below + 2;
    else index = ofLeft ? below + 1 : below;
  }
  for (let left = (index << 1) | 1; left < length; left = (index << 1) | 1) {
    index = left + 1 < length ? left + +(compare(values[left + keep], values[left + flip]) < 0) : left;
  }
  return index;
}
