export { flood, floodParamsAddress, seed, startFlood } from "./flood";
export { bindMap, layoutAddress, tableAddress } from "./map";
export { pooledEntry } from "./open-list";
export { paramsAddress, spaceAddress } from "./params";
export { advancePortals, bindPortals, emptyPortalQueue, reachPortal } from "./portals";
export { expandedCount, foundItem, nearestFoundItem, traceAddress } from "./progress";
export { advance, begin } from "./search";
export { setTileSlopes, tileChangesAddress, tileSummariesAddress } from "./tile-sides";
export { setTileCosts, settleTile, tileExitsAddress, tileTotalsAddress } from "./tiles";
