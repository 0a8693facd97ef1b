export { Graph } from "./graph";
export type { GraphJSON } from "./json";
export type { GraphOptions } from "./options";
