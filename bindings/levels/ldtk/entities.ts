import type { Point } from "../../index";
import { type Fields, isRecord, quote } from "../files/fields";
import type { LevelObject, Properties } from "../level/types";
import type { Definitions } from "./definitions";

function frozenCopy(owner: Fields, value: unknown, depth: number): unknown {
  owner.checkDepth("fields", depth);
  if (Array.isArray(value)) return Object.freeze(value.map((item) => frozenCopy(owner, item, depth + 1)));
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [key, frozenCopy(owner, item, depth + 1)]);
  return Object.freeze(Object.fromEntries(entries));
}

/** The fields of an entity or a level, with their values as LDtk writes them. */
export function readFieldValues(owner: Fields): Properties {
  const entries = owner.records("fieldInstances", []).map((field) => {
    return [field.string("__identifier"), frozenCopy(owner, field.json.__value ?? null, 0)];
  });
  return Object.freeze(Object.fromEntries(entries));
}

/** The top left tile of the entity's picture. Before LDtk 1.0, that was given in another form. */
function tileOf(entity: Fields, { tilesets }: Definitions): Pick<LevelObject, "tile"> {
  const picture = entity.record("__tile", {});
  const tileset = picture.has("x") ? tilesets.get(picture.number("tilesetUid")) : undefined;
  return tileset ? { tile: { id: tileset.idAt(picture.number("x"), picture.number("y")), tileset: tileset.name } } : {};
}

/** `origin` is where the layer's 0, 0 lies. An entity's position is that of its pivot. */
export function readEntity(record: Fields, layer: string, origin: Point, definitions: Definitions): LevelObject {
  const name = record.string("__identifier");
  const entity = record.named(`entity ${quote(name)}`);
  const [left, top] = entity.pair("px");
  const [pivotX, pivotY] = entity.pair("__pivot", [0, 0]);
  const usual = definitions.entitySizes.get(name);
  const width = entity.whole("width", 0, usual?.width);
  const height = entity.whole("height", 0, usual?.height);
  const x = origin.x + left;
  const y = origin.y + top;
  return {
    id: entity.string("iid", ""),
    layer,
    layerPath: layer,
    name,
    type: name,
    x,
    y,
    width,
    height,
    rotation: 0,
    visible: true,
    tags: entity.strings("__tags"),
    ...tileOf(entity, definitions),
    properties: readFieldValues(entity),
    shapes: [{ x: x - pivotX * width, y: y - pivotY * height, width, height }],
  };
}
