// The stored form of a navigation mesh. docs/saving.md describes it.

import { checkFinite, checkSize } from "../common/checks";
import { checkArray, checkRecord, readSaved } from "../common/saved";
import { Polygon } from "../geometry/polygon/polygon";
import type { Circle, Point, Rect, Shape } from "../geometry/shapes";
import type { Held, PolygonFields } from "./shapes/read-shape";

const VERSION = 1;

/** What `NavMesh.toJSON` gives: the shapes, from which the mesh is built again. It opens in every later version. */
export interface NavMeshJSON {
  /** What kind of document this is. */
  format: "gamestruct/navmesh";
  /** Of the format, not of the package. */
  version: number;
  /** Rectangles, circles, and polygons with the fields of a `Polygon`. */
  area: (Rect | Circle | (Circle & { rotation: number; points: Point[] }))[];
  /** As `area`, in the order of `NavMesh.obstacles`. */
  obstacles: NavMeshJSON["area"];
}

export function writeJSON(area: Iterable<Held>, obstacles: Iterable<Held>): NavMeshJSON {
  return {
    format: "gamestruct/navmesh",
    version: VERSION,
    area: Array.from(area, writeShape),
    obstacles: Array.from(obstacles, writeShape),
  };
}

function writeShape({ fields }: Held): NavMeshJSON["area"][number] {
  return "points" in fields ? { ...fields, points: fields.points.map(({ x, y }) => ({ x, y })) } : { ...fields };
}

export function readJSON<Made>(json: unknown, make: (area: Shape[], obstacles: Shape[]) => Made): Made {
  return readSaved("navmesh", VERSION, json as NavMeshJSON, ({ area, obstacles }) =>
    make(readShapes("json.area", area), readShapes("json.obstacles", obstacles)),
  );
}

/** Unlike in a user's shape, no field may be left out. */
function readShapes(name: string, shapes: NavMeshJSON["area"]): Shape[] {
  return Array.from(checkArray(name, shapes), (shape, i) => {
    const where = `${name}[${i}]`;
    const saved = checkRecord(where, shape) as Rect & PolygonFields;
    const size = (field: "width" | "height" | "radius"): number => checkSize(`${where}.${field}`, saved[field]);
    const x = checkFinite(`${where}.x`, saved.x);
    const y = checkFinite(`${where}.y`, saved.y);
    if ("width" in saved || "height" in saved) return { x, y, width: size("width"), height: size("height") };
    if (!("points" in shape || "rotation" in shape)) return { x, y, radius: size("radius") };
    const { rotation, points } = shape as PolygonFields;
    const pose = { x, y, rotation: checkFinite(`${where}.rotation`, rotation), radius: size("radius") };
    return new Polygon(checkArray(`${where}.points`, points), pose);
  });
}
