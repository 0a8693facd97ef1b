// Every tolerance on costs, with its reason. Those on shapes are in geometry/tolerances.ts, and the one that wasm needs
// too, LEAST_GAIN, is in assembly/grid/constants.ts.

// Sums of the same steps in another order differ by their rounding.

/** A sum that is over `maxCost` by no more than this share counts as within it. */
export const LIMIT_SLACK = 1e-12;
/** A straighter path may add up to this much more, and still be as cheap. */
export const STRAIGHT_SLACK = 1 + 1e-13;
/** The same for a step that is read back from the totals of a search by tiles. */
export const STEP_SLACK = 1 + 1e-14;
/** A smoothed line may be dearer than the legs that it replaces by this factor. */
export const EFFORT_SLACK = 1 + 1e-9;
/** A short cut that gains less than this is not taken, since the gain may be rounding. */
export const LEAST_SHORT_CUT = 1e-9;
/** In a flow field, ways whose costs differ by less than this share of a step are equally cheap. */
export const FIELD_TIE = 1e-6;
/** More than rounding can add up to along any way of a field, as a share of the largest total on it. */
export const FIELD_ROUNDING = 1e-8;
/** Many small moves of a follower that add up to a gap must arrive, whichever way their sum was rounded. */
export const ARRIVAL_SLACK = 1 + 1e-9;

// Searches break ties by bending costs, within the one part in a million that a path may be off.

/** Overstating the estimate by this share breaks ties toward the goal, and outweighs rounding. */
export const TIE_BREAK = 1e-7;
/** The same, as a factor, in a search by tiles. */
export const TILE_TIE_BREAK = 1 + 1e-10;
/** Where both kinds of step cost the same, a diagonal one is sought as dearer by this share, so that none is needless. */
export const DIAGONAL_NUDGE = 5e-7;
/** Keeps those in rank: the tie-break shrinks by this factor where there is a nudge, and both do where turns cost. */
export const FINER = 1e-3;
/** Widens `maxCost` for a run, so that neither those nor rounding hides a path that is just within it. */
export const COST_SLACK = 1 + 1e-6;

// Numbers too small for a method, which then gives way to a plainer one.

/** The portals' costs are float32, so a step's must lie between this and its inverse. */
export const LEAST_STEP = 1e-20;
/** With steps as small as this, the height of a flood's wave would be lost to rounding. */
export const LEAST_WAVE = 1e-290;
/** The square of a smaller distance between two nodes loses precision, or rounds to 0. */
export const LEAST_LENGTH = 1e-150;
