/** The result of `work`, and the milliseconds that it took. */
export function timed<Result>(work: () => Result): [Result, number] {
  const began = performance.now();
  return [work(), performance.now() - began];
}
