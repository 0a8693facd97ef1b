import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { Polygon } from "../../bindings";
import { readTiled } from "../../bindings/levels";
import { grown } from "../../bindings/levels/geometry/convex";
import { boundsOf, objectLayer, outlines, picture, points, TILESET, tiledMap, tileLayer } from "../support/levels";

vi.mock("../../bindings/levels/geometry/convex", { spy: true });

async function shapesOf(object, more) {
  return (await readTiled(tiledMap([objectLayer([{ x: 100, y: 50, ...object }])], more))).objects[0].shapes;
}

const withCollider = (collider, more = {}) => ({
  tilesets: [{ ...TILESET, tiles: [{ id: 0, objectgroup: { objects: [collider] } }], ...more }],
});
const WEDGE = { x: 1, y: 2, polygon: points("0,0 6,0 0,3") };

function areaOf(polygons) {
  const twice = (ring) => ring.reduce((sum, a, i) => sum + a.x * ring.at(i - 1).y - a.y * ring.at(i - 1).x, 0);
  return polygons.reduce((sum, polygon) => sum + Math.abs(twice(polygon.corners())) / 2, 0);
}

describe("the shapes of Tiled's objects", () => {
  it.each([
    [
      { width: 8, height: 4 },
      { x: 100, y: 50, width: 8, height: 4 },
    ],
    [
      { width: 8, height: 4, rotation: -270 },
      { x: 96, y: 50, width: 4, height: 8 },
    ],
    [
      { width: 8, height: 4, text: { text: "Hi" } },
      { x: 100, y: 50, width: 8, height: 4 },
    ],
    [
      { width: 8, height: 8, ellipse: true, rotation: 180 },
      { x: 96, y: 46, radius: 4 },
    ],
    [
      { width: 0, height: 0 },
      { x: 100, y: 50 },
    ],
    [
      { gid: 1, width: 20, height: 30 },
      { x: 100, y: 20, width: 20, height: 30 },
    ],
    [
      { gid: 0x8000_0001, width: 0, height: 0 },
      { x: 100, y: 40, width: 10, height: 10 },
    ],
  ])("keeps %j plain", async (object, shape) => {
    expect(await shapesOf(object)).toEqual([shape]);
  });

  it.each([
    [{ width: 8, height: 4, rotation: 30 }, "100,50 104.928,57.464 106.928,54 98,53.464"],
    [{ polygon: points("0,0 6,0 0,3"), rotation: 90 }, "100,50 100,56 97,50"],
    [{ polyline: points("0,0 6,0 6,0 0,3") }, "100,50 106,50 | 100,53 106,50"],
    [{ polygon: points("0,0 4,4 0,4 4,0") }, "100,50 102,52 104,50 | 100,54 102,52 104,54"],
  ])("makes polygons of %j", async (object, expected) => {
    expect(outlines(await shapesOf(object))).toBe(expected);
  });

  it("splits a concave outline, and makes a polygon of an oval and a rounded segment of a capsule", async () => {
    expect(areaOf(await shapesOf({ polygon: points("0,0 6,0 6,2 2,2 2,6 0,6") }))).toBe(20);
    const oval = await shapesOf({ width: 40, height: 20, ellipse: true });
    expect(oval[0]).toBeInstanceOf(Polygon);
    expect(boundsOf(oval)).toEqual([100, 50, 140, 70]);
    expect(areaOf(oval) / (Math.PI * 200)).toBeCloseTo(0.995, 2);
    const capsule = await shapesOf({ width: 40, height: 20, capsule: true });
    expect([outlines(capsule), capsule[0].radius]).toEqual(["110,60 130,60", 10]);
  });

  it("fills what a scribble winds round an odd number of times, once", async () => {
    const windings = (ring, { x, y }) =>
      ring.reduce((sum, a, i) => {
        const b = ring.at(i - 1);
        const isCrossed = a.y > y !== b.y > y && x < a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y);
        return isCrossed ? sum + Math.sign(b.y - a.y) : sum;
      }, 0);
    const corner = fc.record({ x: fc.nat(8), y: fc.nat(8) });
    const probes = Array.from({ length: 64 }, (_, i) => ({ x: (i % 8) + 0.3137, y: (i >> 3) + 0.6421 }));
    await fc.assert(
      fc.asyncProperty(fc.array(corner, { minLength: 4, maxLength: 9 }), async (polygon) => {
        const rings = (await shapesOf({ x: 0, y: 0, polygon })).map((shape) => shape.corners?.() ?? []);
        const timesCovered = probes.map((at) => rings.filter((ring) => windings(ring, at) !== 0).length);
        expect(timesCovered).toEqual(probes.map((at) => windings(polygon, at) & 1));
      }),
      { numRuns: 500 },
    );
  });

  it("refuses an outline with too many points or crossings", async () => {
    const star = (count, turn) =>
      Array.from({ length: count }, (_, i) => ({ x: Math.cos(i * turn), y: Math.sin(i * turn) }));
    await expect(shapesOf({ polygon: star(4097, 0.0015) })).rejects.toThrow(/object 1.*at most 4096 points/);
    await expect(shapesOf({ polygon: star(4000, 3) })).rejects.toThrow(/object 1.*more than 1024 times/);
  });

  it.each([
    ["topleft", 100, 50],
    ["top", 90, 50],
    ["topright", 80, 50],
    ["left", 100, 35],
    ["center", 90, 35],
    ["right", 80, 35],
    ["bottomleft", 100, 20],
    ["bottom", 90, 20],
    ["bottomright", 80, 20],
  ])("places a tile object that is aligned %s", async (objectalignment, x, y) => {
    const shapes = await shapesOf({ gid: 1, width: 20, height: 30 }, { tilesets: [{ ...TILESET, objectalignment }] });
    expect(shapes).toEqual([{ x, y, width: 20, height: 30 }]);
  });

  it("scales, flips and turns a tile's collision shapes with its object", async () => {
    const object = { gid: 0x8000_0001, width: 20, height: 10, rotation: 90 };
    expect(outlines(await shapesOf(object, withCollider(WEDGE)))).toBe("105,68 108,56 108,68");
  });
});

describe("the shapes of tiles", () => {
  const shapesOfTile = async (gid, more) =>
    (await readTiled(tiledMap([tileLayer([gid, 0, 0, 0, 0, 0])], more))).toShapes("walls");

  it.each([
    [0b000, "1,2 1,5 7,2"],
    [0b100, "3,2 9,2 9,5"],
    [0b010, "1,5 1,8 7,8"],
    [0b110, "3,8 9,5 9,8"],
    [0b001, "2,1 2,7 5,1"],
    [0b101, "5,1 8,1 8,7"],
    [0b011, "2,3 2,9 5,9"],
    [0b111, "5,9 8,3 8,9"],
  ])("follows the flip bits %d", async (flips, expected) => {
    expect(outlines(await shapesOfTile(flips * 2 ** 29 + 1, withCollider(WEDGE)))).toBe(expected);
  });

  it("stands a large tile on its cell's bottom left, unless it is scaled to the cell", async () => {
    const box = { x: 0, y: 0, width: 20, height: 8 };
    const large = { tilewidth: 20, tileheight: 40 };
    const shifted = withCollider(box, { ...large, tileoffset: { x: 1, y: 2 } });
    expect(await shapesOfTile(1, shifted)).toEqual([{ x: 1, y: -28, width: 20, height: 8 }]);
    const scaled = withCollider(box, { ...large, tilerendersize: "grid" });
    expect(await shapesOfTile(1, scaled)).toEqual([{ x: 0, y: 0, width: 10, height: 2 }]);
  });

  it("merges whole cells, across layers, into rectangles that cover each once", async () => {
    const cells = fc.array(fc.constantFrom(0, 1, 1), { minLength: 40, maxLength: 40 });
    await fc.assert(
      fc.asyncProperty(cells, cells, async (lower, upper) => {
        const level = await readTiled(tiledMap([tileLayer(lower), tileLayer(upper)], { width: 20 }));
        const covered = Array(40).fill(0);
        for (const { x, y, width, height } of level.toShapes("walls")) {
          for (let top = y; top < y + height; top += 10) {
            for (let left = x; left < x + width; left += 10) covered[2 * top + left / 10]++;
          }
        }
        expect(covered).toEqual(lower.map((gid, cell) => gid | upper[cell]));
      }),
    );
    const full = await readTiled(tiledMap([tileLayer([1, 2, 3, 0, 0, 0]), tileLayer([0, 0, 1, 1, 1, 1])]));
    expect(full.toShapes("walls")).toEqual([{ x: 0, y: 0, width: 30, height: 20 }]);
  });
});

describe("the walls that objects make", () => {
  it("are found directly for a rectangle, and are those of the same polygon", async () => {
    const wallsOf = async (object) => {
      return picture((await readTiled(tiledMap([objectLayer([object])]))).toGrid({ solid: "things" }));
    };
    const [place, length] = [fc.integer({ min: -2, max: 7 }), fc.integer({ min: 1, max: 7 })].map((halves) =>
      halves.map((it) => 5 * it),
    );
    await fc.assert(
      fc.asyncProperty(place, place, length, length, async (x, y, width, height) => {
        vi.mocked(grown).mockClear();
        const walls = await wallsOf({ x, y, width, height });
        expect(grown).not.toHaveBeenCalled();
        expect(await wallsOf({ x, y, polygon: points(`0,0 ${width},0 ${width},${height} 0,${height}`) })).toBe(walls);
        expect(grown).toHaveBeenCalled();
      }),
    );
  });

  it.each([
    [{ x: 10, y: 10, width: 20, height: 10 }, "..../.##./..../...."],
    [{ x: 9.9, y: 10, width: 0.2, height: 10.1 }, "..../##../##../...."],
    [{ x: -50, y: 35, width: 61, height: 500 }, "..../..../..../##.."],
    [{ x: 25, y: 5, point: true }, "..#./..../..../...."],
    [{ x: 0, y: 0, polygon: points("0,0 40,40 0,40") }, "#.../##../###./####"],
    [{ x: 0, y: 0, polygon: points("0,0 40,0 40,10 10,10 10,40 0,40") }, "####/#.../#.../#..."],
    [{ x: 5, y: 5, polyline: points("0,0 30,0 0,30") }, "####/..#./.#../#..."],
    [{ x: 6, y: 6, width: 28, height: 28, ellipse: true }, ".##./####/####/.##."],
    [{ x: 6, y: 9, width: 28, height: 22, capsule: true }, ".##./####/####/.##."],
    [{ x: 20, y: 0, width: 28, height: 28, rotation: 45 }, ".##./####/####/.##."],
  ])("%j", async (object, expected) => {
    const level = await readTiled(tiledMap([objectLayer([object])], { width: 4, height: 4 }));
    expect(picture(level.toGrid({ solid: "things" }))).toBe(expected);
  });
});
