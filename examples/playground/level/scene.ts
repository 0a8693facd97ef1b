import type { Grid, Point } from "gamestruct";
import type { Level } from "gamestruct/levels";
import orchard from "../../phaser/public/orchard.tmj?raw";
import { palette } from "../drawing/palette";
import { Stage } from "../drawing/stage";
import type { ChosenFile } from "../input/dropped-files";
import { followPointer } from "../input/pointer";
import { longWalk } from "../long-walk";
import { choice, dropdown, filePicker, toggles } from "../page/controls";
import { box } from "../page/dom";
import { BACKEND_NAMES, formatCell, formatCost, noWay } from "../page/format";
import type { RunningScene, Scene, SceneHost } from "../page/scene";
import { drawLevel } from "./draw";
import { type Files, mapsAmong, readLevels } from "./files";
import { likelySolid, marksIn, toGrid } from "./solids";
import { Trip } from "./trip";

const TOOLS = { walk: "Walk there", put: "Start there" };
const ALL_SOLID = "Every cell is solid, so there is nowhere to stand. Switch something off.";
const NO_GUESS = "No name in this level says what is solid. Choose that in the list.";
const IN_A_WALL = "That cell is solid.";

export const levelScene: Scene = {
  name: "Your level",
  summary:
    "Open a Tiled map or an LDtk project, with the tileset and level files that it refers to. Pictures are not needed, and nothing leaves your computer.",
  prompt: "Open or drop a level, choose what is solid, and click or tap to walk.",
  legend: [
    { label: "You", colour: palette.amber, mark: "dot" },
    { label: "Solid", colour: palette.wall, mark: "square" },
    { label: "Object", colour: palette.blue, mark: "dot" },
    { label: "Path", colour: palette.teal, mark: "line" },
    { label: "Out of reach", colour: palette.red, mark: "dot" },
  ],
  sources: ["level/solids.ts", "level/files.ts", "level/trip.ts"],
  takesFiles: /./,
  start,
};

function start({ view, backend, notify }: SceneHost): RunningScene {
  const stage = new Stage(view, "Your level");
  const [levelList, solidList] = [box("stack"), box("stack")];
  /** Files that could not be opened, perhaps for want of another. */
  let incomplete: Files = new Map();
  let shown: { level: Level; solid: Set<string>; grid: Grid } | undefined;
  let trip: Trip | undefined;
  let tool: keyof typeof TOOLS = "walk";

  /** Shows why, if the library refuses. What was on show then stays. */
  async function explaining(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      notify((error as Error).message);
    }
  }

  function walk(grid: Grid, from: Point, goal: Point): void {
    trip = new Trip(grid, from, goal);
    notify(trip.route.status === "found" ? "" : noWay(goal, trip.route.path));
  }

  function show(level: Level, solid: Set<string>): void {
    const grid = toGrid(level, solid, backend);
    const last = level === shown?.level ? trip && { start: trip.route.path[0], goal: trip.goal } : undefined;
    const ends = last && !grid.isWall(last.start.x, last.start.y) ? last : longWalk(grid);
    shown = { level, solid, grid };
    stage.world = level;
    stage.invalidateBackdrop();
    trip = undefined;
    if (ends) walk(grid, ends.start, ends.goal);
    else notify(ALL_SOLID);
  }

  function enter(level: Level): void {
    const marks = marksIn(level);
    const solid = likelySolid(marks);
    solidList.replaceChildren(toggles("Solid", marks, solid, (chosen) => show(level, chosen)));
    show(level, solid);
    if (solid.size === 0) notify(NO_GUESS);
  }

  async function open(picked: Files): Promise<void> {
    // Files with no map among them are those that the last map asked for.
    const files = mapsAmong(picked).length > 0 ? picked : new Map([...incomplete, ...picked]);
    incomplete = files;
    const levels = await readLevels(files);
    incomplete = new Map();
    if (levels.length === 0) throw new Error("That project has no levels.");
    const names = Object.fromEntries(levels.map(([name], index) => [index, name]));
    enter(levels[0][1]);
    levelList.replaceChildren(dropdown("Level", names, (index) => explaining(() => enter(levels[Number(index)][1]))));
  }

  function openFiles(chosen: ChosenFile[]): void {
    const picked = chosen.flatMap(({ file }) => file ?? []);
    const named = async (file: File) => [file.name, await file.text()] as const;
    explaining(async () => open(new Map(await Promise.all(picked.map(named)))));
  }

  followPointer(stage, {
    press(point) {
      if (!shown || !trip) return;
      const cell = stage.cellAt(point);
      if (tool === "walk") walk(shown.grid, trip.follower, cell);
      else if (shown.grid.isWall(cell.x, cell.y)) notify(IN_A_WALL);
      else walk(shown.grid, cell, cell);
    },
  });
  explaining(() => open(new Map([["orchard.tmj", orchard]])));

  return {
    controls: [
      box("stack", filePicker("Open Tiled or LDtk files…", openFiles, { multiple: true }), levelList),
      choice("A click means", TOOLS, tool, (chosen) => {
        tool = chosen;
      }),
      solidList,
    ],
    openFiles,
    setBackend(chosen) {
      backend = chosen;
      if (shown) show(shown.level, shown.solid);
    },
    update: (seconds) => trip?.follower.advance(seconds * Math.max(6, stage.world.width / 5, stage.world.height / 5)),
    draw: () => shown && drawLevel(stage, shown.level, shown.grid, trip),
    readouts: () => ({
      "Running on": BACKEND_NAMES[shown?.grid.backend ?? backend],
      Cells: `${stage.world.width} × ${stage.world.height}`,
      Status: trip?.route.status === "found" ? (trip.follower.done ? "Arrived" : "Walking") : "No way",
      Cell: trip ? formatCell(trip.follower) : "–",
      Length: formatCost(trip?.route.cost ?? Infinity),
    }),
  };
}
