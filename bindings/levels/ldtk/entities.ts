import type { Point } from "../../index";
import { type Fields, isRecord, quote } from "../files/fields";
import type { LevelObject, Properties } from "../level/types";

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

/** `origin` is where the layer's 0, 0 lies. An entity's position is that of its pivot. */
export function readEntity(record: Fields, layer: string, origin: Point): LevelObject {
  const name = record.string("__identifier");
  const entity = record.named(`entity ${quote(name)}`);
  const [left, top] = entity.pair("px");
  const [pivotX, pivotY] = entity.pair("__pivot", [0, 0]);
  const width = entity.whole("width", 0);
  const height = entity.whole("height", 0);
  const x = origin.x + left;
  const y = origin.y + top;
  return {
    id: entity.string("iid", ""),
    layer,
    name,
    type: name,
    x,
    y,
    properties: readFieldValues(entity),
    shapes: [{ x: x - pivotX * width, y: y - pivotY * height, width, height }],
  };
}
