import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { medianMs } from "../harness/targets";
import {
  type Contender,
  type Mode,
  onBothBackends,
  type Scene,
  type Suite,
  type Trial,
  trial,
  WASM,
  withRelease,
} from "../harness/types";
import { timed } from "../support/timed";

/** Times a whole process that runs `source` as a module. It is right if it ends well. */
function processTrial(name: string, source: string): Trial {
  const file = join("build", "bench", `first-use-${name}.js`);
  writeFileSync(file, source);
  return trial({
    cases: 1,
    run: () => timed(() => spawnSync(process.execPath, [file], { stdio: "ignore" }).status),
    check: ([status]) => status === 0,
    reportedMs: ([, ms]) => ms,
  });
}

const ours = onBothBackends(async (_, backend) =>
  processTrial(
    backend,
    `const { Grid } = await import("gamestruct");
    const grid = new Grid(64, 64, { backend: "${backend}" });
    if (grid.findPath({ x: 0, y: 0 }, { x: 63, y: 63 }).path.length !== 64) process.exit(1);`,
  ),
);

const empty: Contender = { name: "an empty process", role: "baseline", start: async () => processTrial("empty", "") };

export function startupSuite(mode: Mode): Suite {
  const scene: Scene = {
    name: "Start Node, import, make a 64×64 grid, find a path",
    unit: "process",
    build: () => undefined,
    contenders: [...withRelease(ours), empty],
    patience: mode === "toy" ? 1 : 4,
  };
  return {
    title: "First use",
    scenes: [scene],
    targets: [
      {
        label: "First use on wasm, over an empty process",
        figure: (results) => medianMs(results, scene, WASM) - medianMs(results, scene, empty.name),
        unit: " ms",
        bound: { atMost: 10 },
      },
    ],
  };
}
