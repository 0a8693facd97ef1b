// What an object of a layer and a collider of a tile have in common: both are drawn figures, and may have a template.
import type { Point } from "../../index";
import type { Size } from "../cells/tiling";
import type { Fields } from "../files/fields";
import type { Figure } from "../geometry/figures";
import { layered } from "../level/properties";
import type { Properties } from "../level/types";
import { classOf, type PropertyReader } from "./properties";

/** An object, with the reader for the file that it is in. */
export interface DrawingSource {
  object: Fields;
  reader: PropertyReader;
}

export interface Drawing extends Point {
  source: Fields;
  figure: Figure;
  size: Size;
  degrees: number;
  type: string;
  /** Its own, over its template's. */
  properties: Properties;
}

/** Whether an object says what kind of figure it is. One that does not is a box, or is what its template is. */
function hasFigure(object: Fields): boolean {
  return (
    ["polygon", "polyline"].some((key) => object.has(key)) ||
    ["ellipse", "capsule", "point"].some((key) => object.flag(key))
  );
}

function figureOf(object: Fields, size: Size): Figure {
  for (const kind of ["polygon", "polyline"] as const) {
    if (!object.has(kind)) continue;
    return { kind, points: object.records(kind).map((point) => ({ x: point.number("x"), y: point.number("y") })) };
  }
  if (object.flag("point")) return { kind: "box", width: 0, height: 0 };
  return { kind: object.flag("ellipse") ? "oval" : object.flag("capsule") ? "capsule" : "box", ...size };
}

export function drawingOf({ object, reader }: DrawingSource, template: DrawingSource | undefined): Drawing {
  const base = template?.object ?? object;
  const size = {
    width: object.number("width", 0) || base.number("width", 0),
    height: object.number("height", 0) || base.number("height", 0),
  };
  return {
    source: object,
    x: object.number("x", 0),
    y: object.number("y", 0),
    figure: figureOf(hasFigure(object) ? object : base, size),
    size,
    degrees: object.number("rotation", base.number("rotation", 0)),
    type: classOf(object) || classOf(base),
    properties: layered(template?.reader.own(base), reader.own(object)),
  };
}
