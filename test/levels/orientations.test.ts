import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { HexGrid } from "../../bindings";
import { readTiled } from "../../bindings/levels";
import { boundsOf, objectLayer, outlines, picture, points, TILESET, tiledMap, tileLayer } from "../support/levels";
import { areaOf, between, cellsOf, clip, drawnCell, expectTiledCells, meanOf } from "./tiled-renderer";

const SIZE = { width: 5, height: 4, tilewidth: 14, tileheight: 12 };
const STAGGERS = ["x", "y"].flatMap((staggeraxis) =>
  ["odd", "even"].map((staggerindex) => ({ staggeraxis, staggerindex })),
);
const withSize = (maps) => maps.map((map) => ({ ...SIZE, ...map }));
const HEXAGONAL = withSize([
  ...STAGGERS.map((stagger) => ({ orientation: "hexagonal", hexsidelength: 6, ...stagger })),
  { orientation: "hexagonal", tilewidth: 15, tileheight: 13, hexsidelength: 6, ...STAGGERS[0] },
  { orientation: "hexagonal", tilewidth: 15, tileheight: 13, hexsidelength: 5, ...STAGGERS[3] },
]);
const SQUARE = withSize([
  { orientation: "orthogonal" },
  { orientation: "isometric" },
  { orientation: "oblique", skewx: 5 },
  { orientation: "oblique", skewx: -4, skewy: 3 },
]);
const ALL = [
  ...SQUARE,
  ...HEXAGONAL,
  ...withSize(STAGGERS.map((stagger) => ({ orientation: "staggered", ...stagger }))),
];
const CELLS = cellsOf(SIZE);

const load = (map, layers, more) => readTiled(tiledMap(layers, { ...map, ...more }));
const gridOf = (level, options) =>
  level.orientation === "hexagonal" ? level.toHexGrid(options) : level.toGrid(options);
const ringOf = (shape) => {
  const { x, y, width, height } = shape;
  return shape.corners?.() ?? points(`${x},${y} ${x + width},${y} ${x + width},${y + height} ${x},${y + height}`);
};
const outlineOf = (map, { x, y }) => drawnCell(map, x, y).corners;
const oneTileAt = (cell, more) =>
  tileLayer(
    CELLS.map(({ x, y }) => Number(x === cell.x && y === cell.y)),
    more,
  );
const withColliders = (objects, more) => ({
  tilesets: [{ ...TILESET, tiles: [{ id: 0, objectgroup: { objects } }], ...more }],
});

/** Where an object must be put to be drawn at a pixel. */
function unprojected(map, { x, y }) {
  const { orientation, tilewidth: w, tileheight: h, skewx = 0, skewy = 0 } = map;
  if (orientation === "isometric") return { x: y + (x / w - map.height / 2) * h, y: y - (x / w - map.height / 2) * h };
  const [across, down] = [skewx / h, skewy / w];
  return { x: (x - across * y) / (1 - across * down), y: (y - down * x) / (1 - across * down) };
}

describe.each(ALL)("the cells of %j", (map) => {
  it("lie where Tiled draws them, on an infinite map too", async () => {
    for (const first of points("0,0 -16,-16 -3,5")) {
      const chunks = [{ ...first, width: 5, height: 4, data: CELLS.map(() => 1) }];
      const level = await load(map, [tileLayer(undefined, { chunks })], { infinite: true });
      expectTiledCells(level, map, first);
      const { x, y, width, height } = level.bounds;
      const corners = CELLS.flatMap((cell) => drawnCell(map, first.x + cell.x, first.y + cell.y).corners);
      expect([level.orientation, x, y, x + width, y + height]).toEqual([map.orientation, ...boundsOf(corners)]);
    }
  });

  it("give shapes that cover each solid one once, and no other", async () => {
    const data = CELLS.map((_, cell) => Number(cell % 7 > 1));
    const rings = (await load(map, [tileLayer(data)])).toShapes("walls").map(ringOf);
    const cover = (outline) => rings.reduce((sum, ring) => sum + areaOf(clip(ring, outline)), 0) / areaOf(outline);
    expect(CELLS.map((cell) => cover(outlineOf(map, cell)))).toEqual(data.map((share) => expect.closeTo(share)));
  });

  it("carry a tile's colliders on the bottom left of its picture", async () => {
    const level = await load(map, [oneTileAt({ x: 3, y: 1 })], withColliders([{ x: 1, y: 2, width: 3, height: 4 }]));
    const { foot } = drawnCell(map, 3, 1);
    expect(level.toShapes("walls")).toEqual([{ x: foot.x + 1, y: foot.y - 8, width: 3, height: 4 }]);
  });

  it("have a straight way between the centres of two that touch", async () => {
    const level = await load(map, []);
    const [from, to] = map.staggeraxis === "x" ? points("1,2 2,2") : points("2,1 2,2");
    const expected = between(level.cellCenter(from), level.cellCenter(to), 0.25);
    expect(level.cellCenter(between(from, to, 0.25))).toEqual(expected);
  });
});

describe.each([...SQUARE, ...HEXAGONAL])("the walls of %j", (map) => {
  const wallsOf = (grid) => CELLS.filter(({ x, y }) => grid.isWall(x, y));
  const corner = fc.record({ x: fc.integer({ min: -10, max: 80 }), y: fc.integer({ min: -10, max: 60 }) });

  it("are the cells that an object enters", async () => {
    const triangles = fc.tuple(corner, corner, corner).filter((ring) => areaOf(ring) > 0);
    await fc.assert(
      fc.asyncProperty(triangles, async (ring) => {
        const level = await load(map, [objectLayer([{ polygon: ring.map((pixel) => unprojected(map, pixel)) }])]);
        const entered = CELLS.filter((cell) => areaOf(clip(ring, outlineOf(map, cell))) > 1e-9);
        expect(wallsOf(gridOf(level, { solid: "things" }))).toEqual(entered);
      }),
      { numRuns: 25 },
    );
  });

  it("are the cells that a circle enters", async () => {
    const ball = withColliders([{ width: 10, height: 10, ellipse: true }], { objectalignment: "center" });
    const [center, radius] = [{ x: 33.3, y: 21.7 }, 14.1];
    const object = { gid: 1, ...unprojected(map, center), width: 2 * radius, height: 2 * radius };
    const ring = Array.from({ length: 360 }, (_, i) => (i * Math.PI) / 180).map((angle) => {
      return { x: center.x + radius * Math.cos(angle), y: center.y + radius * Math.sin(angle) };
    });
    const entered = CELLS.filter((cell) => areaOf(clip(ring, outlineOf(map, cell))) > 0);
    expect(wallsOf(gridOf(await load(map, [objectLayer([object])], ball), { solid: "things" }))).toEqual(entered);
  });

  it("are thin along each side of a cell that a line follows, and nowhere else", async () => {
    const cell = { x: 2, y: 1 };
    const outline = outlineOf(map, cell);
    for (const [side, end] of outline.entries()) {
      const polyline = [outline.at(side - 1), end].map((pixel) => unprojected(map, pixel));
      const level = await load(map, [objectLayer([{ polyline }])]);
      const isSquare = map.orientation !== "hexagonal";
      const [open, grid] = [[], "things"].map((solid) =>
        gridOf(level, { solid, diagonals: isSquare ? "never" : undefined }),
      );
      const closed = CELLS.flatMap((a) =>
        CELLS.filter((b) => open.canStep(a, b) && !grid.canStep(a, b)).map((b) => [a, b]),
      );
      const beyond = level.cellAt(between(meanOf(outline), between(outline.at(side - 1), end, 0.5), 2));
      expect(closed).toHaveLength(2);
      expect(closed).toEqual(
        expect.arrayContaining([
          [cell, beyond],
          [beyond, cell],
        ]),
      );
    }
  });

  it.each(points("1,2 2,3"))("of a tile at %j include the cells whose centres its collider covers", async (cell) => {
    const large = withColliders([{ x: 0.5, y: 0.5, width: 37, height: 25 }], { tilewidth: 40, tileheight: 30 });
    const { foot } = drawnCell(map, cell.x, cell.y);
    const isCovered = ({ x, y }) => x > foot.x + 0.5 && x < foot.x + 37.5 && y > foot.y - 29.5 && y < foot.y - 4.5;
    const expected = CELLS.filter(
      (it) => (it.x === cell.x && it.y === cell.y) || isCovered(meanOf(outlineOf(map, it))),
    );
    expect(expected.length).toBeGreaterThan(2);
    expect(wallsOf(gridOf(await load(map, [oneTileAt(cell)], large), { solid: "walls" }))).toEqual(expected);
  });

  it("go with their layer's offset, as costs and terrain do", async () => {
    const [from, to] = points("1,1 2,2");
    const [start, end] = [from, to].map((cell) => meanOf(outlineOf(map, cell)));
    const moved = oneTileAt(from, { offsetx: end.x - start.x + 1, offsety: end.y - start.y - 2 });
    const level = await load(map, [moved, oneTileAt({}, { name: "still" })]);
    expect(wallsOf(gridOf(level, { solid: "walls" }))).toEqual([to]);
    const grid = gridOf(level, { cost: (tiles) => 1 + tiles.length, terrain: (tiles) => tiles.length });
    expect([from, to].flatMap(({ x, y }) => [grid.getCost(x, y), grid.getTerrain(x, y)])).toEqual([1, 0, 2, 1]);
    expect(level.cellCenter(to)).toEqual(end);

    const alone = await load(map, [moved]);
    expect(wallsOf(gridOf(alone, { solid: "walls" }))).toEqual([to]);
    expect(alone.cellCenter(to)).toEqual({ x: end.x + 1, y: end.y - 2 });
    if (map.orientation === "hexagonal") expect(alone.toHexGrid().cellCenter(to)).toEqual(alone.cellCenter(to));
    expect(alone.cellCenter(to)).toEqual(meanOf(ringOf(alone.toShapes("walls")[0])));
  });
});

describe.each(HEXAGONAL)("toHexGrid on %j", (map) => {
  it.each(points("0,0 -16,-16 -3,5"))("keeps each cell's place and neighbours, from %j", async (first) => {
    const chunks = [{ ...first, width: 5, height: 4, data: CELLS.map((_, cell) => Number(cell === 7)) }];
    const grid = (await load(map, [tileLayer(undefined, { chunks })], { infinite: true })).toHexGrid({
      solid: "walls",
    });
    expect(grid).toBeInstanceOf(HexGrid);
    expect(picture(grid)).toBe("...../..#../...../.....");
    for (const each of [grid, grid.clone(), HexGrid.fromJSON(grid.toJSON())]) expectTiledCells(each, map, first);

    const spelled = (corners) => corners.map(({ x, y }) => `${x},${y}`).sort();
    const drawn = CELLS.map(({ x, y }) => spelled(drawnCell(map, first.x + x, first.y + y).corners));
    expect(CELLS.map((cell) => spelled(grid.corners(cell)))).toEqual(drawn);
    const sharingASide = (a) => CELLS.filter((_, b) => drawn[a].filter((it) => drawn[b].includes(it)).length === 2);
    expect(CELLS.map((cell) => spelled(grid.neighbors(cell)))).toEqual(CELLS.map((_, a) => spelled(sharingASide(a))));
  });
});

it.each([
  [20, 13, 1, "x"],
  [24, 19, 5, "x"],
  [14, 18, 4, "y"],
])(
  "gives a pixel on a side to the same cell as its HexGrid: %d × %d",
  async (tilewidth, tileheight, hexsidelength, staggeraxis) => {
    const level = await load({ ...HEXAGONAL[0], tilewidth, tileheight, hexsidelength, staggeraxis }, []);
    const pixels = Array.from({ length: 100 * 100 }, (_, at) => ({ x: (at % 100) - 50, y: Math.floor(at / 100) - 50 }));
    const grid = level.toHexGrid();
    const differs = (pixel) => JSON.stringify(grid.cellAt(pixel)) !== JSON.stringify(level.cellAt(pixel));
    expect(pixels.filter(differs)).toEqual([]);
  },
);

it.each([
  [0x2000_0000, "5,7 7,10.464"],
  [0x1000_0000, "3,10.464 5,7"],
  [0xb000_0000, "5,7 9,7"],
])("turns the colliders of a hexagonal tile with the bits %d", async (bits, expected) => {
  const hand = withColliders([{ x: 5, y: 5, polyline: points("0,0 4,0") }]);
  const level = await load(HEXAGONAL[2], [tileLayer(CELLS.map((_, cell) => (cell === 0 ? bits + 1 : 0)))], hand);
  expect(outlines(level.toShapes("walls"))).toBe(expected);
});
