import { describe, expect, test } from "vitest";
import { useBrowser } from "./support/fixtures";

const visit = useBrowser();
const ANSWERS = { cost: 6, pairs: [0, 2], order: [9, 7, 8] };

async function reportOf(name, options) {
  const page = await visit(`/test/browser/pages/${name}.html`, options);
  return JSON.parse(await page.locator("output:not(:empty)").textContent());
}

describe.each(["script-tag", "worker"])("dist/index.js, unbundled: %s", (name) => {
  test("runs every kernel on wasm", async () => {
    expect(await reportOf(name)).toEqual({
      isWasmSupported: true,
      backends: ["wasm", "wasm", "wasm"],
      answers: ANSWERS,
      insisting: ["wasm", "wasm", "wasm", "wasm"],
    });
  });

  test('falls back quietly under a strict policy, where an explicit "wasm" throws with the cause', async () => {
    const refusal = {
      message: expect.stringContaining('The "wasm" backend cannot start'),
      cause: expect.stringMatching(/^CompileError.*(Content Security Policy|CSP)/i),
    };
    expect(await reportOf(name, { strictPolicy: true })).toEqual({
      isWasmSupported: false,
      backends: ["ts", "ts", "ts"],
      answers: ANSWERS,
      insisting: [refusal, refusal, refusal, refusal],
    });
  });
});

test("30,000 undisposed quadtrees and grids stay on wasm, and those kept still answer rightly", async () => {
  const answers = Array.from({ length: 150 }, (_, kept) => {
    const i = kept * 200;
    const wallHeight = 1 + (i % 63);
    // Down one side of the wall, two steps across, and up the other.
    return { pairs: [i % 499, 500], cost: 2 * wallHeight + 2 };
  });
  expect(await reportOf("undisposed")).toEqual({ onWasm: 30_000, answers });
});
