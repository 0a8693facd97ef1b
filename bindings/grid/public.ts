export type { FlowField, SteeringField } from "./fields/field";
export { Grid } from "./grid";
export type { PathPoint } from "./map/points";
export type { GoalOptions, GridOptions, LineOptions, PathOptions, UnitOptions } from "./options";
export { PathFollower } from "./path-follower";
export type { GridJSON } from "./saving/json";
export type { Search } from "./search/sliced-search";
