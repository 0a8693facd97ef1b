import type { Point, Shape } from "../../index";
import type { Fields } from "../files/fields";
import { applyToStep, inTurn, rotation, type Transform, translation } from "../geometry/transform";
import type { LevelObject } from "../level/types";
import type { ObjectSource } from "./linked-files";
import { classOf, readProperties } from "./properties";
import { checkedShapes, colliderShapes, figureOf, hasFigure, imageToBox } from "./shapes";
import { checkGid } from "./tile-data";
import type { Size, TileDefinition } from "./tilesets";

/** How a layer's objects come to the screen. */
export interface ObjectFrame {
  layer: string;
  /** Slants the figures of an isometric map. It leaves the origin where it is. */
  projection: Transform;
  /** Where the layer's 0, 0 lies. */
  origin: Point;
  /** For tile objects whose tileset names no alignment. */
  anchor: Point;
}

interface PlacedTile {
  tile: TileDefinition;
  gid: number;
  size: Size;
}

/** A tile object takes the collision shapes of its tile, or else the box that it is drawn in. */
function tileObjectShapes(object: Fields, placed: PlacedTile, anchor: Point, place: Transform): Shape[] {
  const { tile, gid, size } = placed;
  const toScreen = inTurn(translation(-anchor.x * size.width, -anchor.y * size.height), place);
  if (tile.colliders.length > 0) return colliderShapes(tile, inTurn(imageToBox(tile, gid, size), toScreen));
  const { x, y } = tile.tileset.offset;
  const offset = translation((x * size.width) / tile.width, (y * size.height) / tile.height);
  return checkedShapes(object, { kind: "box", ...size }, inTurn(offset, toScreen));
}

/** The tile that an object shows, if any. With no size of its own, the object is as large as the tile. */
function tileOf(sources: ObjectSource[], { width, height }: Size): PlacedTile | undefined {
  const source = sources.find(({ object }) => object.number("gid", 0) !== 0);
  if (!source) return undefined;
  const gid = checkGid(source.object, source.object.json.gid);
  const tile = source.tilesets.tile(gid, source.object);
  return { tile, gid, size: { width: width || tile.width, height: height || tile.height } };
}

export function readObject(own: ObjectSource, template: ObjectSource | undefined, frame: ObjectFrame): LevelObject {
  const { object } = own;
  const base = template?.object ?? object;
  const size = {
    width: object.number("width", 0) || base.number("width", 0),
    height: object.number("height", 0) || base.number("height", 0),
  };
  const placed = tileOf(template ? [own, template] : [own], size);

  const step = applyToStep(frame.projection, { x: object.number("x", 0), y: object.number("y", 0) });
  const x = frame.origin.x + step.x;
  const y = frame.origin.y + step.y;
  const place = inTurn(rotation(object.number("rotation", base.number("rotation", 0))), translation(x, y));
  // Pictures and text stay upright on an isometric map.
  const isText = object.has("text") || base.has("text");
  const shapes = placed
    ? tileObjectShapes(object, placed, placed.tile.tileset.anchor ?? frame.anchor, place)
    : checkedShapes(
        object,
        figureOf(hasFigure(object) ? object : base, size),
        isText ? place : inTurn(frame.projection, place),
      );

  return {
    id: object.number("id", 0),
    layer: frame.layer,
    name: object.string("name", "") || base.string("name", ""),
    type: classOf(object) || classOf(base) || (placed?.tile.type ?? ""),
    x,
    y,
    properties: Object.freeze({
      ...placed?.tile.properties,
      ...(template && readProperties(base)),
      ...readProperties(object),
    }),
    shapes,
  };
}
