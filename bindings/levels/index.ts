export type { ReadFile } from "./files/documents";
export { readLdtk } from "./ldtk/project";
export type { Level, LevelGridOptions, LevelObject, Selector, Tile } from "./level/types";
export { readTiled } from "./tiled/map";
