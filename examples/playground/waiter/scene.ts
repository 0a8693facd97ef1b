import type { GridOptions, PathOptions, Point } from "gamestruct";
import { allowedStroke } from "../brush";
import { palette } from "../drawing/palette";
import { Stage } from "../drawing/stage";
import type { ChosenFile } from "../input/dropped-files";
import { readChosen } from "../input/file-text";
import { onStroke } from "../input/pointer";
import { choice, dropdown, filePicker, toggle } from "../page/controls";
import { box, element } from "../page/dom";
import { BACKEND_NAMES, formatCell, formatCost, formatCount, formatTime, noWay } from "../page/format";
import type { RunningScene, Scene, SceneHost } from "../page/scene";
import { COSTS, cellsAround } from "../terrain";
import { drawWaiter } from "./draw";
import { LEVEL_NAMES, type Level, makeLevel, readLevel } from "./levels";
import { Waiter } from "./waiter";

const TOOLS = { walk: "Walk", wall: "Wall", mud: "Mud", floor: "Erase" };
const ALGORITHM_NAMES = { astar: "A*", dijkstra: "Dijkstra", jps: "Jump points" };
const ALGORITHMS: Record<keyof typeof ALGORITHM_NAMES, PathOptions> = {
  astar: { algorithm: "astar", partial: true },
  dijkstra: { algorithm: "astar", heuristic: "none", partial: true },
  jps: { algorithm: "jps" },
};
const DIAGONALS = {
  noCornerCutting: "Without cutting corners",
  cornerCutting: "Cutting corners",
  always: "Even between two walls",
  never: "Never",
};
const JPS_SKIPS = "Jump point search leaps over cells, so it has no explored area to show.";
const NO_SMOOTHING = "Smoothing would make diagonals, so with straight steps only he walks the cell path.";
const WHAT_TO_OPEN = "Open a Moving AI .map file, which starts with “type octile”.";
const UNDERFOOT = "No wall is built where he stands.";

export const waiterScene: Scene = {
  name: "Waiter",
  summary:
    "Click or tap, and he glides there by the cheapest way. Send him elsewhere in mid-step, or draw in his path. Change a setting, and he makes the same trip again.",
  prompt: "Click or tap where he should go, or choose a tool and draw.",
  legend: [
    { label: "Waiter", colour: palette.amber, mark: "dot" },
    { label: "Table or wall", colour: palette.wall, mark: "square" },
    { label: `Mud, cost ${COSTS.mud}`, colour: palette.mud, mark: "square" },
    { label: "Explored", colour: palette.explored, mark: "square" },
    { label: "Cell path", colour: palette.blue, mark: "line" },
    { label: "Smoothed path", colour: palette.teal, mark: "line" },
    { label: "Out of reach", colour: palette.red, mark: "dot" },
  ],
  sources: ["waiter/waiter.ts"],
  takesFiles: /\.map$/i,
  start,
};

function start({ view, backend, notify, refuse }: SceneHost): RunningScene {
  const stage = new Stage(view, "The waiter's room");
  const gridOptions: GridOptions = { backend };
  const settings = {
    tool: "walk" as keyof typeof TOOLS,
    algorithm: "astar" as keyof typeof ALGORITHMS,
    showExplored: true,
    smooth: true,
  };
  let waiter: Waiter;
  let explored: Point[] = [];
  let planningTime = 0;

  /** Runs one of the waiter's searches with the present settings, and explains what is unusual about its result. */
  function plan(search: (options: PathOptions, smooth: boolean) => void): void {
    const options = ALGORITHMS[settings.algorithm];
    const jumps = options.algorithm === "jps";
    const isFourWay = gridOptions.diagonals === "never";
    const began = performance.now();
    search(options, settings.smooth && !isFourWay);
    planningTime = performance.now() - began;
    explored = settings.showExplored && !jumps ? waiter.explore(options) : [];
    stage.invalidateBackdrop();

    const { route, goal } = waiter;
    if (route && route.status !== "found") notify(noWay(goal, route.path));
    else if (isFourWay && settings.smooth) notify(NO_SMOOTHING);
    else notify(jumps && settings.showExplored ? JPS_SKIPS : "");
  }

  function walkTo(goal: Point): void {
    plan((options, smooth) => waiter.walkTo(goal, options, smooth));
  }

  function change(changes: Partial<typeof settings>): void {
    Object.assign(settings, changes);
    plan((options, smooth) => waiter.repeatTrip(options, smooth));
  }

  function changeGrid(changes: GridOptions): void {
    waiter.setGridOptions(Object.assign(gridOptions, changes));
    change({});
  }

  function paint(centres: Point[], cost: number): void {
    const brushed = cellsAround(waiter.terrain, centres, Math.floor(4 * stage.pixel));
    const stroke = allowedStroke(waiter.terrain, brushed, cost, (cell) => (waiter.isUnderfoot(cell) ? UNDERFOOT : ""));
    for (const cell of stroke.cells) waiter.paint(cell, cost);
    plan((options, smooth) => waiter.reconsider(options, smooth));
    if (stroke.reason) refuse(stroke.reason);
  }

  function enter(level: Level): void {
    waiter = new Waiter(level.terrain, level.start, gridOptions);
    stage.world = level.terrain;
    walkTo(level.goal);
  }

  /** Opens the first that is a map. */
  async function openFiles(files: ChosenFile[]): Promise<void> {
    const faults: string[] = [];
    for (const chosen of files) {
      try {
        enter(readLevel(await readChosen(chosen), chosen.path));
        levelPicker.querySelector("select")?.append(openedFile);
        Object.assign(openedFile, { text: chosen.path, selected: true });
        return notify(
          [`Opened ${chosen.path}: ${waiter.grid.width} × ${waiter.grid.height} cells.`, ...faults].join(" "),
        );
      } catch (error) {
        faults.push((error as Error).message);
      }
    }
    notify([...faults, WHAT_TO_OPEN].join(" "));
  }

  onStroke(stage, (cells) => {
    if (settings.tool === "walk") walkTo(cells[cells.length - 1]);
    else paint(cells, COSTS[settings.tool]);
  });
  const levelPicker = dropdown("Map", LEVEL_NAMES, (name) => enter(makeLevel(name)));
  const openedFile = element("option", { hidden: true, disabled: true });
  enter(makeLevel("restaurant"));

  return {
    controls: [
      choice("Tool", TOOLS, settings.tool, (tool) => Object.assign(settings, { tool })),
      choice("Algorithm", ALGORITHM_NAMES, settings.algorithm, (algorithm) => change({ algorithm })),
      dropdown("Diagonal steps", DIAGONALS, (diagonals) => changeGrid({ diagonals })),
      box("stack", levelPicker, filePicker("Open a Moving AI .map file…", openFiles)),
      box(
        "row",
        toggle("Explored", settings.showExplored, (showExplored) => change({ showExplored })),
        toggle("Smoothed", settings.smooth, (smooth) => change({ smooth })),
      ),
    ],
    openFiles,
    setBackend: (backend) => changeGrid({ backend }),
    update: (seconds) => waiter.advance(seconds * Math.max(6, Math.max(waiter.grid.width, waiter.grid.height) / 5)),
    draw: () => drawWaiter(stage, waiter, explored),
    readouts() {
      const { grid, route, follower } = waiter;
      const isFound = route?.status === "found";
      const progress = follower.done ? "Arrived" : "Walking";
      return {
        "Running on": BACKEND_NAMES[grid.backend],
        Status: isFound ? progress : "No way",
        Cell: formatCell(follower),
        [isFound ? "Cost" : "Cost to nearest"]: formatCost(route?.cost ?? 0),
        Expanded: formatCount(route?.expanded ?? 0),
        Planning: formatTime(planningTime),
      };
    },
  };
}
