import { describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { POSES, posedMesh, SHAPES } from "../support/navmesh-scenes";
import { tripsOfABody, tripsOfAPoint } from "../support/navmesh-trial";

const FIRST_SEED = 1000 * Number(process.env.GAMESTRUCT_SEED ?? 1);
const SCENES = Object.keys(SHAPES).flatMap((shapes) => Object.keys(POSES).map((pose) => [shapes, pose]));

it("leaves no crack in the bands along a sliver whose sides are one in one tile and two in the next", {
  tags: ["soak"],
}, () => {
  const random = seededRandom(5690);
  // The draws that chose this level's kinds and pose, in the run that found it.
  for (let i = 0; i < 3; i++) random();
  const anyShape = () => SHAPES[random() < 0.5 ? "thin" : "that all but touch"](random);
  const obstacles = Array.from({ length: Math.floor(10 + random() * 110) }, anyShape);
  const { mesh } = posedMesh(random, obstacles, POSES["turned and far away"](random));
  expect(
    mesh
      .polygons({ radius: 0.25 })
      .flat()
      .filter((point) => !mesh.isPathClear([point], { radius: 0.249 })),
  ).toEqual([]);
});

it("loses no ground where the edges of floors lie level on top of each other", () => {
  expect(tripsOfAPoint(7024080, "at any angle", "barely turned", 12)).toEqual([]);
});

it("goes round the end of a sliver that is just wide enough to have two corners", { tags: ["soak"] }, () => {
  expect(tripsOfAPoint(20571, "thin", "as drawn", 10)).toEqual([]);
});

describe.each([
  ["a few levels", 1, [], SCENES.filter((_, i) => i % 5 === 0)],
  ["many levels", 4, ["soak"], SCENES],
])("against a visibility graph, on %s", (_, levels, tags, scenes) => {
  const faultsOf = (trial, scene, trips) =>
    Array.from({ length: levels }, (_, i) =>
      trial(FIRST_SEED + 20 * SCENES.indexOf(scene) + i, ...scene, trips),
    ).flat();

  for (const scene of scenes) {
    const [shapes, pose] = scene;
    if (shapes !== "round") {
      it(`a point takes the shortest path among shapes ${shapes}, ${pose}`, { tags }, () => {
        expect(faultsOf(tripsOfAPoint, scene, 8)).toEqual([]);
      });
    }
    it(`a body keeps its distance among shapes ${shapes}, ${pose}`, { tags }, () => {
      expect(faultsOf(tripsOfABody, scene, 1)).toEqual([]);
    });
  }
});
