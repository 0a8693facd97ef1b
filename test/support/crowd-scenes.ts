// Rooms and groups for the tests of crowds. Agents have radius 5 and speed 60 unless they say otherwise.
import { Grid } from "../../bindings";
import { NavMesh } from "../../bindings/navmesh";
import { gapOnGrid, gapToRect } from "./crowd-trial";

export const CELL = 4;
export const rect = (x, y, width, height) => ({ x, y, width, height });

export function onGrid(grid, cellSize = CELL) {
  return { map: grid, cellSize, gapAt: (point, reach, costs) => gapOnGrid(grid, cellSize, point, reach, costs) };
}

/** A room whose walls are rectangles on whole cells, which may be built and razed. */
export function roomOf(map, width, height, walls, edit) {
  const standing = new Set();
  const room = {
    map,
    cellSize: CELL,
    standing,
    build(wall) {
      standing.add(wall);
      edit(wall, true, standing);
    },
    raze(wall) {
      standing.delete(wall);
      edit(wall, false, standing);
    },
    gapAt(point) {
      let gap = Math.min(point.x, point.y, width - point.x, height - point.y);
      for (const wall of standing) gap = Math.min(gap, gapToRect(point, wall));
      return gap;
    },
  };
  for (const wall of walls) room.build(wall);
  return room;
}

export function gridRoom(width, height, walls = []) {
  const grid = new Grid(width / CELL, height / CELL);
  const fill = (wall, cost) =>
    grid.fill(rect(wall.x / CELL, wall.y / CELL, wall.width / CELL, wall.height / CELL), cost);
  return roomOf(grid, width, height, walls, (wall, isBuilt, standing) => {
    fill(wall, isBuilt ? Infinity : 1);
    if (!isBuilt) for (const other of standing) fill(other, Infinity);
  });
}

/** A wall across a room of this height, with gaps given as [top, width]. */
export function wallWithGaps(x, thickness, height, ...gaps) {
  const tops = [0, ...gaps.map(([top, width]) => top + width)];
  return tops.map((top, index) => rect(x, top, thickness, (gaps[index]?.[0] ?? height) - top));
}

/** Adds agents in rows, round a centre. `options` may be a function of the index. */
export function block(trial, centre, count, columns, spacing = 12, options = {}) {
  const rows = Math.ceil(count / columns);
  return Array.from({ length: count }, (_, index) =>
    trial.add({
      x: centre.x + ((index % columns) - (columns - 1) / 2) * spacing,
      y: centre.y + (Math.floor(index / columns) - (rows - 1) / 2) * spacing,
      ...(typeof options === "function" ? options(index) : options),
    }),
  );
}

export function meshRoom(width, height, walls = []) {
  const mesh = new NavMesh(rect(0, 0, width, height));
  return roomOf(mesh, width, height, walls, (wall, isBuilt) => (isBuilt ? mesh.insert(wall) : mesh.remove(wall)));
}

export const ROOMS = { grid: gridRoom, mesh: meshRoom };
