import { describe, expect, test } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Polygon } from "../../bindings";

const points = (...flat) => Array.from({ length: flat.length / 2 }, (_, i) => ({ x: flat[2 * i], y: flat[2 * i + 1] }));
const star = (count, radiusOf) =>
  Array.from({ length: count }, (_, i) => {
    const [angle, radius] = [(2 * Math.PI * i) / count, radiusOf(i)];
    return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
  });
const edgesOf = (ring) => ring.map((from, i) => [from, ring[(i + 1) % ring.length]]);
const area = (ring) => Math.abs(edgesOf(ring).reduce((sum, [a, b]) => sum + a.x * b.y - a.y * b.x, 0)) / 2;
const holds = (ring, { x, y }) =>
  edgesOf(ring).filter(([a, b]) => a.y > y !== b.y > y && x < a.x + ((y - a.y) * (b.x - a.x)) / (b.y - a.y)).length % 2;

describe("Polygon", () => {
  test("drops repeated and collinear points, in either winding", () => {
    const given = points(2, 0, 4, 0, 4, 0, 4, 4, 0, 4, 0, 1, 0, 0, 2, 0);
    expect(new Polygon(given).points).toEqual(points(4, 0, 4, 4, 0, 4, 0, 0));
    expect(new Polygon(given.reverse()).points).toEqual(points(0, 0, 0, 4, 4, 4, 4, 0));
    expect(new Polygon(points(0.1, 0.7, 0.2, 1.4, 0.3, 2.1, 1, 0)).points.length).toBe(3);
    expect(new Polygon(points(1, 1, 5, 5, 0, 0, 2, 2)).points).toEqual(points(0, 0, 5, 5));
    expect(Polygon.box(4, 0).points).toEqual(points(-2, 0, 2, 0));
  });

  test("keeps its own points, which cannot be changed", () => {
    const given = points(0, 0, 1, 0, 0, 1);
    const polygon = new Polygon(given);
    given[1].x = 9;
    expect(polygon.points[1].x).toBe(1);
    expect(() => Object.assign(polygon, { radius: 1 })).toThrow(TypeError);
    expect(() => Object.assign(polygon.points[0], { x: 1 })).toThrow(TypeError);
  });

  test("turns from the x axis toward the y axis, and exactly by quarter turns", () => {
    const arm = new Polygon(points(0, 0, 1, 0), { x: 10, y: 20 });
    const tipAt = (rotation) => Object.assign(arm, { rotation }).corners()[1];
    expect([1, 2, -1, 7].map((quarters) => tipAt((quarters * Math.PI) / 2))).toEqual(
      points(10, 21, 9, 20, 10, 19, 10, 19),
    );
    Object.assign(arm, { x: 0, y: 0 });
    for (let angle = -40; angle < 40; angle += 0.0137) {
      const { x, y } = tipAt(angle);
      expect(Math.hypot(x - Math.cos(angle), y - Math.sin(angle))).toBeLessThan(3e-16 * (1 + Math.abs(angle)));
    }
    expect(Math.hypot(...Object.values(tipAt(1e300)))).toBeCloseTo(1, 14);
  });

  test.each([
    [() => new Polygon(points(0, 0, NaN, 1, 2, 0)), /points\[1\]\.x.*NaN/],
    [() => new Polygon(star(65, () => 1)), /at most 64.*65/],
    [() => new Polygon(points(0, 0, 4, 0, 1, 1, 0, 4)), /concave.*Polygon\.split/],
    [() => new Polygon(points(0, 0, 4, 4, 4, 0, 0, 4)), /cross/],
    [() => new Polygon([0, 2, 4, 1, 3].map((i) => star(5, () => 1)[i])), /cross/],
    [() => new Polygon(points(1, 1, 1, 1)), /2 different points/],
    [() => new Polygon([]), /2 different points/],
    [() => new Polygon(points(0, 0, 1e308, 0)), /reach/],
    [() => Polygon.box(1, 1, { radius: -1 }), /radius.*-1/],
    [() => Polygon.box(1, 1, { rotation: Infinity }), /rotation.*Infinity/],
    [() => Polygon.split(points(0, 0, 4, 4, 4, 0, 0, 5)), /cross/],
    [() => Polygon.split(points(0, 0, 2, 2, 6, 5, 6, -1, 2, 2, 0, 4)), /cross/],
    [() => Polygon.split(star(4097, (i) => 1 + (i % 2))), /at most 4096.*4097/],
  ])("refuses bad input: %#", (make, message) => {
    expect(make).toThrow(RangeError);
    expect(make).toThrow(message);
  });
});

describe("Polygon.split", () => {
  const random = seededRandom(1);
  const stairs = Array.from({ length: 40 }, (_, i) => points(i * 0.1, i * 0.1, i * 0.1 + 0.1, i * 0.1)).flat();
  const outlines = [
    [...stairs, { x: 4, y: -1 }],
    star(200, () => 3),
    star(4096, () => 1 + 3 * random()),
    points(0, 0, 4, 0, 4, 4, 0, 4, 0, 2, 1, 2, 2, 3, 2, 1, 1, 2, 0, 2),
    ...Array.from({ length: 60 }, (_, i) => star(4 + i, () => 1 + Math.floor(3 * random()))),
  ];

  test("covers each point of the outline once, and nothing else", () => {
    for (const outline of outlines) {
      const pieces = Polygon.split(random() < 0.5 ? outline : [...outline].reverse()).map((piece) => piece.corners());
      expect(pieces.reduce((sum, piece) => sum + area(piece), 0)).toBeCloseTo(area(outline), 9);
      for (let i = 0; i < 30; i++) {
        const point = { x: 8 * random() - 4, y: 8 * random() - 4 };
        expect(pieces.filter((piece) => holds(piece, point)).length).toBe(holds(outline, point));
      }
    }
  });

  test("makes few pieces, which share the options", () => {
    const options = { x: 1, y: 2, rotation: 3, radius: 4 };
    expect(Polygon.split(points(0, 0, 4, 0, 4, 1, 1, 1, 1, 4, 0, 4), options)).toMatchObject([options, options]);
    expect(Polygon.split(star(64, () => 1)).length).toBe(1);
  });
});
