// An oracle for where cells lie, by the rules of Tiled's renderers, and plain geometry to judge shapes with.
import { expect } from "vitest";

/** The corners of one of the editor's cells on the screen, and the bottom left of the picture on it. */
export function drawnCell(map, x, y) {
  const { orientation, tilewidth: w, tileheight: h, skewx = 0, skewy = 0 } = map;
  if (orientation === "hexagonal" || orientation === "staggered") return staggeredCell(map, x, y);
  const corner = (i, j) => {
    if (orientation === "isometric") return { x: ((i - j + map.height) * w) / 2, y: ((i + j) * h) / 2 };
    return { x: i * w + j * skewx, y: j * h + i * skewy };
  };
  const corners = [corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1)];
  return { corners, foot: orientation === "isometric" ? { x: corners[3].x, y: corners[2].y } : corners[3] };
}

function staggeredCell({ tilewidth, tileheight, hexsidelength = 0, staggeraxis, staggerindex }, x, y) {
  const [sideX, sideY] = staggeraxis === "x" ? [hexsidelength, 0] : [0, hexsidelength];
  const [tipX, tipY] = [(tilewidth - sideX) >> 1, (tileheight - sideY) >> 1];
  const [w, h] = [2 * tipX + sideX, 2 * tipY + sideY];
  const shift = ((staggeraxis === "x" ? x : y) & 1) ^ Number(staggerindex === "even");
  const [left, top] =
    staggeraxis === "x" ? [x * (tipX + sideX), y * h + shift * tipY] : [x * w + shift * tipX, y * (tipY + sideY)];
  const xs = [0, 0, tipX, w - tipX, w, w, w - tipX, tipX];
  const ys = [h - tipY, tipY, 0, 0, tipY, h - tipY, h, h];
  const distinct = [...xs.keys()].filter((i) => xs[i] !== xs.at(i - 1) || ys[i] !== ys.at(i - 1));
  return { corners: distinct.map((i) => ({ x: left + xs[i], y: top + ys[i] })), foot: { x: left, y: top + h } };
}

export function meanOf(points) {
  const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length;
  return { x: mean("x"), y: mean("y") };
}

export const between = (a, b, share) => ({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });

export function areaOf(ring) {
  return Math.abs(ring.reduce((sum, a, i) => sum + a.x * ring.at(i - 1).y - a.y * ring.at(i - 1).x, 0)) / 2;
}

/** The part of a ring that is inside a convex one, by Sutherland and Hodgman's method. */
export function clip(ring, convex) {
  return convex.reduce((kept, b, i) => {
    const a = convex.at(i - 1);
    const side = (p) => (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
    const depth = (p) => side(p) * Math.sign(side(meanOf(convex)));
    return kept.flatMap((q, j) => {
      const p = kept.at(j - 1);
      const crossing = depth(p) * depth(q) < 0 ? [between(p, q, depth(p) / (depth(p) - depth(q)))] : [];
      return depth(q) >= 0 ? [...crossing, q] : crossing;
    });
  }, ring);
}

export function cellsOf({ width, height }) {
  return Array.from({ length: width * height }, (_, cell) => ({ x: cell % width, y: Math.floor(cell / width) }));
}

/** Of a level or a HexGrid, whose cell 0, 0 is the editor's cell `first`. */
export function expectTiledCells(subject, map, first = { x: 0, y: 0 }) {
  const [found, expected] = [[], []];
  for (const cell of cellsOf(subject)) {
    const { corners } = drawnCell(map, first.x + cell.x, first.y + cell.y);
    const center = meanOf(corners);
    const rim = corners.flatMap((corner, i) => [corner, between(corner, corners.at(i - 1), 0.4)]);
    const picked = new Set(rim.map((point) => JSON.stringify(subject.cellAt(between(center, point, 0.99)))));
    found.push(JSON.stringify([subject.cellCenter(cell), ...picked]));
    expected.push(JSON.stringify([center, JSON.stringify(cell)]));
  }
  expect(found).toEqual(expected);
}
