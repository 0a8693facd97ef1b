import { describe } from "vitest";

export { dataPath } from "../../bench/support/data";

/** `describe` for tests on real data. Without the data they are skipped, and say so. */
export function describeWithData(name, body) {
  if (process.env.GAMESTRUCT_DATA) return describe(name, body);
  process.stderr.write(`Skipped "${name}": set GAMESTRUCT_DATA to the folder of real data.\n`);
  return describe.skip(name, body);
}
