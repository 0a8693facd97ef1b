// The recipes say which options match another library's behaviour. These tests hold them against that library.
import fc from "fast-check";
import PF from "pathfinding";
import RBush from "rbush";
import { expect, it } from "vitest";
import { Grid, Quadtree } from "../../bindings";
import { readPage } from "./markdown";

const { prose } = readPage("docs/recipes.md");
const arrayOf = (item, length) => fc.array(item, { minLength: length, maxLength: length });

it.each(Object.keys(PF.DiagonalMovement))("gives the rule that matches PathFinding.js's %s", (rule) => {
  const [, diagonals] = prose.match(new RegExp(`DiagonalMovement\\.${rule}\`.*diagonals: "(\\w+)"`));
  const finder = new PF.AStarFinder({ diagonalMovement: PF.DiagonalMovement[rule] });
  fc.assert(
    fc.property(arrayOf(arrayOf(fc.constantFrom(0, 0, 1), 6), 5), (matrix) => {
      matrix[0][0] = 0;
      const theirs = finder.findPath(0, 0, 5, 4, new PF.Grid(matrix));
      const ours = Grid.from(matrix, { diagonals }).findPath({ x: 0, y: 0 }, { x: 5, y: 4 });
      expect(ours.path).toHaveLength(theirs.length);
      expect(ours.cost).toBeCloseTo(theirs.length > 0 ? PF.Util.pathLength(theirs) : Infinity);
    }),
  );
});

it.each(["AStarFinder", "JumpPointFinder"])("names the default rule of PathFinding.js's %s", (name) => {
  const [, rule] = prose.match(new RegExp(`DiagonalMovement\\.(\\w+)\`, the default of \`${name}\``));
  const lengthBy = (options, matrix) =>
    PF.Util.pathLength(new PF[name](options).findPath(0, 0, 1, 1, new PF.Grid(matrix)));
  // With no wall, one and two beside a diagonal step, the four rules all differ.
  const lengthsBy = (options) =>
    [
      [0, 0],
      [1, 0],
      [1, 1],
    ].map(([right, below]) =>
      lengthBy(options, [
        [0, right],
        [below, 0],
      ]),
    );
  expect(lengthsBy({})).toEqual(lengthsBy({ diagonalMovement: PF.DiagonalMovement[rule] }));
});

it("finds what rbush finds, boxes that only touch included", () => {
  const box = arrayOf(fc.nat(6), 4).map(([x, y, width, height]) => {
    return { x, y, width, height, minX: x, minY: y, maxX: x + width, maxY: y + height };
  });
  fc.assert(
    fc.property(fc.array(box), box, (items, area) => {
      const tree = new Quadtree();
      for (const item of items) tree.insert(item);
      expect(new Set(tree.query(area))).toEqual(new Set(new RBush().load(items).search(area)));
    }),
  );
});
