import { describe, expect, onTestFinished, test } from "vitest";
import { Grid } from "../../bindings";
import { Steps } from "../../bindings/grid/fields/steps";
import { BACKENDS, on } from "../support/backends";
import { forMixes } from "../support/grid-mixes";
import { distance, footprint, key } from "../support/grid-oracle";
import { runScript } from "../support/run-script";

const at = (x, y) => ({ x, y });
const SIDES = [at(1, 0), at(0, 1), at(-1, 0), at(0, -1)];

function descend(field, start) {
  const path = [start];
  for (let next = field.next(start.x, start.y); next; next = field.next(next.x, next.y)) {
    if (path.push(next) > 5000) throw new Error(`The way from ${key(start)} circles.`);
  }
  return path;
}

/** The cell at which a unit that follows `direction` stops. */
function glide(field, { x, y }) {
  for (let strides = 0; strides < 20_000; strides++) {
    const heading = field.direction(x, y);
    if (!heading) return at(Math.round(x) + 0, Math.round(y) + 0);
    [x, y] = [x + 0.1 * heading.x, y + 0.1 * heading.y];
  }
  throw new Error("The unit circles.");
}

function addThickWalls(scene) {
  for (let left = 1 + scene.below(3); left > 0; left--) {
    scene.apply("fill", { ...scene.point(), width: 1 + scene.below(20), height: 1 + scene.below(20) }, Infinity);
  }
}

/** For each cell deep in a wall, the moves through the wall and the length of the shortest way out, by plain relaxing. */
function waysOutOf(seen, field) {
  const fits = ({ x, y }) => seen.costUnder(x, y) < Infinity;
  const isReached = ({ x, y }) => field.costAt(x, y) < Infinity;
  const isDeep = (cell) => !fits(cell) && !isReached(cell);
  const passes = (from, to) => {
    if (!isDeep(from) || !seen.contains(to)) return false;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const covered = footprint(from, seen.unitSize);
    const entered = footprint(to, seen.unitSize).filter((cell) => !covered.some((old) => key(old) === key(cell)));
    if (dx + dy > 0 && !entered.some((cell) => seen.contains(cell))) return false;
    return !entered.some((cell) => seen.isClosed(at(cell.x - dx, cell.y - dy), cell));
  };
  const movesFrom = (from) => {
    const sides = SIDES.map(({ x, y }) => at(from.x + x, from.y + y));
    const corners = [-1, 1].flatMap((x) => [-1, 1].map((y) => at(from.x + x, from.y + y)));
    const cuts = (to) => [at(from.x, to.y), at(to.x, from.y)].every((via) => passes(from, via) && passes(via, to));
    return [...sides.filter((to) => passes(from, to)), ...(seen.diagonals === "never" ? [] : corners.filter(cuts))];
  };
  const exits = seen.cells().filter((cell) => isReached(cell) && (fits(cell) || field.next(cell.x, cell.y)));
  const lengths = new Map(exits.map((cell) => [key(cell), 0]));
  const lengthOf = (cell) => lengths.get(key(cell)) ?? Infinity;
  const deep = seen.cells().flatMap((cell) => (isDeep(cell) ? [{ cell, moves: movesFrom(cell) }] : []));
  for (let isChanged = true; isChanged; deep.reverse()) {
    isChanged = false;
    for (const { cell, moves } of deep) {
      const length = Math.min(...moves.map((to) => distance(cell, to) + lengthOf(to)));
      if (length >= lengthOf(cell)) continue;
      lengths.set(key(cell), length);
      isChanged = true;
    }
  }
  return { deep, lengthOf };
}

test("from the depths of a wall, next takes a shortest way out that crosses no closed step, in any order of reads", {
  tags: ["soak"],
}, () => {
  let led = 0;
  forMixes(120, { maxSide: 24, walls: [0, 0.1, 0.45] }, (scene) => {
    addThickWalls(scene);
    const [goals, options] = [scene.goals(), scene.goalOptions()];
    const seen = scene.model.seenBy(options);
    if (seen.cells().every(({ x, y }) => seen.costUnder(x, y) === Infinity)) return;
    const [field, other] = scene.grids.map((grid) => grid.flowField(goals, options));
    scene.edit();
    const { deep, lengthOf } = waysOutOf(seen, field);
    const wrong = deep.filter(({ cell, moves }) => {
      const next = field.next(cell.x, cell.y);
      if (!next) return lengthOf(cell) < Infinity;
      led++;
      const isShortest = Math.abs(distance(cell, next) + lengthOf(next) - lengthOf(cell)) < 1e-6;
      return !isShortest || !moves.some((move) => key(move) === key(next));
    });
    expect(wrong).toEqual([]);
    const shuffled = deep.map(({ cell }) => ({ ...cell, order: scene.random() })).sort((a, b) => a.order - b.order);
    expect(shuffled.map(({ x, y }) => other.next(x, y))).toEqual(shuffled.map(({ x, y }) => field.next(x, y)));
  });
  expect(led).toBeGreaterThan(2000);
});

test("following next or direction out of a wall ends at a goal or a link", () => {
  let led = 0;
  forMixes(200, { maxSide: 18, even: true }, (scene) => {
    addThickWalls(scene);
    const [goals, options] = [scene.goals(), scene.goalOptions()];
    const fields = scene.grids.map((grid) => grid.flowField(goals, options));
    const [field] = fields;
    for (const cell of scene.points(12).filter(({ x, y }) => field.next(x, y))) {
      const last = descend(field, cell).at(-1);
      const start = at(cell.x + scene.random() - 0.5, cell.y + scene.random() - 0.5);
      const { x, y } = scene.ask((_, backend) => glide(fields[backend], start));
      expect([field.costAt(last.x, last.y), field.next(x, y)?.viaLink ? 0 : field.costAt(x, y)]).toEqual([0, 0]);
      led += field.costAt(cell.x, cell.y) === Infinity;
    }
  });
  expect(led).toBeGreaterThan(50);
});

describe.each(BACKENDS)("on %s", (backend) => {
  const open = (width, height) => on(backend, new Grid(width, height, { backend }));
  const map = (rows) => on(backend, Grid.from(rows.split("/"), { backend }));

  test("the middle of a tower leads outward, on the side of the goal, and so do blocked cells", () => {
    const grid = open(9, 9);
    const round = grid.flowField(at(0, 4), { blocked: footprint(at(3, 3), 3) });
    grid.fill({ x: 3, y: 3, width: 3, height: 3 }, Infinity);
    expect([round.next(4, 4), round.direction(4, 4)]).toEqual([at(3, 4), at(-1, 0)]);
    expect(grid.flowField(at(4, 8)).next(4, 4)).toEqual(at(4, 5));
    const field = grid.flowField(at(0, 0));
    expect([field.next(4, 4), field.direction(4, 4), field.costAt(4, 4)]).toEqual([at(3, 4), at(-1, 0), Infinity]);
  });

  test("the way out passes over nearer ground that is sealed off", () => {
    const field = map(".#####..").flowField(at(7, 0));
    expect([descend(field, at(1, 0)).length, field.next(0, 0)]).toEqual([7, undefined]);
  });

  test("a large unit gets off a thin wall that was built through it, but a small one never crosses it", () => {
    const grid = open(8, 2);
    for (const y of [0, 1]) {
      grid.setStep(at(2, y), at(3, y), false);
      grid.setStep(at(3, y), at(2, y), false);
    }
    expect(descend(grid.flowField(at(6, 0), { unitSize: 2 }), at(2, 0)).at(-1)).toEqual(at(6, 0));
    grid.fill({ x: 1, y: 0, width: 4, height: 2 }, Infinity);
    const field = grid.flowField(at(7, 0));
    expect([field.next(3, 0), field.next(2, 0)]).toEqual([at(4, 0), undefined]);
  });

  test("a way out of deep rock is the same whichever cell was read first", () => {
    const goals = [at(0, 0), at(15, 14)];
    const grid = open(17, 17);
    grid.fill({ x: 0, y: 0, width: 17, height: 17 }, Infinity);
    for (const { x, y } of goals) grid.setWall(x, y, false);
    const cells = footprint(at(0, 0), 17);
    const readFirst = cells.map(({ x, y }) => grid.flowField(goals).next(x, y));
    for (const first of [at(15, 2), at(2, 2), at(12, 12)]) {
      const field = grid.flowField(goals);
      field.next(first.x, first.y);
      expect(cells.map(({ x, y }) => field.next(x, y))).toEqual(readFirst);
    }
  });

  test("maxCost ends the field inside a wall too", () => {
    const field = map("..########").flowField(at(0, 0), { maxCost: 5 });
    expect([field.next(5, 0), field.next(6, 0)]).toEqual([at(4, 0), undefined]);
  });

  test("a read in solid rock looks only round itself, and reading all of it looks at each cell a few times", {
    tags: ["soak"],
  }, () => {
    const grid = open(120, 120);
    grid.fill({ x: 0, y: 1, width: 120, height: 119 }, Infinity);
    const field = grid.flowField(at(0, 0));
    // A spy would keep a record of each of a million calls.
    const { entryAt } = Steps.prototype;
    let looks = 0;
    Steps.prototype.entryAt = function (x, y) {
      looks++;
      return entryAt.call(this, x, y);
    };
    onTestFinished(() => Object.assign(Steps.prototype, { entryAt }));
    expect(field.next(60, 4)).toEqual(at(60, 3));
    expect(looks).toBeLessThan(300);
    for (const { x, y } of footprint(at(0, 0), 120)) field.next(x, y);
    expect(looks).toBeLessThan(40 * 120 * 120);
  });
});

test("a read deep in rock makes no object for each cell that it looks at", () => {
  const body = `const { Grid } = await import("gamestruct");
    const grid = new Grid(512, 512);
    grid.fill({ x: 10, y: 0, width: 502, height: 512 }, Infinity);
    return grid.flowField({ x: 0, y: 256 }).next(400, 256);`;
  expect(runScript(body, ["--max-old-space-size=32"])).toEqual({ x: 399, y: 256 });
});
