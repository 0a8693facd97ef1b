import type { Mode, Suite } from "../harness/types";
import { collisionSuite } from "./collision";
import { containersSuite } from "./containers";
import { graphSuite } from "./graph";
import { gridSuite } from "./grid";
import { heapSuite } from "./heap";
import { levelsSuite } from "./levels";
import { pairsSuite } from "./pairs";
import { fourWaySuite, pathsSuite } from "./paths";
import { startupSuite } from "./startup";

/** By the name that the command takes. Making a suite is cheap: its scenes build their input only when asked. */
export const SUITES: Record<string, (mode: Mode) => Suite> = {
  paths: pathsSuite,
  paths4: fourWaySuite,
  grid: gridSuite,
  pairs: pairsSuite,
  collision: collisionSuite,
  heap: heapSuite,
  containers: containersSuite,
  graph: graphSuite,
  levels: levelsSuite,
  startup: startupSuite,
};
