export { PathFollower, type PathFollowerJSON } from "./path-follower";
export type { PathPoint, PathResult } from "./result";
