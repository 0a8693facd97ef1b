import type { Point } from "gamestruct";
import { seededRandom } from "../../../bench/support/random";
import { allowedStroke } from "../brush";
import { palette } from "../drawing/palette";
import { Stage } from "../drawing/stage";
import { onStroke } from "../input/pointer";
import { button, choice, countSlider, toggle } from "../page/controls";
import { box } from "../page/dom";
import { BACKEND_NAMES, formatCount, formatTime } from "../page/format";
import type { RunningScene, Scene, SceneHost } from "../page/scene";
import type { Size } from "../size";
import { allCells, COSTS, cellsAround, hills, makeTerrain, stretched, stretchedCell, type Terrain } from "../terrain";
import { drawCrowd } from "./draw";
import { Guide } from "./guide";
import { Crowd } from "./units";

const COUNTS = [1000, 2500, 5000, 10_000, 20_000];
const TOOLS = { wall: "Wall", mud: "Mud", floor: "Erase", goal: "Goal" };
const WORLD_AREA = 9000;
const ALL_CUT_OFF = "The goal is walled in, so no unit can reach it. Erase a gap, or move it with the Goal tool.";
const SOME_CUT_OFF = "The red units are walled off from the goal. Erase a gap to let them through.";
const GOAL_IN_WALL = "The goal cannot stand in a wall.";
const WALL_ON_GOAL = "No wall is built on the goal itself. The Goal tool moves it.";

export const crowdScene: Scene = {
  name: "Crowd",
  summary: "Thousands of units share one flow field. Draw walls across their way, and all of them know at once.",
  prompt: "Drag to draw walls across their way.",
  legend: [
    { label: "Unit", colour: palette.amber, mark: "dot" },
    { label: "Cut off", colour: palette.red, mark: "dot" },
    { label: "Goal", colour: palette.teal, mark: "dot" },
    { label: "Wall", colour: palette.wall, mark: "square" },
    { label: `Mud, cost ${COSTS.mud}`, colour: palette.mud, mark: "square" },
    { label: "Flow, brighter near the goal", colour: palette.blue, mark: "line" },
  ],
  sources: ["crowd/guide.ts", "crowd/units.ts"],
  start,
};

function start({ view, backend, notify }: SceneHost): RunningScene {
  const stage = new Stage(view, "A crowd on a flow field");
  const size = stage.sizeWithArea(WORLD_AREA);
  const centre = { x: size.width >> 1, y: size.height >> 1 };
  let guide = new Guide(rockyPlain(size, centre), centre, backend);
  let crowd = new Crowd(5000, guide);
  /** The map as it was last edited. Other shapes are stretched from it, so turning a phone and back loses nothing. */
  let drawn: Pick<Guide, "terrain" | "goal"> = guide;
  let tool: keyof typeof TOOLS = "wall";
  let showField = true;
  let fieldTime = 0;
  /** Why the last stroke did not do all that was asked. */
  let refusal = "";
  stage.world = size;

  function reroute(edit: () => void): void {
    const began = performance.now();
    edit();
    fieldTime = performance.now() - began;
    drawn = guide;
    crowd.noteNewField();
    stage.invalidateBackdrop();
  }

  function moveGoal(cell: Point): void {
    refusal = guide.grid.isWall(cell.x, cell.y) ? GOAL_IN_WALL : "";
    if (!refusal) reroute(() => guide.moveGoal(cell));
  }

  function paint(cells: Point[], cost: number): void {
    const { terrain, goal } = guide;
    const stroke = allowedStroke(terrain, cells, cost, ({ x, y }) =>
      x === goal.x && y === goal.y ? WALL_ON_GOAL : "",
    );
    refusal = stroke.reason;
    reroute(() => guide.paint(stroke.cells, cost));
  }

  function newCrowd(count: number): void {
    crowd = Object.assign(new Crowd(count, guide), { arrived: crowd.arrived });
  }

  function reshape(): void {
    stage.world = stage.sizeWithArea(WORLD_AREA);
    const goal = stretchedCell(drawn.goal, drawn.terrain, stage.world);
    guide = new Guide(stretched(drawn.terrain, stage.world), goal, guide.grid.backend);
    if (guide.grid.isWall(goal.x, goal.y)) guide.paint([goal], COSTS.floor);
    newCrowd(crowd.units.length);
    stage.invalidateBackdrop();
  }

  function update(seconds: number): void {
    if (stage.isMisshapen) reshape();
    crowd.update(seconds);
    notify(crowd.cutOff === crowd.units.length ? ALL_CUT_OFF : refusal || (crowd.cutOff > 0 ? SOME_CUT_OFF : ""));
  }

  onStroke(stage, (cells) => {
    if (tool === "goal") moveGoal(cells[cells.length - 1]);
    else paint(cellsAround(guide.terrain, cells, tool === "wall" ? 1 : 2), COSTS[tool]);
  });
  moveGoal(centre);

  return {
    controls: [
      choice("Tool", TOOLS, tool, (chosen) => {
        tool = chosen;
      }),
      countSlider("Count", COUNTS, crowd.units.length, newCrowd),
      box(
        "row",
        toggle("Flow field", showField, (checked) => {
          showField = checked;
          stage.invalidateBackdrop();
        }),
        button("Clear map", () => paint(allCells(guide.terrain), COSTS.floor)),
      ),
    ],
    setBackend: (backend) => reroute(() => guide.setBackend(backend)),
    update,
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

/** Clear round `goal` and along the edges. */
function rockyPlain({ width, height }: Size, goal: Point): Terrain {
  const rock = hills(seededRandom(5), 5.5);
  const isClear = (x: number, y: number): boolean =>
    Math.hypot(x - goal.x, y - goal.y) < 9 || Math.min(x, y, width - 1 - x, height - 1 - y) < 2;
  return makeTerrain(width, height, (x, y) => (isClear(x, y) || rock(x, y) < 0.7 ? COSTS.floor : COSTS.wall));
}
