import type { Point } from "gamestruct";
import { Stage } from "../drawing/stage";
import { onStroke } from "../input/pointer";
import { choice, countSlider } from "../page/controls";
import { BACKEND_NAMES, formatCount } from "../page/format";
import type { LegendEntry, RunningScene, Scene, SceneHost } from "../page/scene";
import { Armies } from "./armies";
import { ARMY_COLOURS, GROUND_COLOURS } from "./colours";
import { drawArmies } from "./draw";
import { type Kind, LAND, pave } from "./land";

const SEARCHES = { exact: "Exact", approximate: "Approximate" };
const TOOLS = { rally: "Rally", road: "Road" };
/** Milliseconds of each frame. */
const BUDGETS = [1, 2, 4, 8];

export const armiesScene: Scene = {
  name: "Armies",
  summary:
    "Infantry cross forests and mountains, cavalry keep to the roads, and boats to the water, all on one grid. In each frame, as many units look for a better way as there is time for.",
  prompt: "Switch between exact and approximate, and watch the paths per frame. Click or tap to rally.",
  legend: [
    { label: "Infantry", colour: ARMY_COLOURS.infantry, mark: "dot" },
    { label: "Cavalry", colour: ARMY_COLOURS.cavalry, mark: "dot" },
    { label: "Boats", colour: ARMY_COLOURS.boats, mark: "dot" },
    ...Object.entries(GROUND_COLOURS).map(([label, colour]): LegendEntry => ({ label, colour, mark: "square" })),
  ],
  sources: ["armies/armies.ts"],
  start,
};

function start({ view, backend, notify }: SceneHost): RunningScene {
  const stage = new Stage(view, "Three armies on a map with roads");
  const armies = new Armies(backend);
  const settings = { search: "approximate" as keyof typeof SEARCHES, tool: "rally" as keyof typeof TOOLS, budget: 4 };
  let rallies: [Kind, Point][] = [];
  let rallyCell: Point | undefined;
  /** Since the figures were last shown. */
  let work = { frames: 0, paths: 0, expanded: 0 };
  /** The costs of sampled trips since the search was chosen. */
  let sampled = { count: 0, chosen: 0, exact: 0 };
  stage.world = LAND;

  function rally(cell: Point): void {
    rallies = armies.rally(cell);
    const short = rallies.filter(([, { x, y }]) => x !== cell.x || y !== cell.y).map(([kind]) => kind);
    const names = new Intl.ListFormat("en").format(short);
    notify(short.length > 0 ? `The ${names} cannot get there, and gather as near as they can.` : "");
  }

  function update(seconds: number): void {
    // A drag passes many cells in a frame, and only the last matters.
    if (rallyCell) rally(rallyCell);
    rallyCell = undefined;
    const results = armies.plan(settings.budget, settings.search === "approximate");
    work.frames++;
    work.paths += results.length;
    for (const { expanded } of results) work.expanded += expanded;
    armies.march(seconds);
  }

  /** Solves one more unit's trip both ways. */
  function sampleExtraCost(): string {
    const unit = armies.units[sampled.count++ % armies.units.length];
    sampled.chosen += armies.search(unit, settings.search === "approximate").cost;
    sampled.exact += armies.search(unit, false).cost;
    return `${Math.max(0, (100 * (sampled.chosen - sampled.exact)) / (sampled.exact || 1)).toFixed(1)}%`;
  }

  onStroke(stage, (cells) => {
    if (settings.tool === "rally") rallyCell = cells[cells.length - 1];
    else {
      pave(armies.grid, cells);
      stage.invalidateBackdrop();
    }
  });

  return {
    controls: [
      choice("Search", SEARCHES, settings.search, (search) => {
        settings.search = search;
        sampled = { count: 0, chosen: 0, exact: 0 };
      }),
      choice("Tool", TOOLS, settings.tool, (tool) => Object.assign(settings, { tool })),
      countSlider("Milliseconds a frame for paths", BUDGETS, settings.budget, (budget) => {
        settings.budget = budget;
      }),
    ],
    setBackend: (chosen) => armies.setBackend(chosen),
    update,
    draw: () => drawArmies(stage, armies, rallies),
    readouts() {
      const { frames, paths, expanded } = work;
      work = { frames: 0, paths: 0, expanded: 0 };
      return {
        "Running on": BACKEND_NAMES[armies.grid.backend],
        "Paths per frame": (paths / frames).toFixed(1),
        "Expanded each": formatCount(Math.round(expanded / paths)),
        "Dearer by": sampleExtraCost(),
        Arrived: formatCount(armies.arrivals),
      };
    },
  };
}
