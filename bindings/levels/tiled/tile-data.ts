// Decodes the global tile ids of a layer or chunk, in any of Tiled's encodings.
import { show } from "../../common/checks";
import type { Fields } from "../files/fields";
import { COMPRESSIONS, decompress } from "./decompress";

const BYTES_PER_TILE = 4;
const MAX_GID = 0xffff_ffff;
const DIGIT_ZERO = 48;
const COMMA = 44;

/** A rectangle of cells with its own data: a whole layer, or one chunk of an infinite map. */
export interface Block {
  source: Fields;
  x: number;
  y: number;
  width: number;
  height: number;
}

function checkLength({ source, width, height }: Block, count: number): void {
  if (count === width * height) return;
  source.fail(`its data has the wrong length: ${count} tiles, where ${width} × ${height} needs ${width * height}`);
}

export function checkGid(source: Fields, gid: unknown): number {
  if (typeof gid === "number" && gid >>> 0 === gid) return gid;
  return source.reject("each tile id", gid, `a whole number from 0 to ${MAX_GID}`, RangeError);
}

function fromArray(block: Block, ids: unknown[]): Int32Array {
  checkLength(block, ids.length);
  const gids = new Int32Array(ids.length);
  for (let index = 0; index < ids.length; index++) gids[index] = checkGid(block.source, ids[index]);
  return gids;
}

function isDigit(code: number): boolean {
  return code >= DIGIT_ZERO && code <= DIGIT_ZERO + 9;
}

/** Scans the digits in place, where splitting would make a string of every tile. */
function fromCsv(block: Block, text: string): Int32Array {
  const gids = new Int32Array(Math.min(block.width * block.height, text.length));
  const { length } = text;
  let count = 0;
  for (let index = 0; index < length; index++) {
    let code = text.charCodeAt(index);
    if (isDigit(code)) {
      let gid = 0;
      do {
        gid = gid * 10 + (code - DIGIT_ZERO);
        code = ++index < length ? text.charCodeAt(index) : COMMA;
      } while (isDigit(code));
      gids[count++] = gid <= MAX_GID ? gid : checkGid(block.source, gid);
    }
    if (code !== COMMA && text[index].trim() !== "") {
      block.source.fail(`expected its CSV data to be tile ids, but it holds ${show(text.slice(index))}`);
    }
  }
  checkLength(block, count);
  return gids;
}

function decodeBase64(source: Fields, text: string): Uint8Array {
  let binary: string;
  try {
    binary = atob(text);
  } catch {
    source.fail("its data is not valid base64");
  }
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

function fromBase64(block: Block, text: string, layer: Fields): Int32Array {
  const { source, width, height } = block;
  const compression = layer.choice("compression", COMPRESSIONS, "");
  let bytes = decodeBase64(source, text);
  try {
    if (compression) bytes = decompress(bytes, compression, width * height * BYTES_PER_TILE);
  } catch (error) {
    source.fail(`its ${compression} data does not unpack to ${width} × ${height} tiles (${(error as Error).message})`);
  }
  checkLength(block, bytes.length / BYTES_PER_TILE);
  // Tiled's ids are little-endian, as is every machine that runs WebAssembly or a current browser.
  return new Int32Array(bytes.buffer, 0, width * height);
}

/** Row after row, with their flip bits. As a signed number, an id with those stays a small integer. */
export function readGids(block: Block, layer: Fields): Int32Array {
  const { data } = block.source.json;
  if (typeof data !== "string") return fromArray(block, block.source.array("data"));
  const encoding = layer.choice("encoding", ["csv", "base64"], "csv");
  return encoding === "csv" ? fromCsv(block, data) : fromBase64(block, data, layer);
}
