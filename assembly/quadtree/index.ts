export { build } from "./build";
export { cellPairs } from "./cell-pairs";
export { closest } from "./closest";
export { pairs } from "./pairs";
export { query } from "./query";
export { firstBadRow, writeRows } from "./rows";
