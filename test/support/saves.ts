import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect } from "vitest";
import { seededRandom } from "../../bench/support/random";

/** Users have files like those in test/saved/, so they never change. */
export const savedFile = (name) => JSON.parse(readFileSync(new URL(`../saved/${name}`, import.meta.url), "utf8"));

export const throughText = (value) => JSON.parse(JSON.stringify(value));

/**
 * Saves a structure at a random step, and holds both it and its restored copy against one that was never saved.
 * `act(structure, below)` makes one random call and returns what it gave; `below(n)` is a random whole number.
 */
export function expectToResume({ make, restore, act }) {
  const play = (structure, seed, steps) => {
    const random = seededRandom(seed);
    return Array.from({ length: steps }, () => act(structure, (limit) => Math.floor(random() * limit)));
  };
  fc.assert(
    fc.property(fc.nat(), fc.nat(120), (seed, before) => {
      const [saved, neverSaved] = [make(), make()];
      for (const structure of [saved, neverSaved]) play(structure, seed, before);
      const json = throughText(saved);
      const restored = restore(json);
      expect(throughText(restored)).toEqual(json);
      const expected = play(neverSaved, seed + 1, 80);
      expect(play(restored, seed + 1, 80)).toEqual(expected);
      expect(play(saved, seed + 1, 80)).toEqual(expected);
    }),
    { numRuns: 80 },
  );
}
