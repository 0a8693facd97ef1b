// `npm run bench`. The method is in docs/benchmarks.md.
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { PROFILE_FOLDER, workFolder } from "./harness/launcher";
import { type Options, parseOptions, USAGE } from "./harness/options";
import { Run } from "./harness/run";
import { loadResults, saveResults } from "./harness/store";
import { LEVEL } from "./harness/targets";
import type { Results, Suite } from "./harness/types";
import { writePages } from "./report/page";
import { type ReleaseRow, releaseRows, releaseTable, releaseVerdict } from "./report/release";
import { summaryRows, summaryTable } from "./report/summary";
import { alignedText, losses, sceneTable, type Table, targetTable } from "./report/tables";
import { SUITES } from "./suites";

function print(heading: string, table: Table): void {
  if (table.length > 1) console.log(`\n${heading}\n${alignedText(table)}`);
}

async function besideRivals(run: Run, options: Options, name: string, suite: Suite): Promise<Results> {
  const { mode, profile, wantsScene } = options;
  const results = mode === "toy" ? {} : loadResults(mode, name);
  for await (const [scene, fresh] of run.measure(name, suite.scenes)) {
    results[scene.name] = { ...results[scene.name], ...fresh };
    if (!profile && mode !== "toy") saveResults(mode, name, results);
    const table = sceneTable(scene, results, options.run ? Object.keys(fresh) : undefined);
    print(scene.name, mode === "toy" ? table.map((row) => [row[0], row[table[0].indexOf("Right")]]) : table);
  }
  if (mode === "toy") return {};
  const scenes = suite.scenes.filter(wantsScene);
  const lost = losses(scenes, results);
  if (lost.length > 0) console.log(`\nWhere we lose\n${lost.map((line) => `  ${line}`).join("\n")}`);
  print(`Summary of ${name}`, summaryTable(summaryRows(scenes, results)));
  return results;
}

async function besideRelease(run: Run, name: string, suite: Suite): Promise<Results> {
  const results: Results = {};
  for await (const [scene, fresh] of run.measure(name, suite.scenes)) results[scene.name] = fresh;
  print("Beside the release", releaseTable(releaseRows(suite.scenes, results)));
  return results;
}

async function main(): Promise<void> {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) {
    console.log(USAGE);
    return;
  }
  const { GAMESTRUCT_DATA, INIT_CWD = "" } = process.env;
  if (GAMESTRUCT_DATA) process.env.GAMESTRUCT_DATA = resolve(INIT_CWD, GAMESTRUCT_DATA);
  else console.log("Generated input only. Set GAMESTRUCT_DATA to add real maps, boxes and roads.");
  process.chdir(fileURLToPath(new URL("..", import.meta.url)));
  mkdirSync(workFolder(options.mode), { recursive: true });

  // Making the suites first finds missing data before minutes are spent.
  const suites = options.suites.map((name) => ({ name, suite: SUITES[name](options.mode) }));
  const run = new Run(options);
  const rows: ReleaseRow[] = [];
  for (const { name, suite } of suites.filter(({ suite }) => suite.scenes.some(options.wantsScene))) {
    console.log(`\n═══ ${suite.title} (${name}) ═══`);
    const began = performance.now();
    const results = await (options.release ? besideRelease(run, name, suite) : besideRivals(run, options, name, suite));
    rows.push(...releaseRows(suite.scenes, results));
    print(`Targets of ${name}`, targetTable(suite.targets ?? [], results));
    console.log(`\nThe ${name} suite took ${Math.round((performance.now() - began) / 1000)} s.`);
  }
  if (options.run && run.measured === 0) throw new Error("No scene and contender match --scene and --only.");

  print(`Below ${LEVEL}× the release`, releaseTable(rows.filter(({ lead }) => lead < LEVEL)));
  if (rows.length > 0) console.log(`\n${releaseVerdict(rows)}`);
  console.log(`\n${run.measured} measurements in ${Math.round(performance.now() / 1000)} s.`);
  if (options.profile) console.log(`The profiles are in ${PROFILE_FOLDER}.`);
  if (run.failures.length > 0) {
    console.error(`\n${run.failures.join("\n\n")}`);
    process.exitCode = 1;
  } else if (options.write) {
    console.log(`Wrote ${writePages(options.mode).join(", ")}.`);
  }
}

try {
  await main();
} catch (error) {
  console.error(`${(error as Error).message}\n\n${USAGE}`);
  process.exitCode = 1;
}
