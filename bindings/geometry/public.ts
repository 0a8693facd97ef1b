export type { Cone } from "./cone";
export type { PolygonJSON } from "./polygon/json";
export { Polygon, type PolygonOptions } from "./polygon/polygon";
export type { Circle, Point, Rect, Shape } from "./shapes";
