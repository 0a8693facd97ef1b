import fc from "fast-check";
import { describe, test } from "vitest";
import { forceEviction, ITEM_OPTIONS, SCENES } from "../support/quadtree-scenes";
import { Trial } from "../support/quadtree-trial";

const seeds = fc.noBias(fc.noShrink(fc.integer()));
const itemOptions = fc.constantFrom(...Object.keys(ITEM_OPTIONS));

function run(trial, other, steps, stepsPerPairing) {
  for (let step = 0; step < steps; step++) {
    trial.checkQuery();
    trial.checkNearest();
    if (step % 3 === 0) trial.checkCast();
    if (step % stepsPerPairing === 0) trial.checkPairs();
    trial.editSome();
  }
  trial.checkPairsWith(other);
  other.checkPairsWith(trial);
  trial.checkPairs();
}

describe.each(Object.entries(SCENES))("both backends match brute force and each other: %s", (name, scene) => {
  test("up to 150 items", () => {
    const property = fc.property(seeds, fc.nat(150), itemOptions, (seed, size, kind) => {
      const trial = new Trial(seed, size, scene, ITEM_OPTIONS[kind]);
      run(trial, new Trial(seed + 1, size >> 1, scene, ITEM_OPTIONS[kind]), 12, 3);
    });
    fc.assert(property, { numRuns: 12 });
  });

  test("thousands of items", { tags: ["soak"] }, () => {
    const kinds = Object.values(ITEM_OPTIONS);
    const index = Object.keys(SCENES).indexOf(name);
    const property = fc.property(seeds, (seed) => {
      const kind = kinds[Math.abs(seed + index) % kinds.length];
      run(new Trial(seed + index, 2200, scene, kind), new Trial(seed + 99, 300, scene, kind), 12, 12);
    });
    fc.assert(property, { numRuns: 1 });
  });
});

test.each(Object.keys(ITEM_OPTIONS))(
  "a long run of single edits between queries, with evictions: %s",
  { tags: ["soak"] },
  (kind) => {
    const property = fc.property(seeds, (seed) => {
      const trial = new Trial(seed, 1500, SCENES["some huge"], ITEM_OPTIONS[kind]);
      for (let step = 1; step <= 900; step++) {
        trial.editOne();
        if (step % 3 === 0) trial.checkQuery();
        if (step % 30 === 0) trial.checkNearest();
        if (step % 90 === 0) trial.checkCast();
        if (step % 400 === 0) forceEviction();
      }
      trial.checkPairs();
    });
    fc.assert(property, { numRuns: 1 });
  },
);
