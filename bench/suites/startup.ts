import { spawnSync } from "node:child_process";
import { type Contender, type Mode, onBothBackends, type Scene, type Suite, type Trial, trial } from "../harness/types";
import { timed } from "../support/timed";

/** Times a whole process that runs `source` as a module. It is right if it ends well. */
function processTrial(source: string): Trial {
  // From here, "gamestruct" means the same package as it does to this worker, which may be the release.
  const options = { cwd: new URL(".", import.meta.url), stdio: "ignore" } as const;
  return trial({
    cases: 1,
    run: () => timed(() => spawnSync(process.execPath, ["--input-type=module", "--eval", source], options).status),
    check: ([status]) => status === 0,
    reportedMs: ([, ms]) => ms,
  });
}

const ours = onBothBackends(async (_, backend) =>
  processTrial(
    `const { Grid } = await import("gamestruct");
    const grid = new Grid(64, 64, { backend: "${backend}" });
    if (grid.findPath({ x: 0, y: 0 }, { x: 63, y: 63 }).path.length !== 64) process.exit(1);`,
  ),
);

const empty: Contender = { name: "an empty process", role: "baseline", start: async () => processTrial(";") };

export function startupSuite(mode: Mode): Suite {
  const scene: Scene = {
    name: "Start Node, import, make a 64×64 grid, find a path",
    unit: "process",
    build: () => undefined,
    contenders: [...ours, empty],
    startsProcesses: true,
    isShown: true,
    patience: mode === "toy" ? 1 : 4,
  };
  return { title: "First use", scenes: [scene] };
}
