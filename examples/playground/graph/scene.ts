import "./scene.css";
import type { Point } from "gamestruct";
import { palette } from "../drawing/palette";
import { Stage } from "../drawing/stage";
import { followPointer } from "../input/pointer";
import { button, choice } from "../page/controls";
import { box, element } from "../page/dom";
import { BACKEND_NAMES, formatCost } from "../page/format";
import type { RunningScene, Scene, SceneHost } from "../page/scene";
import { drawGraph, type Ends } from "./draw";
import { Outline } from "./outline";
import { makeTown, TOWN_SIZE } from "./town";
import { buildWorld, type Order, TreeWalk } from "./tree-walk";
import { buildGraph, type Searches, search } from "./waypoints";

const NODES_PER_SECOND = 14;
const SEARCHES = [
  { key: "aStar", title: "A*", readout: "A* visits" },
  { key: "breadthFirst", title: "Breadth first (BFS)", readout: "BFS visits" },
  { key: "depthFirst", title: "Depth first (DFS)", readout: "DFS visits" },
] as const;
const CARD_NAMES = { aStar: "A*", breadthFirst: "BFS", depthFirst: "DFS", tree: "Tree" };

export const graphScene: Scene = {
  name: "Graph",
  summary:
    "Three searches, each visiting nodes in its own order until it meets the goal. A* steers toward it, and finds the shortest way.",
  prompt: "Click a start and then a goal, in any of the maps.",
  legend: [
    { label: "Start", colour: palette.amber, mark: "dot" },
    { label: "Goal", colour: palette.red, mark: "dot" },
    { label: "Shortest path", colour: palette.teal, mark: "line" },
    { label: "Visited, in order; for A*, a dead end", colour: palette.blue, mark: "dot" },
    { label: "Not visited", colour: palette.wall, mark: "dot" },
  ],
  sources: ["graph/waypoints.ts", "graph/tree-walk.ts"],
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

  /** Where there is room for only one card. */
  function showCard(key: string): void {
    for (const card of cards.querySelectorAll("section")) card.classList.toggle("chosen", card.dataset.key === key);
  }

  function visitedSoFar(key: (typeof SEARCHES)[number]["key"]): number[] {
    return searches?.[key].slice(0, revealed) ?? [];
  }

  const cards = box("cards");
  view.append(choice("Show", CARD_NAMES, "aStar", showCard), cards);
  const stages = SEARCHES.map(({ key, title }) => {
    const stage = new Stage(cards.appendChild(card(key, title)), title);
    stage.world = TOWN_SIZE;
    followPointer(stage, { press: pick });
    return stage;
  });
  cards.append(treeCard());
  showCard("aStar");

  return {
    controls: [],
    update(seconds) {
      revealed += seconds * NODES_PER_SECOND;
    },
    draw() {
      for (const [i, { key }] of SEARCHES.entries()) {
        const visited = visitedSoFar(key);
        const path = key === "aStar" && visited.at(-1) === ends.goal ? searches?.shortest.path : undefined;
        drawGraph(stages[i], graph, ends, visited, path ?? []);
      }
    },
    readouts: () => ({
      "Running on": BACKEND_NAMES.ts,
      Cost: formatCost(searches?.shortest.cost ?? Number.NaN),
      ...Object.fromEntries(SEARCHES.map(({ key, readout }) => [readout, String(visitedSoFar(key).length || "–")])),
    }),
  };
}

function card(key: keyof typeof CARD_NAMES, title: string, ...contents: HTMLElement[]): HTMLElement {
  const section = element("section", { className: "card" }, element("h3", {}, title), ...contents);
  section.dataset.key = key;
  return section;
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
  return card("tree", "Tree", box("tree", outline.element, controls));
}
