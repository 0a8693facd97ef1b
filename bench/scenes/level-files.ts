import { deflateSync } from "node:zlib";
import { seededRandom } from "../support/random";

export type LevelFormat = "JSON" | "XML with CSV" | "XML with zlib";

export interface LevelFile {
  text: string;
  /** Of the layer "walls": 1 for each cell that has a tile. */
  walls: number[];
}

/** The share of each layer's cells that hold a tile. */
const COVERAGE = { ground: 1, paths: 0.3, walls: 0.2, roofs: 0.05 };
const TILE_COUNT = 256;

/** A square Tiled map of four layers, whose tiles are picked and placed at random. */
export function levelFile(side: number, format: LevelFormat): LevelFile {
  const random = seededRandom(side);
  const layers = Object.entries(COVERAGE).map(([name, share]) => {
    const data = Array.from({ length: side * side }, () => (random() < share ? Math.ceil(random() * TILE_COUNT) : 0));
    return { type: "tilelayer", name, data };
  });
  const walls = layers.flatMap(({ name, data }) => (name === "walls" ? data.map(Math.sign) : []));
  if (format === "JSON") {
    const tilesets = [{ firstgid: 1, tilecount: TILE_COUNT }];
    return {
      walls,
      text: JSON.stringify({ width: side, height: side, tilewidth: 16, tileheight: 16, tilesets, layers }),
    };
  }
  const encode = (data: number[]) =>
    format === "XML with CSV"
      ? `<data encoding="csv">${data.join()}</data>`
      : `<data encoding="base64" compression="zlib">${deflateSync(Uint32Array.from(data)).toString("base64")}</data>`;
  const text = `<map width="${side}" height="${side}" tilewidth="16" tileheight="16">
    <tileset firstgid="1" tilecount="${TILE_COUNT}"/>
    ${layers.map(({ name, data }) => `<layer name="${name}">${encode(data)}</layer>`).join("\n")}
  </map>`;
  return { walls, text };
}
