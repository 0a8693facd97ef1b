import type { Point } from "gamestruct";
import type { Level } from "gamestruct/levels";
import orchard from "../../phaser/public/orchard.tmj?raw";
import { palette } from "../drawing/palette";
import { Stage } from "../drawing/stage";
import type { ChosenFile } from "../input/dropped-files";
import { followPointer } from "../input/pointer";
import { choice, dropdown, filePicker, toggles } from "../page/controls";
import { box } from "../page/dom";
import { BACKEND_NAMES, formatCell, formatCost } from "../page/format";
import type { RunningScene, Scene, SceneHost } from "../page/scene";
import { drawLevel, type Shown } from "./draw";
import { LevelFiles, type NamedLevel } from "./files";
import { GridGround, MeshGround } from "./ground";
import { Solids } from "./solids";
import { Trip } from "./trip";

const TOOLS = { walk: "Walk there", put: "Start there", pick: "Flip tile" };
const GROUNDS = { grid: "Grid", mesh: "Mesh" };
const ALL_SOLID = "Everything is solid, so there is nowhere to stand. Switch something off.";
const NO_GUESS = "No name in this level says what is solid. Choose that in the list, or on the map with Flip tile.";
const IN_A_WALL = "That place is solid.";
const NO_TILE = "No tile lies there.";

export const levelScene: Scene = {
  name: "Your level",
  summary: "Walk a Tiled map of any orientation, or an LDtk project. No pictures are needed, and nothing is uploaded.",
  prompt: "Open a level, or drop it or its folder. Choose what is solid, and click or tap to walk.",
  legend: [
    { label: "You", colour: palette.amber, mark: "dot" },
    { label: "Solid", colour: palette.wall, mark: "square" },
    { label: "Object", colour: palette.blue, mark: "dot" },
    { label: "Mesh", colour: palette.green, mark: "outline" },
    { label: "Path", colour: palette.teal, mark: "line" },
    { label: "Out of reach", colour: palette.red, mark: "dot" },
  ],
  sources: ["level/ground.ts", "level/trip.ts", "level/solids.ts", "level/files.ts"],
  takesFiles: /./,
  start,
};

function start({ view, backend, notify, refuse }: SceneHost): RunningScene {
  const stage = new Stage(view, "Your level");
  const [levelList, groundList, solidList] = [box("stack"), box("stack"), box("stack")];
  const files = new LevelFiles();
  const solidChoices = new Map<string, boolean>();
  const settings = { backend, tool: "walk" as keyof typeof TOOLS, ground: "grid" as keyof typeof GROUNDS };
  let shown: Shown | undefined;
  /** It outlasts a time when everything is solid, so that he is then still where he was. */
  let trip: Trip | undefined;
  let canStand = false;
  /** Files are opened in the order in which they were chosen. */
  let opening = Promise.resolve();

  /** Shows why, if the library refuses. What was on show then stays. */
  function explaining(action: () => void): void {
    try {
      action();
    } catch (error) {
      notify((error as Error).message);
    }
  }

  function walk(from: Point, goal: Point): void {
    if (!shown) return;
    const { level, ground } = shown;
    trip = new Trip(ground, from, goal);
    const cell = formatCell(level.cellAt(trip.route.goal));
    notify(
      trip.route.status === "found" ? "" : `No way leads to that place in cell ${cell}, so he goes as near as he can.`,
    );
  }

  /** In the same level he stays where he is, or steps out of what has become solid. */
  function show(level: Level, solids: Solids): void {
    const isMesh = settings.ground === "mesh" || level.orientation === "staggered";
    const ground = isMesh
      ? new MeshGround(level, solids.isSolid)
      : new GridGround(level, solids.isSolid, settings.backend);
    if (level !== shown?.level) trip = undefined;
    const ends = trip ? { start: ground.nearestPoint(trip.follower), goal: trip.route.goal } : ground.longWalk();
    shown = { level, solids, ground };
    stage.world = level.bounds;
    stage.invalidateBackdrop();
    canStand = ends?.start !== undefined;
    if (ends?.start) walk(ends.start, ends.goal);
    else notify(ALL_SOLID);
  }

  function change(changes: Partial<typeof settings> = {}): void {
    Object.assign(settings, changes);
    explaining(() => shown && show(shown.level, shown.solids));
  }

  function listSolids(solids: Solids): void {
    const list = toggles("Solid", solids.switches, (name, isOn) => {
      solids.set(name, isOn);
      change();
    });
    solidList.replaceChildren(list);
  }

  function enter(level: Level): void {
    const solids = new Solids(level, solidChoices);
    show(level, solids);
    listSolids(solids);
    const hasGrid = level.orientation !== "staggered";
    const title = hasGrid ? "Walk on" : "Walk on (a staggered map has no grid)";
    const grounds = choice(title, GROUNDS, hasGrid ? settings.ground : "mesh", (ground) => change({ ground }));
    groundList.replaceChildren(Object.assign(grounds, { disabled: !hasGrid }));
    if (![...solids.switches.values()].includes(true)) notify(NO_GUESS);
  }

  function offer(levels: NamedLevel[], first: NamedLevel): void {
    const names = Object.fromEntries(levels.map(([name], index) => [index, name]));
    const list = dropdown("Level", names, (index) => explaining(() => enter(levels[Number(index)][1])));
    (list.querySelector("select") as HTMLSelectElement).selectedIndex = levels.indexOf(first);
    levelList.replaceChildren(list);
    enter(first[1]);
  }

  function openFiles(chosen: ChosenFile[]): void {
    opening = opening.then(async () => {
      const { opened, report } = await files.add(chosen);
      explaining(() => {
        if (opened.length > 0) offer(files.levels, opened[0]);
        if (report) notify(report);
      });
    });
  }

  function flipTile({ level, solids }: Shown, pixel: Point): void {
    const cell = level.cellAt(pixel);
    const tiles = level.tilesAt(cell.x, cell.y).reverse();
    const tile = tiles.find(solids.isSolid) ?? tiles.at(0);
    if (!tile) {
      refuse(NO_TILE);
      return;
    }
    solids.flip(tile);
    listSolids(solids);
    change();
  }

  function press({ x, y }: Point): void {
    if (!shown) return;
    const pixel = { x: shown.level.bounds.x + x, y: shown.level.bounds.y + y };
    if (settings.tool === "pick") flipTile(shown, pixel);
    else if (!canStand || !trip) refuse(ALL_SOLID);
    else if (settings.tool === "walk") walk(trip.follower, pixel);
    else if (shown.ground.isOpen(pixel)) walk(pixel, pixel);
    else refuse(IN_A_WALL);
  }

  followPointer(stage, { press });
  openFiles([{ path: "orchard.tmj", file: new File([orchard], "orchard.tmj") }]);

  return {
    controls: [
      box("stack", filePicker("Open Tiled or LDtk files…", openFiles, { multiple: true }), levelList),
      groundList,
      choice("A click means", TOOLS, settings.tool, (tool) => Object.assign(settings, { tool })),
      solidList,
    ],
    openFiles,
    setBackend: (backend) => change({ backend }),
    update(seconds) {
      const { width, height } = stage.world;
      if (shown && canStand)
        trip?.follower.advance(seconds * Math.max(6 * shown.level.tileHeight, width / 5, height / 5));
    },
    draw: () => shown && drawLevel(stage, shown, canStand ? trip : undefined),
    readouts() {
      const current = canStand ? trip : undefined;
      return {
        "Running on": BACKEND_NAMES[shown?.ground.backend ?? settings.backend],
        Cells: shown ? `${shown.level.width} × ${shown.level.height}` : "–",
        Status: current?.route.status === "found" ? (current.follower.done ? "Arrived" : "Walking") : "No way",
        Cell: shown && current ? formatCell(shown.level.cellAt(current.follower)) : "–",
        [shown?.ground instanceof MeshGround ? "Length in pixels" : "Length"]: formatCost(
          current?.route.cost ?? Infinity,
        ),
      };
    },
  };
}
