export type { FlowField } from "./fields/field";
export { Grid } from "./grid";
export type { GoalOptions, GridOptions, LineOptions, PathOptions, SightOptions, UnitOptions } from "./options";
export type { GridJSON } from "./saving/json";
export type { Search } from "./search/sliced-search";
