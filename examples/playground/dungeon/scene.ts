import { palette } from "../drawing/palette";
import { Stage } from "../drawing/stage";
import { followPointer } from "../input/pointer";
import { button, countSlider, toggle } from "../page/controls";
import { box } from "../page/dom";
import { BACKEND_NAMES, formatCell, formatCount } from "../page/format";
import type { RunningScene, Scene, SceneHost } from "../page/scene";
import { drawDungeon } from "./draw";
import { Explorer } from "./explorer";
import { cellsMarked } from "./plan";

/** In cells. With less than 2 she would step diagonally into cells that she has not seen. */
const TORCHES = [2, 4, 7, 12, 20];
/** Cells a second. */
const SPEED = 8;
const GEM_COUNT = cellsMarked("*").length;
const ALL_FOUND = "She has found every gem.";

export const dungeonScene: Scene = {
  name: "Dungeon",
  summary:
    "Two floors in one grid, joined by stairs. She knows only what she has seen, takes the dark for open floor, and thinks again when it is not.",
  prompt: "Click or tap where she should go, even in the dark. Find the gems.",
  legend: [
    { label: "Explorer", colour: palette.amber, mark: "dot" },
    { label: "Rock", colour: palette.wall, mark: "square" },
    { label: "Remembered", colour: palette.remembered, mark: "square" },
    { label: "Thin wall", colour: palette.text, mark: "line" },
    { label: "Ledge, one way", colour: palette.green, mark: "line" },
    { label: "Stair", colour: palette.blue, mark: "square" },
    { label: "Gem", colour: palette.violet, mark: "dot" },
    { label: "Her plan", colour: palette.teal, mark: "line" },
  ],
  sources: ["dungeon/explorer.ts"],
  start,
};

function start({ view, backend, notify }: SceneHost): RunningScene {
  const stage = new Stage(view, "A dungeon of two floors");
  let torch = 7;
  let hasFog = true;
  let explorer = new Explorer(torch, backend);
  let drawnSight = explorer.inSight;
  stage.world = explorer.dungeon;

  function isBarred(): boolean {
    const { path, goal } = explorer;
    const end = path[path.length - 1];
    return end.x !== goal.x || end.y !== goal.y;
  }

  function update(seconds: number): void {
    explorer.advance(SPEED * seconds);
    if (explorer.inSight !== drawnSight) stage.invalidateBackdrop();
    drawnSight = explorer.inSight;
    if (isBarred()) notify(`She knows no way to ${formatCell(explorer.goal)}, and goes as near as she can.`);
    else notify(explorer.gems.length === 0 ? ALL_FOUND : "");
  }

  followPointer(stage, { press: (point) => explorer.walkTo(stage.cellAt(point)) });

  return {
    controls: [
      countSlider("Torch, in cells", TORCHES, torch, (radius) => {
        torch = radius;
        explorer.setTorch(radius);
      }),
      box(
        "row",
        toggle("Fog of war", hasFog, (checked) => {
          hasFog = checked;
          stage.invalidateBackdrop();
        }),
        button("Start again", () => {
          explorer = new Explorer(torch, explorer.map.backend);
        }),
      ),
    ],
    setBackend: (chosen) => explorer.setBackend(chosen),
    update,
    draw: () => drawDungeon(stage, explorer, hasFog),
    readouts: () => ({
      "Running on": BACKEND_NAMES[explorer.map.backend],
      Status: isBarred() ? "No way" : explorer.isWalking ? "Walking" : "Arrived",
      Cell: formatCell(explorer.follower),
      Surprises: formatCount(explorer.surprises),
      Gems: `${GEM_COUNT - explorer.gems.length} of ${GEM_COUNT}`,
    }),
  };
}
