// Inflates a layer's data, never much past the size that the layer declares.
import { Gunzip, gzipSync, Unzlib } from "fflate";
import { Decompress as Unzstd } from "fzstd";

export const COMPRESSIONS = ["", "zlib", "gzip", "zstd"] as const;
export type Compression = Exclude<(typeof COMPRESSIONS)[number], "">;

/** Deflate packs about 1,000 bytes into one at best, so a slice of input overshoots by 4 MB at most. */
const SLICE_BYTES = 4096;
const ADLER_PRIME = 65_521;
/** The sums of this many bytes stay small integers. */
const ADLER_RUN = 2048;
const ZSTD_MAGIC = 0xfd2fb528;
const RUN_LENGTH_BLOCK = 1;
const WINDOW_AT = 5;
/** The least window is 2 to this power. */
const MIN_WINDOW_LOG = 10;

const OVERFLOW = "it inflates past its declared size";

function littleEndian(data: Uint8Array, start: number, length: number): number {
  if (start + length > data.length) throw new Error("it is cut off");
  return data.subarray(start, start + length).reduceRight((sum, byte) => sum * 256 + byte, 0);
}

/** fzstd allocates whatever window a frame asks for, so make sure that there is one frame, and cut its window to fit. */
function limitZstdFrame(data: Uint8Array, size: number): void {
  if (littleEndian(data, 0, 4) !== ZSTD_MAGIC) throw new Error("it is not Zstandard");
  const flags = littleEndian(data, 4, 1);
  const hasWindow = (flags & 0x20) === 0;
  const hasChecksum = (flags & 0x04) !== 0;
  const sizeAt = (hasWindow ? 6 : 5) + [0, 1, 2, 4][flags & 3];
  const sizeBytes = [hasWindow ? 0 : 1, 2, 4, 8][flags >> 6];
  if (littleEndian(data, sizeAt, sizeBytes) > size) throw new Error(OVERFLOW);
  if (hasWindow) {
    // Nothing can refer further back than the data is long. Twice that leaves room for too much data to show.
    const windowLog = Math.max(32 - Math.clz32(2 * size - 1), MIN_WINDOW_LOG);
    data[WINDOW_AT] = Math.min(littleEndian(data, WINDOW_AT, 1), (windowLog - MIN_WINDOW_LOG) << 3);
  }

  let end = sizeAt + sizeBytes;
  for (let isLast = false; !isLast; ) {
    const header = littleEndian(data, end, 3);
    isLast = (header & 1) === 1;
    end += 3 + (((header >> 1) & 3) === RUN_LENGTH_BLOCK ? 1 : header >> 3);
  }
  if (end + (hasChecksum ? 4 : 0) !== data.length) throw new Error("it is cut off, or goes on after its end");
}

/** The checksum of zlib (RFC 1950). */
function adler32(bytes: Uint8Array): number {
  let low = 1;
  let high = 0;
  for (let start = 0; start < bytes.length; start += ADLER_RUN) {
    for (let index = start, end = Math.min(start + ADLER_RUN, bytes.length); index < end; index++) {
      low += bytes[index];
      high += low;
    }
    low %= ADLER_PRIME;
    high %= ADLER_PRIME;
  }
  return high * 0x10000 + low;
}

/** fflate reads no checksums. It does write them, so gzip's is taken from the result, wrapped again. */
function hasRightChecksum(data: Uint8Array, result: Uint8Array, compression: "zlib" | "gzip"): boolean {
  if (compression === "zlib") return littleEndian(data.slice(-4).reverse(), 0, 4) === adler32(result);
  const checksumOf = (bytes: Uint8Array) => littleEndian(bytes.subarray(-8), 0, 4);
  return checksumOf(gzipSync(result, { level: 0 })) === checksumOf(data);
}

/** At most `size` bytes. It may change `data`. What it throws has a message that fits after "because". */
export function decompress(data: Uint8Array, compression: Compression, size: number): Uint8Array {
  const result = new Uint8Array(size);
  let length = 0;
  const append = (bytes: Uint8Array) => {
    if (length + bytes.length > size) throw new Error(OVERFLOW);
    result.set(bytes, length);
    length += bytes.length;
  };
  if (compression === "zstd") {
    limitZstdFrame(data, size);
    new Unzstd(append).push(data, true);
  } else {
    const stream = compression === "zlib" ? new Unzlib(append) : new Gunzip(append);
    // The last slice is the longer one, since the trailer must arrive whole.
    let start = 0;
    for (; start + 2 * SLICE_BYTES < data.length; start += SLICE_BYTES) {
      stream.push(data.subarray(start, start + SLICE_BYTES));
    }
    stream.push(data.subarray(start), true);
    if (!hasRightChecksum(data, result.subarray(0, length), compression)) throw new Error("its checksum is wrong");
  }
  return result.subarray(0, length);
}
