import { seededRandom } from "../../../bench/support/random";
import { palette } from "../drawing/palette";
import { Stage } from "../drawing/stage";
import { button, choice, countSlider, toggle } from "../page/controls";
import { box } from "../page/dom";
import { BACKEND_NAMES, formatCount, formatTime } from "../page/format";
import type { RunningScene, Scene, SceneHost } from "../page/scene";
import { COSTS, cellsAround, hills, makeTerrain } from "../terrain";
import { drawCrowd } from "./draw";
import { Guide } from "./guide";
import source from "./guide.ts?raw";
import { Crowd } from "./units";

const COUNTS = [1000, 2500, 5000, 10_000, 20_000];
const TOOLS = { wall: "Wall", mud: "Mud", floor: "Erase", goal: "Goal" };

export const crowdScene: Scene = {
  name: "Crowd",
  summary: "Thousands of units share one flow field. Draw walls across their way, and all of them know at once.",
  legend: [
    { label: "Unit", colour: palette.amber, mark: "dot" },
    { label: "Cut off", colour: palette.red, mark: "dot" },
    { label: "Goal", colour: palette.teal, mark: "dot" },
    { label: "Wall", colour: palette.wall, mark: "square" },
    { label: `Mud, cost ${COSTS.mud}`, colour: palette.mud, mark: "square" },
    { label: "Flow, brighter near the goal", colour: palette.blue, mark: "line" },
  ],
  sources: { "crowd/guide.ts": source },
  start,
};

function start({ view, backend }: SceneHost): RunningScene {
  const stage = new Stage(view, "A crowd on a flow field");
  const { width, height } = stage.sizeWithArea(9000);
  const goal = { x: width >> 1, y: height >> 1 };
  const rock = hills(seededRandom(5), 5.5);
  const isClear = (x: number, y: number): boolean =>
    Math.hypot(x - goal.x, y - goal.y) < 9 || Math.min(x, y, width - 1 - x, height - 1 - y) < 2;
  const terrain = makeTerrain(width, height, (x, y) => (isClear(x, y) || rock(x, y) < 0.7 ? COSTS.floor : COSTS.wall));
  stage.world = terrain;

  let guide = new Guide(terrain, goal, backend);
  let crowd = new Crowd(5000, terrain);
  let tool: keyof typeof TOOLS = "wall";
  let showField = true;
  let fieldTime = 0;

  function reroute(edit: () => void): void {
    const began = performance.now();
    edit();
    fieldTime = performance.now() - began;
    stage.invalidateBackdrop();
  }

  stage.onStroke((cells) =>
    reroute(() => {
      if (tool === "goal") guide.moveGoal(cells[cells.length - 1]);
      else guide.paint(cellsAround(terrain, cells, tool === "wall" ? 1 : 2), COSTS[tool]);
    }),
  );
  reroute(() => guide.moveGoal(goal));

  return {
    controls: [
      choice("Tool", TOOLS, tool, (chosen) => {
        tool = chosen;
      }),
      countSlider("Count", COUNTS, crowd.units.length, (count) => {
        crowd = new Crowd(count, terrain);
      }),
      box(
        "row",
        toggle("Flow field", showField, (checked) => {
          showField = checked;
          stage.invalidateBackdrop();
        }),
        button("Clear map", () => {
          const cells = cellsAround(terrain, [goal], width + height);
          reroute(() => guide.paint(cells, COSTS.floor));
        }),
      ),
    ],
    setBackend(backend) {
      guide = new Guide(terrain, guide.goal, backend);
      reroute(() => guide.moveGoal(guide.goal));
    },
    update: (seconds) => crowd.update(guide, seconds),
    draw: () => drawCrowd(stage, guide, crowd.units, showField),
    readouts: () => ({
      "Running on": BACKEND_NAMES[guide.grid.backend],
      Units: formatCount(crowd.units.length),
      Arrived: formatCount(crowd.arrived),
      "Cut off": formatCount(crowd.cutOff),
      "New field": formatTime(fieldTime),
    }),
  };
}
