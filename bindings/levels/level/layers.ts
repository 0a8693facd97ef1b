// What the readers of both editors hand to a level.
import type { Shape } from "../../index";
import type { LevelLayer, LevelObject, Properties, Tile } from "./types";

/** A layer of any kind, or a group. */
export interface LayerHeading extends LevelLayer {
  /** The groups that it is in. */
  groups: readonly LevelLayer[];
}

/** A figure drawn in a tile's collision editor. Its class and properties are its own alone. */
export interface Collider {
  type: string;
  properties: Properties;
  shapes(): Shape[];
}

/** One tile of a tileset with one set of flips, which any number of a layer's cells may hold. */
export interface TileVariant {
  tile: Tile;
  /** Their shapes are relative to the corner of the cell's picture. With none, it fills the cell. */
  colliders: readonly Collider[];
}

export interface PlacedObject {
  object: LevelObject;
  /** Those of the tile that it shows, where they lie in the level. */
  colliders: readonly Collider[];
}

export interface ObjectLayer {
  heading: LayerHeading;
  objects: PlacedObject[];
}
