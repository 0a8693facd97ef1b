import type { AgentStatus, Point, Rect } from "gamestruct";
import { Stage } from "../drawing/stage";
import { followPointer } from "../input/pointer";
import { button, choice } from "../page/controls";
import { BACKEND_NAMES, formatCount } from "../page/format";
import type { RunningScene, Scene, SceneHost } from "../page/scene";
import { cellsAround } from "../terrain";
import { Armies, type Unit } from "./armies";
import { ARMY_COLOURS, GROUND_COLOURS, WALL_COLOUR } from "./colours";
import { drawArmies } from "./draw";
import { LAND, pave } from "./land";

const TOOLS = { command: "Command", wall: "Wall", road: "Road", raze: "Raze" };
const FIRST_GOAL = { x: 49.5, y: 13.5 };
/** In CSS pixels. A press that strays less than this is a click, and not a box. */
const CLICK_SLACK = 6;
const NONE_SELECTED = "No unit is selected. Drag a box round some first.";

export const armiesScene: Scene = {
  name: "Armies",
  summary:
    "Infantry cross forests and mountains, cavalry and catapults favour the roads, and boats keep to the water, all in one crowd. They go round what you build, gather, and stay.",
  prompt: "Drag a box round units, then click or tap where they should go. Build in their way.",
  legend: [
    { label: "Infantry", colour: ARMY_COLOURS.infantry, mark: "dot" },
    { label: "Cavalry", colour: ARMY_COLOURS.cavalry, mark: "dot" },
    { label: "Catapults", colour: ARMY_COLOURS.catapults, mark: "dot" },
    { label: "Boats", colour: ARMY_COLOURS.boats, mark: "dot" },
    { label: "Wall", colour: WALL_COLOUR, mark: "square" },
    { label: "Forest", colour: GROUND_COLOURS.Forest, mark: "square" },
    { label: "Mountain", colour: GROUND_COLOURS.Mountain, mark: "square" },
    { label: "Road", colour: GROUND_COLOURS.Road, mark: "square" },
  ],
  sources: ["armies/armies.ts"],
  start,
};

function start({ view, backend, notify, refuse }: SceneHost): RunningScene {
  const stage = new Stage(view, "Armies on a map with roads and a river");
  const armies = new Armies(backend);
  const unitsThatAre = (status: AgentStatus): Unit[] => armies.units.filter(({ agent }) => agent.status === status);
  let tool: keyof typeof TOOLS = "command";
  /** Where the box began, or where the brush last was. */
  let anchor: Point;
  let box: Rect | undefined;
  stage.world = LAND;
  armies.order(FIRST_GOAL);

  function build(to: Point): void {
    const { grid } = armies;
    const steps = Math.ceil(Math.hypot(to.x - anchor.x, to.y - anchor.y)) + 1;
    const cells = Array.from({ length: steps + 1 }, (_, i) =>
      stage.cellAt({ x: anchor.x + ((to.x - anchor.x) * i) / steps, y: anchor.y + ((to.y - anchor.y) * i) / steps }),
    );
    if (tool === "road") pave(grid, cells);
    for (const { x, y } of cellsAround(grid, cells, tool === "wall" ? 0 : 1)) grid.setWall(x, y, tool === "wall");
    anchor = to;
    stage.invalidateBackdrop();
  }

  function stretchBox(to: Point): void {
    const [width, height] = [Math.abs(to.x - anchor.x), Math.abs(to.y - anchor.y)];
    if (!box && Math.max(width, height) < CLICK_SLACK * stage.pixel) return;
    box = { x: Math.min(anchor.x, to.x), y: Math.min(anchor.y, to.y), width, height };
    armies.select(box);
  }

  function update(seconds: number): void {
    armies.crowd.step(seconds);
    const names = new Intl.ListFormat("en").format(new Set(unitsThatAre("unreachable").map(({ kind }) => kind)));
    notify(names && `There is no way there for ${names}, so they wait as near as they can.`);
  }

  followPointer(stage, {
    press(point) {
      anchor = point;
      refuse("");
      if (tool !== "command") build(point);
    },
    drag: (point) => (tool === "command" ? stretchBox(point) : build(point)),
    release() {
      if (tool !== "command" || box) box = undefined;
      else if (armies.selected.length > 0) armies.order(anchor);
      else refuse(NONE_SELECTED);
    },
  });

  return {
    controls: [
      choice("Tool", TOOLS, tool, (chosen) => {
        tool = chosen;
      }),
      button("Select all", () => armies.select({ x: 0, y: 0, ...LAND })),
    ],
    setBackend: (chosen) => armies.setBackend(chosen),
    update,
    draw: () => drawArmies(stage, armies, box),
    readouts: () => ({
      "Running on": BACKEND_NAMES[armies.crowd.backend],
      Selected: formatCount(armies.selected.length),
      Marching: formatCount(unitsThatAre("moving").length),
      Arrived: formatCount(unitsThatAre("arrived").length),
    }),
  };
}
