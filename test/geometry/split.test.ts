import { describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Polygon } from "../../bindings";
import { delicateOutline, faultOfCover } from "../support/outlines";
import { throughText } from "../support/saves";

const outlineOf = (text) =>
  text
    .split(" ")
    .map((point) => point.split(",").map(Number))
    .map(([x, y]) => ({ x, y }));
const piecesOf = (outline) => Polygon.split(outline).map((piece) => piece.corners());

describe("Polygon.split, where rounding matters,", () => {
  it.each([
    [
      "a slope with dents of 1e-12",
      "0.5,5 0,5 0,1e-12 0.1,0.029999999999 0.2,0.06 0.30000000000000004,0.08999999999899999 0.4,0.120000000001 0.5,0.150000000001",
    ],
    [
      "an outline that all but touches itself",
      "0.21780531791421895,-0.05060477732670885 0.07700117170035722,-0.06380297451352611 0.077001171700344,-0.0638029745135301 " +
        "0.14080414621393825,0.013198197186876355 0.12760594902704653,0.1540023434006807 0.20460712072740186,0.09019936888706924 " +
        "0.14080414621397913,0.013198197186827085 0.07700117170035023,-0.06380297451352662 0.2816082924277472,0.02639639437358313",
    ],
    [
      "a spike with next to no width",
      "71.00000000002186,37.000000000004 71.000000000004,36.999999999998664 70.999999999996,37.000000000004 " +
        "70.999999999996,37.00000000000822 33.999999999996,37.000000000004 52.500000000000405,37.000000000004 " +
        "52.499999999996,36.9999999999983 -3,-4e-12",
    ],
  ])("covers %s", (_, text) => {
    const outline = outlineOf(text);
    for (const way of [outline, outline.toReversed(), outline.flatMap((point) => [point, point])]) {
      expect(faultOfCover(outline, piecesOf(way))).toBeUndefined();
    }
  });

  it("covers any simple outline, with pieces that a save brings back as they are", { tags: ["soak"] }, () => {
    const random = seededRandom(Number(process.env.GAMESTRUCT_SEED ?? 1));
    for (let round = 0; round < 600; round++) {
      const outline = delicateOutline(random);
      const pieces = Polygon.split(outline);
      const rings = pieces.map((piece) => piece.corners());
      expect(faultOfCover(outline, rings), JSON.stringify(outline)).toBeUndefined();
      expect(JSON.stringify(throughText(pieces).map(Polygon.fromJSON))).toBe(JSON.stringify(pieces));
    }
  });

  it("is judged by a check that sees a gap, an overlap and a stray piece", () => {
    const outline = outlineOf("0,0 4,0 4,1 1,1 1,4 0,4");
    const [one, other] = piecesOf(outline);
    expect(faultOfCover(outline, [one])).toMatch("area");
    expect(faultOfCover(outline, [one, other, one])).toMatch("area");
    expect(faultOfCover(outline, [one, other.map(({ x, y }) => ({ x: x + 1e-6, y: y + 1e-6 }))])).toMatch("No piece");
    expect(faultOfCover(outline, [one, other, outlineOf("4,0 5,0")])).toMatch("outside");
  });
});
