// Flattens a map's groups, and finds the cells that its tile layers span.
import type { Point, Rect } from "../../index";
import type { Size } from "../cells/tiling";
import { type Fields, quote } from "../files/fields";
import type { LayerHeading } from "../level/layers";
import { checkLevelSize, checkTileCount } from "../level/limits";
import { layered } from "../level/properties";
import type { PropertyReader } from "./properties";
import type { Block } from "./tile-data";

export interface LayerEntry {
  source: Fields;
  heading: LayerHeading;
  /** In pixels: its own and those of its groups. */
  offset: Point;
  /** Only for a tile layer. */
  blocks?: Block[];
}

export interface Outline {
  /** Tile and object layers, bottom first. */
  layers: LayerEntry[];
  groups: LayerHeading[];
  imageLayers: LayerHeading[];
  /** In the editor's cells, which are negative on some infinite maps. */
  bounds: Rect;
}

function infiniteBlocks(layer: Fields): Block[] {
  if (layer.has("data")) layer.fail("the map is infinite, but the layer's data is not in chunks");
  const corners = new Set<string>();
  return layer.records("chunks", []).map((chunk) => {
    const x = chunk.whole("x", -Infinity);
    const y = chunk.whole("y", -Infinity);
    if (corners.has(`${x},${y}`)) layer.fail(`it has two chunks at ${x}, ${y}`);
    corners.add(`${x},${y}`);
    const source = chunk.named(`the chunk at ${x}, ${y}`);
    return { source, x, y, width: source.whole("width", 1), height: source.whole("height", 1) };
  });
}

function finiteBlocks(layer: Fields, map: Size): Block[] {
  const [x, y] = [layer.number("x", 0), layer.number("y", 0)];
  const [width, height] = [layer.number("width", map.width), layer.number("height", map.height)];
  if (x !== 0 || y !== 0 || width !== map.width || height !== map.height) {
    layer.fail(`it is ${width} × ${height} tiles at ${x}, ${y}, but the map is ${map.width} × ${map.height} at 0, 0`);
  }
  return [{ source: layer, x, y, width, height }];
}

function boundsOf(blocks: Block[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of blocks) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

function headingOf(layer: Fields, groups: LayerHeading[], cellSize: number, reader: PropertyReader): LayerHeading {
  const parent = groups.at(-1);
  const name = layer.string("name", "");
  const type = layer.string("class", "");
  return {
    name,
    path: parent ? `${parent.path}/${name}` : name,
    type,
    properties: layered(parent?.properties, reader.classes.defaultsOf(type, "layer"), reader.own(layer)),
    visible: layer.flag("visible", true) && parent?.visible !== false,
    cellSize,
    groups,
  };
}

/** Decodes no tiles, so a map that is too large is refused before it costs anything. */
export function outlineMap(map: Fields, reader: PropertyReader): Outline {
  const isInfinite = map.flag("infinite");
  const declaredSize = () => ({ width: map.whole("width", 1), height: map.whole("height", 1) });
  if (!isInfinite) checkLevelSize(map, declaredSize().width, declaredSize().height);
  const layers: LayerEntry[] = [];
  const allGroups: LayerHeading[] = [];
  const imageLayers: LayerHeading[] = [];

  const visit = (parent: Fields, groups: LayerHeading[], origin: Point) => {
    map.checkDepth("groups", groups.length);
    for (const record of parent.records("layers", parent === map ? undefined : [])) {
      const name = record.string("name", "");
      const source = map.wrap("layers", record.json).named(`layer ${quote(name)}`);
      const type = source.choice("type", ["tilelayer", "objectgroup", "imagelayer", "group"]);
      const offset = { x: origin.x + source.number("offsetx", 0), y: origin.y + source.number("offsety", 0) };
      const heading = headingOf(source, groups, map.whole("tilewidth", 1), reader);
      if (type === "group") {
        allGroups.push(heading);
        visit(source, [...groups, heading], offset);
      } else if (type === "tilelayer") {
        const blocks = isInfinite ? infiniteBlocks(source) : finiteBlocks(source, declaredSize());
        layers.push({ source, heading, offset, blocks });
      } else if (type === "objectgroup") layers.push({ source, heading, offset });
      else imageLayers.push(heading);
    }
  };
  visit(map, [], { x: 0, y: 0 });

  const blocks = layers.flatMap((layer) => layer.blocks ?? []);
  const bounds = blocks.length > 0 ? boundsOf(blocks) : { x: 0, y: 0, ...declaredSize() };
  checkLevelSize(map, bounds.width, bounds.height);
  const tileCount = blocks.reduce((sum, { width, height }) => sum + width * height, 0);
  checkTileCount(map, tileCount);
  return { layers, groups: allGroups, imageLayers, bounds };
}
