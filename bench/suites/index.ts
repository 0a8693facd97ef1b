import type { Mode, Suite } from "../harness/types";
import { collisionSuite } from "./collision";
import { containersSuite } from "./containers";
import { crowdsSuite } from "./crowds";
import { graphSuite } from "./graph";
import { gridSuite } from "./grid";
import { heapSuite } from "./heap";
import { hexSuite } from "./hex";
import { levelsSuite } from "./levels";
import { navmeshSuite } from "./navmesh";
import { pairsSuite } from "./pairs";
import { pathOptionsSuite } from "./path-options";
import { fourWaySuite, pathsSuite } from "./paths";
import { shapesSuite } from "./shapes";
import { stallsSuite } from "./stalls";
import { startupSuite } from "./startup";
import { terrainSuite } from "./terrain";

/** By the name that the command takes. Making a suite is cheap: its scenes build their input only when asked. */
export const SUITES: Record<string, (mode: Mode) => Suite> = {
  paths: pathsSuite,
  paths4: fourWaySuite,
  terrain: terrainSuite,
  options: pathOptionsSuite,
  grid: gridSuite,
  hex: hexSuite,
  stalls: stallsSuite,
  pairs: pairsSuite,
  collision: collisionSuite,
  shapes: shapesSuite,
  heap: heapSuite,
  containers: containersSuite,
  graph: graphSuite,
  navmesh: navmeshSuite,
  crowds: crowdsSuite,
  levels: levelsSuite,
  startup: startupSuite,
};
