import { readFileSync } from "node:fs";
import { SaxesParser } from "saxes";
import { describe, expect, it } from "vitest";
import { measureTime } from "../../bench/harness/measure";
import { faster, levelWithRelease, noDearer, worst } from "../../bench/harness/targets";
import { RELEASE, TS, WASM, withRelease } from "../../bench/harness/types";
import { chart } from "../../bench/report/chart";
import { comparisons, headlineTable } from "../../bench/report/headlines";
import { figures, withFigures } from "../../bench/report/page";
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
const terms = { scenes, ours: WASM, rivals, atLeast: 3 };
const targets = [
  faster("mean", terms),
  faster("worst", terms, worst),
  faster("absent", { ...terms, rivals: [...rivals, { name: "never run" }] }),
  noDearer("self", { scene: scenes[1], base: scenes[0], ours: WASM, atMost: 1.5 }),
];
const headlines = [
  ...scenes.map((scene) => ({ work: scene.name, scenes: [scene], rivals: rivals.toReversed() })),
  { work: "both", scenes, rivals, rival: "either" },
  { work: "not measured", scenes, variant: " (absent)", rivals },
];
const suite = { title: "Made up", scenes, targets, headlines };
const suites = [{ name: "made-up", suite, results }];

describe("the benchmark's report", () => {
  it("sets each target beside its figure", () => {
    expect(targetTable(targets, results).slice(1)).toEqual([
      ["mean", "≥ 3×", "4.00×", "met"],
      ["worst", "≥ 3×", "2.00×", "MISSED"],
      ["absent", "≥ 3×", "", "not measured"],
      ["self", "≤ 1.5×", "2.00×", "MISSED"],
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
    const beside = scenes.map((scene) => ({ ...scene, contenders: withRelease(contenders) }));
    const all = { "a <&> b": { [WASM]: took(1), [RELEASE]: took(8) }, c: { [WASM]: took(2), [RELEASE]: took(1) } };
    expect(targetTable(levelWithRelease(beside, all), all).slice(1)).toEqual([
      ["Over the release, all 2 rows", "≥ 1×", "2.00×", "met"],
      [`  c: ${WASM}`, "≥ 0.9×", "0.500×", "MISSED"],
    ]);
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
    expect(written).not.toContain("MISSED");
    expect(written).toContain("## Method");
    expect(withFigures(written, "other")).toBe(withFigures(page, "other"));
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
      ["a <&> b", "TypeScript", "2.00×", "fast"],
    ]);
    expect(ratioText(628_692)).toBe("over 1,000×");
  });

  it("renews a trial before any case comes round again, and reports its worst and its median case", async () => {
    const asked = new Set();
    const trial = {
      cases: 3,
      renew: () => asked.clear(),
      run: (index) => ({ index, isNew: !asked.has(index) && asked.add(index) !== undefined }),
      check: ({ isNew }) => isNew,
      reportedMs: ({ index }) => [1, 2, 9][index],
    };
    expect(await measureTime(trial, "quick")).toMatchObject({ right: 1, medianMs: 4, worstMs: 9 });
    expect(await measureTime({ ...trial, takesMedianCase: true }, "toy")).toMatchObject({ right: 1, medianMs: 2 });
  });

  it("checks the first pass alone, and times by the clock that it is given", async () => {
    let [time, checks] = [0, 0];
    const check = () => {
      time += 1000;
      return ++checks > 0;
    };
    const measurement = await measureTime({ cases: 2, run: () => (time += 3), check }, "quick", 1, { now: () => time });
    expect([measurement.medianMs, measurement.samples, checks]).toEqual([3, 10, 2]);
  });

  it("does not count the renewing of a trial as warm-up", async () => {
    let [time, runs] = [0, 0];
    const run = () => {
      time += 10;
      return ++runs;
    };
    const trial = { cases: 1, renew: () => (time += 10), run, check: () => true };
    const { samples } = await measureTime(trial, "quick", 1, { now: () => time });
    expect(runs - samples).toBe(8);
  });

  it("checks every case of a trial, and divides its time by the work done", async () => {
    const trial = { cases: 4, batch: 10, run: (index) => index, check: (answer) => answer !== 2, reportedMs: () => 5 };
    expect(await measureTime(trial, "toy")).toMatchObject({ right: 0.75, medianMs: 0.5 });
  });

  it.each(["full", "quick", "toy"])("has a figure for every target and headline of a %s run", (mode) => {
    for (const suite of Object.values(SUITES).map((make) => make(mode))) {
      const everyone = (scene) =>
        Object.fromEntries(
          scene.contenders.map(({ name }) => [
            name,
            { ...took(1), addedBytes: 1, keptBytes: 1, excess: { mean: 0, worst: 0 } },
          ]),
        );
      const all = Object.fromEntries(suite.scenes.map((scene) => [scene.name, everyone(scene)]));
      expect(Object.keys(all)).toHaveLength(suite.scenes.length);
      expect((suite.targets ?? []).filter((target) => Number.isNaN(target.figure(all)))).toEqual([]);
      expect(comparisons(suite, all)).toHaveLength(suite.headlines?.length ?? 0);
    }
  });
});
