export type { ReadFile } from "./files/documents";
export { readLdtk } from "./ldtk/project";
export type {
  Level,
  LevelCellOptions,
  LevelGridOptions,
  LevelLayer,
  LevelObject,
  Properties,
  Selector,
  ShapeSource,
  Tile,
} from "./level/types";
export { readTiled, type TiledOptions } from "./tiled/map";
