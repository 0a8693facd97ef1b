import "./scene.css";
import type { Point } from "gamestruct";
import { palette } from "../drawing/palette";
import { Stage } from "../drawing/stage";
import { button, choice } from "../page/controls";
import { box, element } from "../page/dom";
import { BACKEND_NAMES, formatCost } from "../page/format";
import type { RunningScene, Scene, SceneHost } from "../page/scene";
import { drawGraph, type Ends } from "./draw";
import { Outline } from "./outline";
import { makeTown, TOWN_SIZE } from "./town";
import { buildWorld, type Order, TreeWalk } from "./tree-walk";
import treeSource from "./tree-walk.ts?raw";
import { buildGraph, type Searches, search } from "./waypoints";
import graphSource from "./waypoints.ts?raw";

const NODES_PER_SECOND = 14;

export const graphScene: Scene = {
  name: "Graph",
  summary:
    "Click a start and then a goal, in any of the three maps. A* finds the shortest way; the traversals visit nodes in their own order until they meet the goal.",
  legend: [
    { label: "Start", colour: palette.amber, mark: "dot" },
    { label: "Goal", colour: palette.red, mark: "dot" },
    { label: "Shortest path", colour: palette.teal, mark: "line" },
    { label: "Visited, in order", colour: palette.blue, mark: "dot" },
    { label: "Not visited", colour: palette.wall, mark: "dot" },
  ],
  sources: { "graph/waypoints.ts": graphSource, "graph/tree-walk.ts": treeSource },
  fixedBackend: { shown: "ts", reason: "Graph and Tree are TypeScript only, so there is nothing to switch here." },
  start,
};

function start({ view, notify }: SceneHost): RunningScene {
  const { places, roads } = makeTown();
  const graph = buildGraph(places, roads);
  let ends: Ends = { start: 25, goal: 14 };
  let searches: Searches | undefined = search(graph, 25, 14);
  let revealed = 0;

  function pick(point: Point): void {
    const distances = places.map(({ x, y }) => Math.hypot(x - point.x, y - point.y));
    const id = distances.indexOf(Math.min(...distances));
    ends = searches ? { start: id, goal: undefined } : { start: ends.start, goal: id };
    searches = searches ? undefined : search(graph, ends.start, id);
    revealed = 0;
    notify(searches ? "" : "Now click a goal.");
  }

  const stages = ["A*", "Breadth first (BFS)", "Depth first (DFS)"].map((title) => {
    const stage = new Stage(view.appendChild(card(title)), title);
    stage.world = TOWN_SIZE;
    stage.canvas.onclick = (event) => pick(stage.pointAt(event));
    return stage;
  });
  view.append(treeCard());

  return {
    controls: [],
    update(seconds) {
      revealed += seconds * NODES_PER_SECOND;
    },
    draw() {
      const orders = [searches?.shortest.path, searches?.breadthFirst, searches?.depthFirst];
      for (const [i, stage] of stages.entries())
        drawGraph(stage, graph, ends, orders[i]?.slice(0, revealed) ?? [], i === 0);
    },
    readouts: () => ({
      "Running on": BACKEND_NAMES.ts,
      Cost: formatCost(searches?.shortest.cost ?? Number.NaN),
      "A* visits": String(searches?.shortest.expanded ?? "–"),
      "BFS visits": String(searches?.breadthFirst.length ?? "–"),
      "DFS visits": String(searches?.depthFirst.length ?? "–"),
    }),
  };
}

function card(title: string, ...contents: HTMLElement[]): HTMLElement {
  return element("section", { className: "card" }, element("h3", {}, title), ...contents);
}

function treeCard(): HTMLElement {
  const world = buildWorld();
  const outline = new Outline(world);
  let order: Order = "preorder";
  let walk = new TreeWalk(world, order);

  function restart(newOrder = order): void {
    order = newOrder;
    walk = new TreeWalk(world, order);
    outline.show([]);
  }

  function step(): void {
    if (walk.step()) outline.show(walk.visited);
    else restart();
  }

  const orders = choice<Order>("Order", { preorder: "Preorder", postorder: "Postorder" }, order, restart);
  const controls = box(
    "stack",
    orders,
    button("Step", step, "primary"),
    button("Restart", () => restart()),
  );
  return card("Tree", box("tree", outline.element, controls));
}
