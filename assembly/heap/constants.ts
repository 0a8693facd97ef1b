// Imported by both the AssemblyScript and the TypeScript.

/** The place of the first entry. Starting here puts each set of siblings at a multiple of four. */
export const ROOT = 3;
/** The place of an id that is not held, so that zeroed memory holds none. */
export const NOT_HELD = 0;
/** Places that hold no entry: those before the root, and four after the last. */
export const SPARE_PLACES = ROOT + 4;
/** The keys start a cache line into the block, after its `HeapLayout`. */
export const KEYS_OFFSET = 64;

/** The sort leaves a bucket of at most this many entries to insertion. */
export const MAX_INSERTION_RUN = 24;
/** How many entries are sampled to choose the scale of the buckets, and into how many bins, one bit each. */
export const SAMPLE_SIZE = 12;
export const SAMPLE_BINS = 32;
