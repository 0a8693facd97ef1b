export { advance, begin, endCell, expandedCount, traceAddress } from "./astar";
export { flood, seed, startFlood } from "./flood";
export { setGoals, setHeuristic } from "./goals";
export { jump } from "./jump";
export { setJumpCache } from "./jump-cache";
export { setNodes } from "./nodes";
export { resetOpenList } from "./open-list";
export { setCosts, setTerrain, tableAddress } from "./terrain";
