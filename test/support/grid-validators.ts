// A validator for each of the grid's caches. Each compares the cache with what a copy of the grid works out afresh.
import { expect } from "vitest";
import { CLOSED, STAMP_STEP } from "../../assembly/grid/constants";
import { Grid } from "../../bindings";
import { readRequest, readUnit } from "../../bindings/grid/input/request";
import { chooseKernel } from "../../bindings/grid/kernel/choose";
import { pack } from "../../bindings/grid/map/points";
import { World } from "../../bindings/grid/map/world";
import { Context } from "../../bindings/grid/search/context";
import { hierarchyOf } from "../../bindings/grid/search/hierarchy/approximate";
import { areJumpsExact } from "../../bindings/grid/search/jumps";
import { JUMPS } from "../../bindings/grid/search/methods";
import { inputFor } from "../../bindings/grid/search/run-input";

/** A grid keeps its world private, so this catches it in the course of a read. */
function insideOf(grid) {
  const { open } = World.prototype;
  let world = null;
  World.prototype.open = function () {
    world = this;
    return open.call(this);
  };
  try {
    grid.isWall(0, 0);
  } finally {
    World.prototype.open = open;
  }
  return { world, kernel: chooseKernel(grid.backend)[1] };
}

function cellsOf({ lattice }) {
  const { width, height } = lattice;
  return Array.from({ length: width * height }, (_, i) => lattice.cellAt(i % width, Math.floor(i / width)));
}

/** The four bitboards that start at this offset, as text. An offset of 0 means that they are empty. */
function boardsOf(layer, at) {
  const length = 4 * layer.boardBytes;
  layer.memory.open();
  return (at ? Buffer.from(layer.memory.bytes.subarray(at, at + length)) : Buffer.alloc(length)).toString("hex");
}

function expectSameCells(what, layer, read, readFresh) {
  const stale = cellsOf(layer).filter((cell) => read(cell) !== readFresh(cell));
  const places = stale.slice(0, 5).map((cell) => `${layer.lattice.xOf(cell)},${layer.lattice.yOf(cell)}`);
  expect(places, what).toEqual([]);
}

function validateView({ layer }, { layer: fresh }) {
  expect(boardsOf(layer, layer.boardsAt), "walls").toBe(boardsOf(fresh, fresh.boardsAt));
  const contentsIn = (each) => (cell) => `${each.costOf(cell)} ${each.flagsOf(cell)}`;
  expectSameCells("costs and flags", layer, contentsIn(layer), contentsIn(fresh));
  expect([layer.flagged, layer.linkIndex], "links").toEqual([fresh.flagged, fresh.linkIndex]);
}

function validateGround(view, fresh) {
  const [ground, freshGround] = [view, fresh].map((each) => each.ground());
  // A grid that never had a cost does not look whether any cell is open.
  if (ground.least < Infinity && freshGround.least < Infinity) expect(ground, "ground").toEqual(freshGround);
  expect(boardsOf(view.layer, view.layer.stopsAt), "stops").toBe(boardsOf(fresh.layer, fresh.layer.stopsAt));
}

/** Regions may still join what a new wall has split, but not while they claim to be exact. */
function validateRegions(view, fresh) {
  const regions = view.regions();
  if (!regions) return;
  fresh.labelRegions();
  const pairs = cellsOf(view.layer).map((cell) => [fresh.regions().regionOf(cell), regions.regionOf(cell)]);
  const count = (name) => new Set(pairs.map(name)).size;
  expect(count(String), "regions that are split").toBe(count(([freshRegion]) => freshRegion));
  if (regions.isExact) expect(count(String), "regions that are joined").toBe(count(([, region]) => region));
}

function validateClusters(hierarchy, fresh) {
  const describe = (cluster) => {
    if (!cluster) return "crowded";
    const { points, portals, firstMoves, isReversible } = cluster;
    const ways = points.map((_, end) =>
      points.map((point) => {
        const way = [];
        firstMoves.walk(end, point, way);
        return way;
      }),
    );
    return JSON.stringify({ points, portals, isReversible, ways });
  };
  for (let id = 0; id < hierarchy.count; id++) {
    if (hierarchy.isBuilt(id))
      expect(describe(hierarchy.cluster(id)), `cluster ${id}`).toBe(describe(fresh.cluster(id)));
  }
}

/** What a run of jumps with no goal finds from this start: the cost and parent of each cell that it expands. */
function jumpsFrom({ world, kernel }, unit, { x, y }) {
  const context = new Context(world, kernel, readRequest(pack(x, y), [], unit, {}));
  const { layer, ground } = context;
  if (!areJumpsExact(layer, ground) || !layer.openBit(layer.lattice.cellAt(x, y))) return "";
  const input = inputFor(context, context.goal, JUMPS);
  input.params.usesStops = ground.stops > 0;
  const run = kernel.begin(layer, input);
  run.advance(layer, 1e9);
  const closedMark = (run.markOf(layer.lattice.cellAt(x, y)) & -STAMP_STEP) | CLOSED;
  const expanded = cellsOf(layer).filter((cell) => run.markOf(cell) >= closedMark);
  return expanded.map((cell) => `${cell} ${run.costOf(cell)} ${run.parentOf(cell)}`).join("\n");
}

function validateSharedJumps(views) {
  const outlineOf = ({ layer }) => boardsOf(layer, layer.boardsAt) + boardsOf(layer, layer.stopsAt);
  for (const view of views) {
    const lender = views.find((other) => other.layer.id === view.layer.id);
    expect(outlineOf(view), "the walls and stops of views that share jumps").toBe(outlineOf(lender));
  }
}

/** Validates all that a grid holds for units with these options, and the cached jumps that these starts lead to. */
export function validateCaches(grid, unitOptions, starts = []) {
  // The TypeScript backend caches no jumps, and its memory cannot push the grid's own aside.
  const [ours, copy] = [grid, Grid.fromJSON(grid.toJSON(), { backend: "ts" })].map(insideOf);
  const units = unitOptions.map(({ unitSize, terrainCosts }) => readUnit(grid, { unitSize, terrainCosts }));
  const views = units.map((unit) => {
    const [view, fresh] = [ours, copy].map(({ world }) => world.viewFor(unit));
    validateView(view, fresh);
    validateGround(view, fresh);
    validateRegions(view, fresh);
    validateClusters(hierarchyOf(view, ours.kernel), hierarchyOf(fresh, copy.kernel));
    for (const start of starts) expect(jumpsFrom(ours, unit, start), "jumps").toBe(jumpsFrom(copy, unit, start));
    return view;
  });
  validateSharedJumps(views);
}
