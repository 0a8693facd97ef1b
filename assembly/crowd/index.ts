// All files here but records.ts and neighbours.ts are also TypeScript, and the other backend runs them as they stand.
import "../common/memory";
import "./records";

export { isVacant } from "./look";
export { moveBodies } from "./move";
export { findNeighbours } from "./neighbours";
export { sortBodies } from "./sort";
