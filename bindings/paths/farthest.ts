/**
 * The index of a far point of a path, up to `last`, that a line from point `from` can skip to; at least the next one.
 * It doubles the stride until a line fails, and then halves it, so long paths stay cheap.
 */
export function farthestSkip(from: number, last: number, canSkipTo: (to: number) => boolean): number {
  let good = from + 1;
  for (let bad = last + 1; bad - good > 1; ) {
    const to = bad > last ? Math.min(2 * good - from, last) : (good + bad) >> 1;
    if (canSkipTo(to)) good = to;
    else bad = to;
  }
  return good;
}
