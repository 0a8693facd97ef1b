// Where Tiled draws an object, or the collision shapes of a tile.
import type { Shape } from "../../index";
import type { Fields } from "../files/fields";
import { type Figure, shapesOf } from "../geometry/figures";
import {
  apply,
  inTurn,
  isometric,
  rotation,
  scaling,
  type Transform,
  translation,
  transposition,
} from "../geometry/transform";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, type Size, type TileDefinition } from "./tilesets";

/** Whether an object says what kind of figure it is. One that does not is a box, or is what its template is. */
export function hasFigure(object: Fields): boolean {
  return (
    ["polygon", "polyline"].some((key) => object.has(key)) ||
    ["ellipse", "capsule", "point"].some((key) => object.flag(key))
  );
}

export function figureOf(object: Fields, size: Size): Figure {
  for (const kind of ["polygon", "polyline"] as const) {
    if (!object.has(kind)) continue;
    return { kind, points: object.records(kind).map((point) => ({ x: point.number("x"), y: point.number("y") })) };
  }
  if (object.flag("point")) return { kind: "box", width: 0, height: 0 };
  return { kind: object.flag("ellipse") ? "oval" : object.flag("capsule") ? "capsule" : "box", ...size };
}

/** `shapesOf`, with the object named in the error when its outline is one that no polygon can have. */
export function checkedShapes(object: Fields, figure: Figure, transform: Transform): Shape[] {
  try {
    return shapesOf(figure, transform);
  } catch (error) {
    return object.fail(`its outline makes no shape. ${(error as Error).message.replace(/\.$/, "")}`);
  }
}

/** From the pixels of a tile's image to where it is drawn in a box of `size`, whose top left is 0, 0. */
export function imageToBox(tile: TileDefinition, gid: number, size: Size): Transform {
  const { offset, keepsAspect } = tile.tileset;
  let scaleX = size.width / tile.width;
  let scaleY = size.height / tile.height;
  if (keepsAspect) scaleX = scaleY = Math.min(scaleX, scaleY);
  // A diagonal flip swaps the sides of the box, which keeps its bottom left corner.
  const isTransposed = (gid & FLIP_DIAGONAL) !== 0;
  const shift = isTransposed ? (size.height - size.width) / 2 : 0;
  return inTurn(
    translation(-tile.width / 2, -tile.height / 2),
    scaling(scaleX, scaleY),
    isTransposed ? transposition() : scaling(1, 1),
    scaling(gid & FLIP_X ? -1 : 1, gid & FLIP_Y ? -1 : 1),
    translation(size.width / 2 + offset.x * scaleX + shift, size.height / 2 + offset.y * scaleY + shift),
  );
}

/** A tile's collision shapes, given the transform that places its image. */
export function colliderShapes(tile: TileDefinition, placeImage: Transform): Shape[] {
  const cell = tile.tileset.isometricCell;
  const projection = cell ? isometric(cell.width, cell.height) : scaling(1, 1);
  const corner = cell ? translation(cell.width / 2, tile.height - cell.height) : translation(0, 0);
  return tile.colliders.flatMap((collider) => {
    const { x, y } = apply(projection, { x: collider.number("x", 0), y: collider.number("y", 0) });
    const figure = figureOf(collider, { width: collider.number("width", 0), height: collider.number("height", 0) });
    const turn = rotation(collider.number("rotation", 0));
    return checkedShapes(collider, figure, inTurn(projection, turn, translation(x, y), corner, placeImage));
  });
}

/** The collision shapes of a tile on a layer, relative to its cell. A large tile stands on the cell's bottom left. */
export function shapesInCell(tile: TileDefinition, gid: number, cell: Size): Shape[] {
  const size = tile.tileset.fitsCell ? cell : tile;
  return colliderShapes(tile, inTurn(imageToBox(tile, gid, size), translation(0, cell.height - size.height)));
}
