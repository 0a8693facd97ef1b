// `npm run bench`. The method is in docs/benchmarks.md.
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Launcher, PROFILE_FOLDER, workFolder } from "./harness/launcher";
import { measure } from "./harness/measure";
import { type Options, parseOptions, USAGE } from "./harness/options";
import { buildRelease } from "./harness/release";
import { loadResults, saveResults } from "./harness/store";
import { levelWithRelease } from "./harness/targets";
import type { Contender, Measurement, Results, Scene, Suite } from "./harness/types";
import { compileNative } from "./native/compile";
import { writePages } from "./report/page";
import { summaryRows, summaryTable } from "./report/summary";
import { alignedText, losses, sceneTable, targetTable } from "./report/tables";
import { SUITES } from "./suites";
import { showProgress } from "./support/progress";

/** By contender. One that failed is there as undefined, so that its earlier figure is dropped. */
type Round = Record<string, Measurement | undefined>;

function middleOf(rounds: Round[]): Round {
  const middle: Round = {};
  for (const name of Object.keys(rounds[0])) {
    const measured = rounds.flatMap((round) => round[name] ?? []);
    middle[name] = measured.sort((a, b) => a.medianMs - b.medianMs)[measured.length >> 1];
  }
  return middle;
}

/** One run of the command. A contender that fails does not stop the others. */
class Run {
  readonly failures: string[] = [];
  measured = 0;
  readonly #options: Options;
  /** A toy run shows no times, so it needs no process for each contender. */
  readonly #launcher: Launcher | undefined;
  #hasNative: boolean | undefined;
  #hasRelease: boolean | undefined;

  constructor(options: Options) {
    this.#options = options;
    if (options.mode !== "toy") this.#launcher = new Launcher(options);
  }

  async suite(name: string, suite: Suite): Promise<void> {
    const { mode, clock, profile, wantsScene } = this.#options;
    const scenes = suite.scenes.filter((scene) => wantsScene(scene.name));
    if (scenes.length === 0) return;
    console.log(`\n═══ ${suite.title} (${name}) ═══`);
    const began = performance.now();

    const toRun = scenes.filter(({ contenders }) => contenders.some((contender) => this.#wants(contender)));
    showProgress(`${name}  making the inputs`);
    await this.#launcher?.buildInputs(name, suite.scenes, toRun);

    const results = mode === "toy" ? {} : loadResults(mode, clock, name);
    for (const [index, scene] of scenes.entries()) {
      const rounds: Round[] = [];
      while (rounds.length < this.#options.rounds) {
        rounds.push(await this.#scene(name, suite, scene, `${name} ${index + 1}/${scenes.length}`));
      }
      const fresh = middleOf(rounds);
      results[scene.name] = { ...results[scene.name], ...fresh };
      if (!profile && mode !== "toy") saveResults(mode, clock, name, results);
      this.#printScene(scene, results, Object.keys(fresh));
    }
    if (mode === "toy") return;
    const lost = losses(scenes, results);
    if (lost.length > 0) console.log(`\nWhere we lose\n${lost.map((line) => `  ${line}`).join("\n")}`);
    console.log(`\nSummary of ${name}\n${alignedText(summaryTable(summaryRows(scenes, results)))}`);
    const targets = [...(suite.targets ?? []), ...levelWithRelease(scenes, results)];
    console.log(`\nTargets of ${name}\n${alignedText(targetTable(targets, results))}`);
    console.log(`\nThe ${name} suite took ${Math.round((performance.now() - began) / 1000)} s.`);
  }

  async #scene(name: string, suite: Suite, scene: Scene, place: string): Promise<Round> {
    const fresh: Round = {};
    let toyInput: unknown;
    const measureToy = (contender: number) => {
      toyInput ??= scene.build();
      return measure(scene, contender, structuredClone(toyInput), "toy");
    };
    for (const [index, contender] of scene.contenders.entries()) {
      if (!this.#wants(contender) || !this.#canRun(contender)) continue;
      const label = `${scene.name}: ${contender.name}`;
      showProgress(`${place}  ${label}`);
      this.measured++;
      try {
        const measurement = await (this.#launcher?.measure(name, suite.scenes, scene, index) ?? measureToy(index));
        fresh[contender.name] = measurement;
        if (contender.role === "ours" && measurement.right !== 1) this.failures.push(`${label} gave wrong answers.`);
      } catch (error) {
        fresh[contender.name] = undefined;
        this.failures.push(`${label} failed.\n${(error as Error).message}`);
      }
    }
    showProgress("");
    return fresh;
  }

  #wants({ name }: Contender): boolean {
    return this.#options.run && this.#options.wantsContender(name);
  }

  /** Builds what the contender needs, the first time. The release is there for its times, so a toy run leaves it out. */
  #canRun({ role }: Contender): boolean {
    if (role === "native") {
      this.#hasNative ??= compileNative();
      return this.#hasNative;
    }
    if (role !== "release") return true;
    this.#hasRelease ??= this.#options.mode !== "toy" && buildRelease();
    return this.#hasRelease;
  }

  #printScene(scene: Scene, results: Results, freshNames: string[]): void {
    const table = sceneTable(scene, results, this.#options.run ? freshNames : undefined);
    const hasTimes = this.#options.mode !== "toy";
    const shown = hasTimes ? table : table.map((row) => [row[0], row[table[0].indexOf("Right")]]);
    if (table.length > 1) console.log(`\n${scene.name}\n${alignedText(shown)}`);
  }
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
  for (const { name, suite } of suites) await run.suite(name, suite);
  if (options.run && run.measured === 0) throw new Error("No scene and contender match --scene and --only.");

  console.log(`\n${run.measured} measurements in ${Math.round(performance.now() / 1000)} s.`);
  if (options.profile) console.log(`The profiles are in ${PROFILE_FOLDER}.`);
  if (run.failures.length > 0) {
    console.error(`\n${run.failures.join("\n\n")}`);
    process.exitCode = 1;
  } else if (options.write) {
    console.log(`Wrote ${writePages(options.mode, options.clock).join(", ")}.`);
  }
}

try {
  await main();
} catch (error) {
  console.error(`${(error as Error).message}\n\n${USAGE}`);
  process.exitCode = 1;
}
