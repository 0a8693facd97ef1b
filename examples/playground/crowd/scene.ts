import type { Point } from "gamestruct";
import { allowedStroke } from "../brush";
import { palette } from "../drawing/palette";
import { Stage } from "../drawing/stage";
import { onStroke } from "../input/pointer";
import { button, choice, countSlider, toggle } from "../page/controls";
import { box } from "../page/dom";
import { BACKEND_NAMES, formatCount } from "../page/format";
import type { RunningScene, Scene, SceneHost } from "../page/scene";
import { allCells, COSTS, cellsAround } from "../terrain";
import { drawCrowd } from "./draw";
import { type Plain, rockyPlain, stretched } from "./plain";
import { Throng } from "./throng";

const COUNTS = [1000, 2000, 3000, 5000];
const TOOLS = { wall: "Wall", mud: "Mud", floor: "Erase", goal: "Goal" };
const WORLD_AREA = 9000;
const ALL_CUT_OFF = "The goal is walled in, so no unit can reach it. Erase a gap, or move it with the Goal tool.";
const SOME_CUT_OFF = "The red units are walled off from the goal. Erase a gap to let them through.";
const GOAL_IN_WALL = "The goal cannot stand in a wall.";
const WALL_ON_GOAL = "No wall is built on the goal itself. The Goal tool moves it.";

export const crowdScene: Scene = {
  name: "Crowd",
  summary:
    "Thousands of bodies with one order. They jostle through gaps, keep out of walls and each other, and go round whatever you draw.",
  prompt: "Drag to draw walls across their way.",
  legend: [
    { label: "Unit", colour: palette.amber, mark: "dot" },
    { label: "Cut off", colour: palette.red, mark: "dot" },
    { label: "Goal", colour: palette.teal, mark: "dot" },
    { label: "Wall", colour: palette.wall, mark: "square" },
    { label: `Mud, cost ${COSTS.mud}`, colour: palette.mud, mark: "square" },
    { label: "Flow, brighter near the goal", colour: palette.blue, mark: "line" },
  ],
  sources: ["crowd/throng.ts"],
  start,
};

function start({ view, backend, notify, refuse }: SceneHost): RunningScene {
  const stage = new Stage(view, "A crowd on its way to one goal");
  stage.world = stage.sizeWithArea(WORLD_AREA);
  let throng = new Throng(rockyPlain(stage.world), backend);
  /** The map as it was last edited. Other shapes are stretched from it, so turning a phone and back loses nothing. */
  let drawn: Plain = { terrain: throng.terrain, goal: throng.goal };
  let tool: keyof typeof TOOLS = "wall";
  let showField = true;
  let count = 2000;
  let arrived = 0;
  let cutOff = 0;

  function noteEdit(): void {
    drawn = { terrain: throng.terrain, goal: throng.goal };
    stage.invalidateBackdrop();
  }

  function moveGoal(cell: Point): void {
    const isWall = throng.grid.isWall(cell.x, cell.y);
    refuse(isWall ? GOAL_IN_WALL : "");
    if (isWall) return;
    throng.moveGoal(cell);
    noteEdit();
  }

  function paint(cells: Point[], cost: number): void {
    const { terrain, goal } = throng;
    const stroke = allowedStroke(terrain, cells, cost, ({ x, y }) =>
      x === goal.x && y === goal.y ? WALL_ON_GOAL : "",
    );
    refuse(stroke.reason);
    throng.paint(stroke.cells, cost);
    noteEdit();
  }

  function update(seconds: number): void {
    if (stage.isMisshapen) {
      stage.world = stage.sizeWithArea(WORLD_AREA);
      throng = new Throng(stretched(drawn, stage.world), throng.crowd.backend);
      stage.invalidateBackdrop();
    }
    if (throng.crowd.size !== count) throng.setCount(count);
    const tally = throng.step(seconds);
    arrived += tally.arrived;
    cutOff = tally.cutOff;
    notify(cutOff === throng.crowd.size ? ALL_CUT_OFF : cutOff > 0 ? SOME_CUT_OFF : "");
  }

  onStroke(stage, (cells) => {
    if (tool === "goal") moveGoal(cells[cells.length - 1]);
    else paint(cellsAround(throng.terrain, cells, tool === "wall" ? 1 : 2), COSTS[tool]);
  });

  return {
    controls: [
      choice("Tool", TOOLS, tool, (chosen) => {
        tool = chosen;
      }),
      countSlider("Count", COUNTS, count, (chosen) => {
        count = chosen;
      }),
      box(
        "row",
        toggle("Flow field", showField, (checked) => {
          showField = checked;
          stage.invalidateBackdrop();
        }),
        button("Clear map", () => paint(allCells(throng.terrain), COSTS.floor)),
      ),
    ],
    setBackend: (chosen) => throng.setBackend(chosen),
    update,
    draw: () => drawCrowd(stage, throng, showField),
    readouts: () => ({
      "Running on": BACKEND_NAMES[throng.crowd.backend],
      Units: formatCount(throng.crowd.size),
      Arrived: formatCount(arrived),
      "Cut off": formatCount(cutOff),
    }),
  };
}
