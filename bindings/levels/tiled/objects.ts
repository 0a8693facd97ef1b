import type { Size } from "../cells/tiling";
import type { Fields } from "../files/fields";
import { applyToStep, inTurn, rotation, type Transform, translation } from "../geometry/transform";
import type { Collider, LayerHeading, PlacedObject } from "../level/layers";
import { layered } from "../level/properties";
import type { LevelObject } from "../level/types";
import { drawingOf } from "./drawings";
import type { ObjectSource } from "./linked-files";
import type { View } from "./orientation";
import { checkedShapes, colliderShapes, imageToBox } from "./shapes";
import { checkGid } from "./tile-data";
import type { TileDefinition } from "./tilesets";

interface ShownTile {
  tile: TileDefinition;
  gid: number;
  size: Size;
}

type Geometry = Pick<LevelObject, "shapes"> & { colliders: Collider[] };

/** A tile object takes the collision shapes of its tile, or else the box that it is drawn in. */
function tileGeometry(object: Fields, { tile, gid, size }: ShownTile, view: View, place: Transform): Geometry {
  const anchor = tile.tileset.anchor ?? view.anchor;
  const toScreen = inTurn(translation(-anchor.x * size.width, -anchor.y * size.height), place);
  const colliders = tile.colliders.map((collider) => {
    const shapes = colliderShapes(tile, collider, inTurn(imageToBox(tile, gid, size, view), toScreen));
    return { ...collider, shapes: () => shapes };
  });
  if (colliders.length > 0) return { colliders, shapes: colliders.flatMap(({ shapes }) => shapes()) };
  const { x, y } = tile.tileset.offset;
  const offset = translation((x * size.width) / tile.width, (y * size.height) / tile.height);
  return { colliders, shapes: checkedShapes(object, { kind: "box", ...size }, inTurn(offset, toScreen)) };
}

/** The tile that an object shows, if any. With no size of its own, the object is as large as the tile. */
function tileOf(sources: ObjectSource[], { width, height }: Size): ShownTile | undefined {
  const source = sources.find(({ object }) => object.number("gid", 0) !== 0);
  if (!source) return undefined;
  const gid = checkGid(source.object, source.object.json.gid);
  const tile = source.tilesets.tile(gid, source.object);
  return { tile, gid, size: { width: width || tile.width, height: height || tile.height } };
}

export function readObject(
  own: ObjectSource,
  template: ObjectSource | undefined,
  layer: LayerHeading,
  view: View,
): PlacedObject {
  const { object, reader } = own;
  const base = template?.object ?? object;
  const drawing = drawingOf(own, template);
  const shown = tileOf(template ? [own, template] : [own], drawing.size);
  const tile = shown?.tile;
  const textHolder = [object, base].find((each) => each.has("text"));

  const step = applyToStep(view.projection, drawing);
  const x = view.origin.x + step.x;
  const y = view.origin.y + step.y;
  const place = inTurn(rotation(drawing.degrees), translation(x, y));
  // Pictures and text stay upright on a slanted map.
  const { shapes, colliders } = shown
    ? tileGeometry(object, shown, view, place)
    : {
        shapes: checkedShapes(object, drawing.figure, textHolder ? place : inTurn(view.projection, place)),
        colliders: [],
      };

  const type = drawing.type || (tile?.type ?? "");
  const defaults = reader.classes.defaultsOf(type, "object") ?? (type === tile?.type ? tile.defaults : undefined);
  const { width, height } = (shown ?? drawing).size;
  const read: LevelObject = {
    id: object.number("id", 0),
    layer: layer.name,
    layerPath: layer.path,
    name: object.string("name", "") || base.string("name", ""),
    type,
    x,
    y,
    width,
    height,
    rotation: (drawing.degrees * Math.PI) / 180,
    visible: object.flag("visible", base.flag("visible", true)),
    tags: [],
    properties: layered(layer.properties, defaults, tile?.properties, drawing.properties),
    shapes,
  };
  if (textHolder) read.text = textHolder.record("text").string("text", "");
  if (tile) read.tile = { id: tile.id, tileset: tile.tileset.name };
  return { object: read, colliders };
}
