export { build } from "./build";
export { closest } from "./closest";
export { pairs } from "./pairs";
export { query } from "./query";
export { firstBadRow, writeRows } from "./rows";
