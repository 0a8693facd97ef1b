// Seeded damage for JSON and text. GAMESTRUCT_MUTATIONS sets how many damaged copies a test tries.
import { expect } from "vitest";
import { seededRandom } from "../../bench/support/random";

export const MUTATIONS = Number(process.env.GAMESTRUCT_MUTATIONS ?? 1500);

const NUMBERS = [0, 1, -1, 2, 3, 0.5, 45, 255, 256, 65_536, 2 ** 31, 2 ** 32, 1e12, 1e-300, 1e308, -1e308];
const VALUES = [...NUMBERS, null, true, "", "1", "AAAA", "__proto__", "constructor", [], [[]], [null], {}];

export class Mutator {
  readonly random = seededRandom(Number(process.env.GAMESTRUCT_SEED ?? 1));

  pick(choices) {
    return choices[Math.floor(this.random() * choices.length)];
  }

  /** With a stretch cut out, doubled or overtyped, a number changed, or the end lost. */
  text(text) {
    const at = Math.floor(this.random() * text.length);
    const [before, rest] = [text.slice(0, at), text.slice(at)];
    const length = this.pick([1, 1, 4, 30]);
    return this.pick([
      () => before,
      () => before + rest.slice(length),
      () => before + rest.slice(0, length) + rest,
      () => before + this.pick([...'0129Aa/+=,.- "<>']) + rest.slice(1),
      () => before + rest.replace(/\d+/, this.pick(NUMBERS)),
      () => before + rest.replace(/(?<=")\d+/, this.pick(NUMBERS)),
      () => before + rest.replace(/ \w+="[^"]*"/, ""),
    ])();
  }

  /** A copy with one or two values removed, damaged or replaced, at times by another part of the same document. */
  json(json) {
    const copy = JSON.parse(JSON.stringify(json));
    const placesIn = (holder) =>
      typeof holder === "object" && holder !== null
        ? Object.keys(holder).flatMap((key) => [{ holder, key }, ...placesIn(holder[key])])
        : [];
    const places = placesIn(copy);
    for (let count = this.pick([1, 1, 2]); count > 0; count--) {
      const { holder, key } = this.pick(places);
      const other = this.pick(places);
      const way = this.random();
      if (way < 0.15 && Array.isArray(holder)) holder.splice(Number(key), 1);
      else if (way < 0.15) delete holder[key];
      else if (way < 0.3) holder[key] = structuredClone(other.holder[other.key]);
      else if (way < 0.7 && typeof holder[key] === "string") holder[key] = this.text(holder[key]);
      else holder[key] = structuredClone(this.pick(VALUES));
    }
    return copy;
  }
}

/**
 * Runs `load` on damaged copies. Each must throw an error that matches `clear`, or give something that passes `check`,
 * and both outcomes must occur.
 */
export async function expectClearOrValid({ damage, load, clear, check }) {
  const mutator = new Mutator();
  let refused = 0;
  for (let round = 0; round < MUTATIONS; round++) {
    const input = damage(mutator);
    let loaded: unknown;
    try {
      loaded = await load(input);
    } catch (error) {
      const isClear = (error instanceof TypeError || error instanceof RangeError) && clear.test(error.message);
      if (!isClear) throw new Error(`Unclear error for ${JSON.stringify(input)}`, { cause: error });
      refused++;
      continue;
    }
    try {
      check(loaded);
    } catch (error) {
      throw new Error(`Invalid result for ${JSON.stringify(input)}`, { cause: error });
    }
  }
  expect(refused).toBeGreaterThan(0);
  expect(refused).toBeLessThan(MUTATIONS);
}
