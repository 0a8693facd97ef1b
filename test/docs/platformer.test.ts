import { transformSync } from "esbuild";
import { expect, it } from "vitest";
import * as gamestruct from "../../bindings";
import { readPage } from "./markdown";

const { Polygon, Quadtree, penetration } = gamestruct;
const ROWS = [
  "#......................#",
  "#..........###.....#...#",
  "#.....................##",
  "#.....###.......##.....#",
  "#......................#",
  "###.........##.........#",
  "#......................#",
  "#..../####......#......#",
  "##########...###########",
];

function recipe() {
  const { code } = readPage("docs/recipes.md").blocks.find((block) => block.code.includes("export function bake("));
  const module = { exports: {} };
  const run = new Function("module", "require", "console", transformSync(code, { loader: "ts", format: "cjs" }).code);
  run(module, () => gamestruct, { log() {} });
  return module.exports;
}

it("the platformer's enemy gets to every ledge and back, by motions that its physics allows", () => {
  const level = new Quadtree();
  const slope = [
    { x: 0, y: 16 },
    { x: 16, y: 0 },
    { x: 16, y: 16 },
  ];
  ROWS.forEach((row, y) => {
    [...row].forEach((tile, x) => {
      if (tile === "#") level.insert({ x: 16 * x, y: 16 * y, width: 16, height: 16 }, { static: true });
      if (tile === "/") level.insert(new Polygon(slope, { x: 16 * x, y: 16 * y }), { static: true });
    });
  });
  const { graph, route, nodeAt } = recipe().bake(level, { x: 18, y: 114, width: 12, height: 14 });
  const ledges = [
    [1, 8],
    [1, 5],
    [7, 7],
    [7, 3],
    [12, 1],
    [13, 5],
    [16, 3],
    [19, 1],
    [16, 7],
    [22, 8],
  ];
  const nodes = ledges.map(([x, y]) => nodeAt({ x: 16 * x + 2, y: 16 * y - 14 }));
  expect(nodes).not.toContain(undefined);

  for (const from of nodes) {
    for (const to of [nodes[0], nodes[4], nodes[9]]) {
      const frames = [graph.getNode(from), ...route(from, to)];
      expect([nodeAt(frames.at(-1)), frames.length - 1]).toEqual([to, graph.findPath(from, to).cost]);
      const isAllowed = (body, at) =>
        Math.abs(body.x - frames[at].x) <= 2 + 1e-6 &&
        body.y - frames[at].y >= -6 &&
        Math.abs(body.y - frames[at].y) < 12 &&
        level.query(body).every((solid) => !(penetration(body, solid)?.depth > 1e-6));
      expect(frames.slice(1).every(isAllowed)).toBe(true);
    }
  }
});
