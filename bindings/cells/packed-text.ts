// Bytes as text: PackBits, the run-length code of TIFF, and then base64. It grows no input by over 1 part in 128.

/** The most bytes that one header covers. */
const MAX_SPAN = 128;
/** A shorter run saves nothing in the middle of other bytes. */
const MIN_RUN = 3;

function runAt(bytes: Uint8Array, start: number): number {
  let end = start + 1;
  while (end < bytes.length && end - start < MAX_SPAN && bytes[end] === bytes[start]) end++;
  return end - start;
}

/** A header h below 128 comes before h + 1 bytes as they are; one above it, before a byte to repeat 257 - h times. */
export function packText(bytes: Uint8Array): string {
  const parts: string[] = [];
  for (let start = 0, end = 0; start < bytes.length; start = end) {
    end += runAt(bytes, start);
    if (end - start >= MIN_RUN) parts.push(String.fromCharCode(257 - (end - start), bytes[start]));
    else {
      while (end < bytes.length && end - start < MAX_SPAN && runAt(bytes, end) < MIN_RUN) end++;
      parts.push(String.fromCharCode(end - start - 1, ...bytes.subarray(start, end)));
    }
  }
  return btoa(parts.join(""));
}

/** Undefined unless the text unpacks to exactly `length` bytes. */
export function unpackText(text: string, length: number): Uint8Array | undefined {
  if (length > text.length * MAX_SPAN) return undefined;
  let packed: string;
  try {
    packed = atob(text);
  } catch {
    return undefined;
  }
  const bytes = new Uint8Array(length);
  let filled = 0;
  let at = 0;
  while (at < packed.length && filled < length) {
    const header = packed.charCodeAt(at++);
    if (header < MAX_SPAN) for (const end = at + header; at <= end; ) bytes[filled++] = packed.charCodeAt(at++);
    else if (header > MAX_SPAN) {
      bytes.fill(packed.charCodeAt(at++), filled, filled + 257 - header);
      filled += 257 - header;
    }
  }
  return at === packed.length && filled === length ? bytes : undefined;
}

/** The 32-bit FNV-1a hash of Fowler, Noll and Vo. */
export function checksumOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}
