// Inflates a layer's data, never much past the size that the layer declares.
import { Gunzip, gzipSync, Unzlib, zlibSync } from "fflate";
import { Decompress as Unzstd } from "fzstd";

export const COMPRESSIONS = ["", "zlib", "gzip", "zstd"] as const;
export type Compression = Exclude<(typeof COMPRESSIONS)[number], "">;

/** Deflate packs about 1,000 bytes into one at best, so a slice of input overshoots by 4 MB at most. */
const SLICE_BYTES = 4096;
/** The window that Zstandard's specification (RFC 8878) asks every decoder to allow. */
const USUAL_WINDOW_BYTES = 8 << 20;
const ZSTD_MAGIC = 0xfd2fb528;
const RUN_LENGTH_BLOCK = 1;

const OVERFLOW = "it inflates past its declared size";

function littleEndian(data: Uint8Array, start: number, length: number): number {
  if (start + length > data.length) throw new Error("it is cut off");
  return data.subarray(start, start + length).reduceRight((sum, byte) => sum * 256 + byte, 0);
}

/** fzstd allocates whatever window a frame asks for, so make sure that there is one frame, and that it is modest. */
function checkZstdFrame(data: Uint8Array, size: number): void {
  if (littleEndian(data, 0, 4) !== ZSTD_MAGIC) throw new Error("it is not Zstandard");
  const flags = littleEndian(data, 4, 1);
  const hasWindow = (flags & 0x20) === 0;
  const hasChecksum = (flags & 0x04) !== 0;
  const sizeAt = (hasWindow ? 6 : 5) + [0, 1, 2, 4][flags & 3];
  const sizeBytes = [hasWindow ? 0 : 1, 2, 4, 8][flags >> 6];
  if (littleEndian(data, sizeAt, sizeBytes) > size) throw new Error(OVERFLOW);
  const windowBytes = hasWindow ? 2 ** (10 + (littleEndian(data, 5, 1) >> 3)) : 0;
  if (windowBytes > Math.max(2 * size, USUAL_WINDOW_BYTES))
    throw new Error(`it asks for ${windowBytes} bytes to work in`);

  let end = sizeAt + sizeBytes;
  for (let isLast = false; !isLast; ) {
    const header = littleEndian(data, end, 3);
    isLast = (header & 1) === 1;
    end += 3 + (((header >> 1) & 3) === RUN_LENGTH_BLOCK ? 1 : header >> 3);
  }
  if (end + (hasChecksum ? 4 : 0) !== data.length) throw new Error("it is cut off, or goes on after its end");
}

/** fflate reads no checksums but writes them, so wrap the result again, unpacked, and compare the trailers. */
function checkTrailer(data: Uint8Array, result: Uint8Array, compression: "zlib" | "gzip"): void {
  const wrapped = (compression === "zlib" ? zlibSync : gzipSync)(result, { level: 0 });
  const checksumOf = (bytes: Uint8Array) => littleEndian(bytes.subarray(compression === "zlib" ? -4 : -8), 0, 4);
  if (checksumOf(wrapped) !== checksumOf(data)) throw new Error("its checksum is wrong");
}

/** At most `size` bytes. What it throws has a message that fits after "because". */
export function decompress(data: Uint8Array, compression: Compression, size: number): Uint8Array {
  const result = new Uint8Array(size);
  let length = 0;
  const append = (bytes: Uint8Array) => {
    if (length + bytes.length > size) throw new Error(OVERFLOW);
    result.set(bytes, length);
    length += bytes.length;
  };
  if (compression === "zstd") {
    checkZstdFrame(data, size);
    new Unzstd(append).push(data, true);
  } else {
    const stream = compression === "zlib" ? new Unzlib(append) : new Gunzip(append);
    // The last slice is the longer one, since the trailer must arrive whole.
    let start = 0;
    for (; start + 2 * SLICE_BYTES < data.length; start += SLICE_BYTES) {
      stream.push(data.subarray(start, start + SLICE_BYTES));
    }
    stream.push(data.subarray(start), true);
    checkTrailer(data, result.subarray(0, length), compression);
  }
  return result.subarray(0, length);
}
