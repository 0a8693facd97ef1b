export { HexGrid } from "./hex-grid";
export type { HexGridJSON } from "./json";
export type { HexGridOptions, HexPathOptions, HexTileOptions, HexUnitOptions } from "./options";
