// How a search loop ends. bindings/grid/kernel.ts has the same numbers.
export const FOUND = 0;
export const EXHAUSTED = 1;
export const PAUSED = 2;
export const NO_MEMORY = 3;
