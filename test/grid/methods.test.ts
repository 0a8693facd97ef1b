import { expect, test } from "vitest";
import { readRequest } from "../../bindings/grid/input/request";
import * as methods from "../../bindings/grid/search/methods";

const EVEN = { canJump: true, suitsJumps: true, suitsPortals: false };
const TERRAIN = { canJump: true, suitsJumps: false, suitsPortals: true };
const WILD_COSTS = { canJump: false, suitsJumps: false, suitsPortals: true };

const nameOf = (method) => Object.entries(methods).find(([, each]) => each === method)[0];

test.each([
  [{}, EVEN, "JUMPS"],
  [{}, TERRAIN, "BRIEF_ASTAR TILES ASTAR"],
  [{}, { ...TERRAIN, distance: 10 }, "NEARBY_ASTAR TILES ASTAR"],
  [{}, { ...TERRAIN, canListGoal: false }, "ASTAR"],
  [{ algorithm: "astar" }, TERRAIN, "ASTAR"],
  [{}, { ...EVEN, distance: 16 }, "BRIEF_ASTAR POCKET_WALK JUMPS"],
  [{}, { ...EVEN, distance: 17 }, "JUMPS"],
  [{}, { ...EVEN, canJump: false }, "BRIEF_ASTAR TILES ASTAR"],
  [{}, { ...EVEN, isSliced: true }, "POCKET_WALK ASTAR"],
  [{ partial: true }, { ...EVEN, distance: 5 }, "POCKET_WALK BRIEF_ASTAR JUMPS"],
  [{ blocked: [7] }, TERRAIN, "POCKET_WALK BRIEF_ASTAR TILES ASTAR"],
  [{ range: 2, lineOfSight: true }, EVEN, "POCKET_WALK JUMPS"],
  [{ turnCost: 1 }, EVEN, "ASTAR"],
  [{ maxExpansions: 9 }, EVEN, "ASTAR"],
  [{ maxCost: 9 }, EVEN, "JUMPS"],

  [{ algorithm: "astar" }, { ...EVEN, distance: 5 }, "ASTAR"],
  [{ algorithm: "jps" }, { ...EVEN, distance: 5 }, "JUMPS"],
  [{ algorithm: "jps" }, TERRAIN, "JUMPS"],
  [{ algorithm: "jps" }, WILD_COSTS, "ASTAR"],
  [{ algorithm: "jps", turnCost: 1 }, EVEN, "ASTAR"],
  [{ algorithm: "jps", maxExpansions: 9 }, EVEN, "JUMPS"],
  [{ algorithm: "jps", maxExpansions: 9, partial: true }, EVEN, "POCKET_WALK ASTAR"],

  [{ approximate: true }, TERRAIN, "PORTALS BRIEF_ASTAR TILES ASTAR"],
  [{ approximate: true }, { ...TERRAIN, distance: 40 }, "SHORT_ASTAR PORTALS BRIEF_ASTAR TILES ASTAR"],
  [{ approximate: true, range: 5 }, { ...TERRAIN, distance: 45 }, "SHORT_ASTAR PORTALS BRIEF_ASTAR TILES ASTAR"],
  [{ approximate: true }, EVEN, "JUMPS"],
  [{ approximate: true }, { ...TERRAIN, isSliced: true }, "POCKET_WALK ASTAR"],
  [{ approximate: true, maxCost: 9, straight: true }, TERRAIN, "PORTALS BRIEF_ASTAR TILES ASTAR"],
  [{ approximate: true, turnCost: 1 }, TERRAIN, "ASTAR"],
  [{ approximate: true, maxExpansions: 9 }, TERRAIN, "ASTAR"],
  [{ approximate: true, algorithm: "jps" }, TERRAIN, "JUMPS"],
  [{ approximate: true, algorithm: "jps", maxExpansions: 9 }, WILD_COSTS, "ASTAR"],

  [{}, { ...TERRAIN, overestimates: true }, "WEIGHTED_ASTAR"],
  [{}, { ...EVEN, overestimates: true }, "WEIGHTED_JUMPS"],
  [{ maxCost: 9 }, { ...TERRAIN, overestimates: true }, "WEIGHTED_ASTAR ASTAR"],
  [{ maxCost: 9 }, { ...EVEN, overestimates: true }, "WEIGHTED_JUMPS JUMPS"],
])("%o on %o tries %s, and then Dijkstra's search", (options, facts, expected) => {
  const request = readRequest(0, [1], { unitSize: 1, costTable: [], blocked: options.blocked ?? [] }, options);
  const usual = {
    approximates: request.approximate && facts.suitsPortals,
    canListGoal: true,
    isSliced: false,
    overestimates: false,
    distance: 100,
  };
  expect(
    methods
      .chooseMethods(request, { ...usual, ...facts })
      .map(nameOf)
      .join(" "),
  ).toBe(`${expected} DIJKSTRA`);
});
