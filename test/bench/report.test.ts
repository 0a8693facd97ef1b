import { readFileSync } from "node:fs";
import { SaxesParser } from "saxes";
import { describe, expect, it } from "vitest";
import { released } from "../../bench/harness/release";
import { faster, overRelease, worst } from "../../bench/harness/targets";
import { TS, WASM } from "../../bench/harness/types";
import { chart } from "../../bench/report/chart";
import { comparisons, headlineTable } from "../../bench/report/headlines";
import { figures, withFigures } from "../../bench/report/page";
import { releaseRows, releaseTable, releaseVerdict } from "../../bench/report/release";
import { lossRows, ratioText, summaryRows, summaryTable } from "../../bench/report/summary";
import { losses, sceneTable, targetTable } from "../../bench/report/tables";
import { SUITES } from "../../bench/suites";

const rivals = ["slow", "fast"].map((name) => ({ name, role: "peer" }));
const contenders = [...[WASM, TS].map((name) => ({ name, role: "ours" })), ...rivals];
const scenes = ["a <&> b", "c"].map((name) => ({ name, unit: "query", contenders }));
const took = (medianMs, right = 1) => ({ medianMs, right, spread: 0.02, samples: 5 });
const results = {
  "a <&> b": { [WASM]: took(1), [TS]: took(4), slow: took(50, 0.999), fast: took(2) },
  c: { [WASM]: took(2), [TS]: took(3), slow: took(16), fast: took(20) },
};
const targets = [
  faster("mean", scenes, rivals, { atLeast: 3 }),
  faster("worst", scenes, rivals, { atLeast: 3, combine: worst }),
  faster("absent", scenes, [...rivals, { name: "never run" }], { atLeast: 3 }),
  faster("near", scenes, rivals, { atLeast: 1, aim: 4 }),
  faster("far", scenes, rivals, { atLeast: 1, aim: 5 }),
  { label: "dearer", figure: () => 2, unit: "%", atMost: 1.5 },
];
const headlines = [
  ...scenes.map((scene) => ({ work: scene.name, scenes: [scene], rivals: rivals.toReversed() })),
  { work: "both", scenes, rivals, rival: "either" },
  { work: "not measured", scenes, variant: " (absent)", rivals },
];
const suite = { title: "Made up", scenes, targets, headlines };
const suites = [{ name: "made-up", suite, results }];

describe("the benchmark's report", () => {
  it("sets each target that was measured beside its figure", () => {
    expect(targetTable(targets, results).slice(1)).toEqual([
      ["mean", "≥ 3×", "", "4.00×", "met"],
      ["worst", "≥ 3×", "", "2.00×", "MISSED"],
      ["near", "≥ 1×", "4×", "4.00×", "aim reached"],
      ["far", "≥ 1×", "5×", "4.00×", "short of the aim"],
      ["dearer", "≤ 1.5%", "", "2.00%", "MISSED"],
    ]);
  });

  it("shows median, spread, ratio and the share right, and marks figures that are not fresh", () => {
    expect(sceneTable(scenes[0], results, [WASM])[3]).toEqual([
      "slow",
      "50.0 ms",
      "±2.0%",
      "50.0×",
      "99%",
      "earlier run",
    ]);
  });

  it("sets each contender beside the same one on the release", () => {
    const all = {
      "a <&> b": { [WASM]: took(1), "release wasm": took(8), [TS]: took(1) },
      c: { [WASM]: took(2), "release wasm": took(1) },
    };
    const rows = releaseRows(scenes, all);
    expect(releaseTable(rows).slice(1)).toEqual([
      ["a <&> b: wasm", "1.00 ms", "8.00 ms", "8.00×", "±3%", "5", ""],
      ["c: wasm", "2.00 ms", "1.00 ms", "0.500×", "±3%", "5", "SLOWER"],
    ]);
    expect(releaseVerdict(rows)).toBe("Over the release, all 2 rows: 2.00×. Slower: 1. Unsure: 0.");
    for (const doubt of [{ spread: 0.6 }, { samples: 2 }]) {
      expect(releaseTable([{ ...rows[1], release: { ...took(1), ...doubt } }])[1].at(-1)).toBe("unsure");
    }
    expect(overRelease("Both", scenes).figure(all)).toBeCloseTo(2);
  });

  it("lists the losses", () => {
    expect(losses(scenes, results)).toEqual([`a <&> b: ${TS} is behind fast (2.00×).`]);
  });

  it("draws a chart whose labels stay text", () => {
    const labels = [];
    const parser = new SaxesParser();
    parser.on("text", (text) => labels.push(text));
    parser.write(chart(comparisons(suite, results))).close();
    expect(labels).toEqual(expect.arrayContaining(["a <&> b", "fast", "2.00×", "0.500×", "8.00×"]));
  });

  it("replaces the figures of the manual and nothing else", () => {
    const page = readFileSync("docs/benchmarks.md", "utf8");
    const written = withFigures(page, figures(suites));
    expect(written).toContain("| c, per query | 2.00 ms | 3.00 ms | 16.0 ms (8.00×) | slow |");
    expect(written).not.toMatch(/MISSED|\| Release/);
    expect(written).toContain("## Method");
    expect(withFigures(written, "other")).toBe(withFigures(page, "other"));
  });

  it("leaves a scene with no rival out of the manual, unless it is marked or we lose it", () => {
    const alone = scenes.map((scene) => ({ ...scene, contenders: contenders.slice(0, 2) }));
    const pageOf = (some) => figures([{ name: "made-up", suite: { ...suite, scenes: some }, results }]);
    expect(pageOf(alone)).not.toContain("Made up");
    const marked = pageOf([alone[0], { ...alone[1], isShown: true }]);
    expect(marked).toContain("| c, per query | 2.00 ms | 3.00 ms |");
    expect(marked).not.toContain("&> b");
    const lost = { ...alone[0], contenders: [contenders[1], { name: "fast", role: "native" }] };
    expect(pageOf([lost])).toContain("&> b | TypeScript | 2.00× | fast |");
  });

  it("makes the README's table of the headlines that were measured", () => {
    expect(headlineTable(comparisons(suite, results)).slice(2)).toEqual([
      ["c", "2.00 ms", "8.00×", "5.33×", "fast"],
      ["both", "1.41 ms", "4.00×", "1.63×", "either"],
    ]);
    expect(withFigures(readFileSync("README.md", "utf8"), "| the table |")).toContain("\n| the table |\n");
  });

  it("sums up a group by geometric means, against the fastest peer that was right on each scene", () => {
    const grouped = scenes.map((scene) => ({ ...scene, group: "both" }));
    const slowest = { ...results, c: { ...results.c, [WASM]: { ...took(4), worstMs: 9 } } };
    expect(summaryTable(summaryRows(grouped, slowest))).toEqual([
      ["Work", "Wasm", "Worst", "TypeScript", "Rival", "Notes"],
      ["both, per query", "2.00 ms", "9.00 ms", "3.46 ms", "5.66 ms (2.83×)", "fast or slow"],
    ]);
    expect(lossRows(scenes, { ...results, c: { ...results.c, [WASM]: took(48) } })).toEqual([
      ["c", "wasm", "3.00×", "slow"],
    ]);
    expect(ratioText(628_692)).toBe("over 1,000×");
  });

  it.each(["full", "quick", "toy"])("has a figure for every target and headline of a %s run", (mode) => {
    for (const suite of Object.values(SUITES).map((make) => make(mode))) {
      const everyone = (scene) =>
        Object.fromEntries(
          [...scene.contenders, ...scene.contenders.map(released)].map(({ name }) => [
            name,
            { ...took(1), worstMs: 1, addedBytes: 1, keptBytes: 1, excess: { mean: 0, worst: 0 } },
          ]),
        );
      const all = Object.fromEntries(suite.scenes.map((scene) => [scene.name, everyone(scene)]));
      expect(Object.keys(all)).toHaveLength(suite.scenes.length);
      expect((suite.targets ?? []).filter((target) => Number.isNaN(target.figure(all)))).toEqual([]);
      expect(comparisons(suite, all)).toHaveLength(suite.headlines?.length ?? 0);
    }
  });
});
