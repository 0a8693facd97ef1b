export type { FlowField } from "./flow-field";
export { Grid } from "./grid";
export type { GridOptions, PathOptions, UnitOptions } from "./options";
export { PathFollower, type PathPoint } from "./path-follower";
export type { Search } from "./search";
