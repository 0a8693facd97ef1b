import { describe, expect, it } from "vitest";
import { POSES, SHAPES } from "../support/navmesh-scenes";
import { tripsOfABody, tripsOfAPoint } from "../support/navmesh-trial";

const FIRST_SEED = 1000 * Number(process.env.GAMESTRUCT_SEED ?? 1);
const SCENES = Object.keys(SHAPES).flatMap((shapes) => Object.keys(POSES).map((pose) => [shapes, pose]));

describe.each([
  ["a few levels", 1, []],
  ["many levels", 12, ["soak"]],
])("against a visibility graph, on %s", (_, levels, tags) => {
  const faultsOf = (trial, scene, trips) =>
    Array.from({ length: levels }, (_, i) =>
      trial(FIRST_SEED + 20 * SCENES.indexOf(scene) + i, ...scene, trips),
    ).flat();

  for (const scene of SCENES) {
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
