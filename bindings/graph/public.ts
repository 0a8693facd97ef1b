export { Graph } from "./graph";
export type { GraphOptions } from "./options";
