import type { World } from "./world";

/** What a crowd needs of a grid, beyond its public calls. */
export interface GridInside<Grid> {
  /** It throws once the grid is disposed. */
  world(): World;
  /** A copy on which a diagonal step needs both side cells open. */
  withoutCornerCutting(): Grid;
}

/** Each grid's, by the grid. A crowd that took them from the class would bring all of it into every bundle. */
export const gridInsides = /* @__PURE__ */ new WeakMap<object, GridInside<unknown>>();
