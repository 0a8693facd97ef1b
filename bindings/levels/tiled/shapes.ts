// Where Tiled draws an object, or the collision shapes of a tile.
import type { Shape } from "../../index";
import type { Size } from "../cells/tiling";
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
import type { Drawing } from "./drawings";
import type { View } from "./orientation";
import { FLIP_DIAGONAL, FLIP_X, FLIP_Y, type TileDefinition, TURN_120 } from "./tilesets";

/** `shapesOf`, with the object named in the error when its outline is one that no polygon can have. */
export function checkedShapes(object: Fields, figure: Figure, transform: Transform): Shape[] {
  try {
    return shapesOf(figure, transform);
  } catch (error) {
    return object.fail(`its outline makes no shape. ${(error as Error).message.replace(/\.$/, "")}`);
  }
}

/** From the pixels of a tile's image to where it is drawn in a box of `size`, whose top left is 0, 0. */
export function imageToBox(tile: TileDefinition, gid: number, size: Size, { isHexagonal }: View): Transform {
  const { offset, keepsAspect } = tile.tileset;
  let scaleX = size.width / tile.width;
  let scaleY = size.height / tile.height;
  if (keepsAspect) scaleX = scaleY = Math.min(scaleX, scaleY);
  // A diagonal flip swaps the sides of the box, which keeps its bottom left corner.
  const isTransposed = !isHexagonal && (gid & FLIP_DIAGONAL) !== 0;
  const shift = isTransposed ? (size.height - size.width) / 2 : 0;
  return inTurn(
    translation(-tile.width / 2, -tile.height / 2),
    scaling(scaleX, scaleY),
    isTransposed ? transposition() : scaling(1, 1),
    scaling(gid & FLIP_X ? -1 : 1, gid & FLIP_Y ? -1 : 1),
    rotation(isHexagonal ? (gid & FLIP_DIAGONAL ? 60 : 0) + (gid & TURN_120 ? 120 : 0) : 0),
    translation(size.width / 2 + offset.x * scaleX + shift, size.height / 2 + offset.y * scaleY + shift),
  );
}

/** From the pixels of a tile's image to its cell's picture. A large tile stands on the bottom left of that. */
export function imageToCell(tile: TileDefinition, gid: number, view: View): Transform {
  const { cell } = view.cells;
  const size = tile.tileset.fitsCell ? cell : tile;
  return inTurn(imageToBox(tile, gid, size, view), translation(0, cell.height - size.height));
}

/** The shapes of one of a tile's colliders, given the transform that places its image. */
export function colliderShapes(tile: TileDefinition, collider: Drawing, placeImage: Transform): Shape[] {
  const cell = tile.tileset.isometricCell;
  const projection = cell ? isometric(cell.width, cell.height) : scaling(1, 1);
  const corner = cell ? translation(cell.width / 2, tile.height - cell.height) : translation(0, 0);
  const { x, y } = apply(projection, collider);
  const place = inTurn(projection, rotation(collider.degrees), translation(x, y), corner, placeImage);
  return checkedShapes(collider.source, collider.figure, place);
}
