// The stored form of a polygon. docs/saving.md describes it.
import { checkFinite, checkSize, show } from "../../common/checks";
import { checkArray, readSaved } from "../../common/saved";
import type { Point } from "../shapes";

const VERSION = 1;

/** What `Polygon.toJSON` gives, beside any fields that you added to the polygon. It opens in every later version. */
export interface PolygonJSON {
  /** What kind of document this is. */
  format: "gamestruct/polygon";
  /** Of the format, not of the package. */
  version: number;
  /** As on `Polygon`. */
  x: number;
  /** As on `Polygon`. */
  y: number;
  /** As on `Polygon`. */
  rotation: number;
  /** As on `Polygon`. */
  radius: number;
  /** As on `Polygon`. */
  points: Point[];
}

type Pose = Pick<PolygonJSON, "x" | "y" | "rotation" | "radius">;

/** The fields of a subclass, and any that a game has added, are saved as they would be on any other object. */
export function writeJSON(polygon: { readonly points: readonly Point[] }, pose: Pose): PolygonJSON {
  const fields = Object.fromEntries(Object.entries(polygon));
  for (const name of ["format", "version"]) {
    const value = fields[name];
    delete fields[name];
    if (value === undefined) continue;
    throw new TypeError(
      `Expected the polygon to have no ${name}, a name that its save needs, but it is ${show(value)}.`,
    );
  }
  const points = polygon.points.map(({ x, y }) => ({ x, y }));
  return { format: "gamestruct/polygon", version: VERSION, ...fields, ...pose, points };
}

export function readJSON<Made>(json: unknown, make: (points: Point[], pose: Pose) => Made): Made {
  return readSaved("polygon", VERSION, json as PolygonJSON, (saved) => {
    const { format: _format, version: _version, x, y, rotation, radius, points, ...addedFields } = saved;
    // Checked here since, unlike options, none may be left out.
    const polygon = make(checkArray("json.points", points), {
      x: checkFinite("json.x", x),
      y: checkFinite("json.y", y),
      rotation: checkFinite("json.rotation", rotation),
      radius: checkSize("json.radius", radius),
    });
    // Assigning them would take a key "__proto__" for the prototype.
    return Object.defineProperties(polygon, Object.getOwnPropertyDescriptors(addedFields));
  });
}
