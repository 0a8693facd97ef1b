export { PathFollower } from "./path-follower";
export type { PathPoint, PathResult } from "./result";
