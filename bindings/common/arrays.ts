/** The array itself if it is long enough, or else a copy with zeroes added. */
export function lengthened<T extends Float64Array | Int32Array | Uint16Array | Uint8Array>(
  array: T,
  length: number,
): T {
  if (array.length >= length) return array;
  const longer = new (array.constructor as new (length: number) => T)(length);
  longer.set(array);
  return longer;
}

export function doubled<T extends Float64Array | Int32Array>(array: T): T {
  return lengthened(array, 2 * array.length);
}
