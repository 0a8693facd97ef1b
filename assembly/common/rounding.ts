// How both languages keep rounding from changing an answer. This file is valid as AssemblyScript and as TypeScript.

/** The relative width of a margin that covers a few dozen roundings. Bounds get it, so that they hide no overlap. */
export const ROUNDING_MARGIN = 1e-14;

// The squares of lengths outside this range would overflow or vanish, so such lengths are scaled first.
export const HUGE_LENGTH = 1e150;
export const TINY_LENGTH = 1e-150;
/** 2^600. Scaling by a power of two loses no bits. */
export const RESCALE = 4.149515568880993e180;
// A sum of squares within this range has lost nothing, and needs no scaling.
export const MIN_SAFE_SQUARE = 1e-290;
export const MAX_SAFE_SQUARE = 1e290;
