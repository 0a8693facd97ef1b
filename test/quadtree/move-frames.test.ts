import { expect, test } from "vitest";
import { BODY_KINDS, runMoves, SCALES } from "../support/move-trial";
import { runPlatforms } from "../support/platform-trial";

const frames = Number(process.env.GAMESTRUCT_FRAMES ?? 25_000);
const seed = Number(process.env.GAMESTRUCT_SEED ?? 1);

const TRIALS = {
  "never tunnels, snags or jitters": runMoves,
  "rides lifts, is shoved and crushed, and is never let through": runPlatforms,
};

test.each(BODY_KINDS.flatMap((kind) => Object.keys(TRIALS).map((claim) => [kind, claim])))(
  "a %s %s, and both backends agree",
  { tags: ["soak"] },
  (kind, claim) => {
    const each = frames / BODY_KINDS.length / SCALES.length;
    const runs = SCALES.map(([size, offset], i) =>
      TRIALS[claim](seed + i + 10 * BODY_KINDS.indexOf(kind), kind, size, offset, each),
    );
    for (const situation of Object.keys(runs[0])) {
      expect(Math.max(...runs.map((counts) => counts[situation])), situation).toBeGreaterThan(0);
    }
  },
  Math.max(120_000, frames),
);
