import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { arch, cpus, totalmem, type } from "node:os";
import { loadResults } from "../harness/store";
import type { Mode, Results, Scene, Suite } from "../harness/types";
import { compilerVersion } from "../native/compile";
import { SUITES } from "../suites";
import { chart } from "./chart";
import { comparisons, headlineTable } from "./headlines";
import { lossRows, summaryRows, summaryTable } from "./summary";
import { escapeMarkdown, markdown } from "./tables";

const README = "README.md";
const PAGE = "docs/benchmarks.md";
const CHART = "docs/benchmarks.svg";
const BEGIN = "<!-- figures: written by `npm run bench -- --write` -->";
const END = "<!-- end of figures -->";
const LOSS_NOTE = "Each scene on which a rival that was always right, C++ included, beat our default backend.";
const PACKAGES = `pathfinding ngraph.path easystarjs fast-astar l1-path-finder rot-js flatbush box-intersect
  rbush check2d bump-ts @timohausmann/quadtree-ts flatqueue heapify tinyqueue fastpriorityqueue heap-js denque yallist
  honeycomb-grid abstract-astar recast-navigation navcat`.split(/\s+/);

export interface SuiteResults {
  name: string;
  suite: Suite;
  results: Results;
}

/** Puts the latest results of every suite into the manual, and returns the files it wrote. */
export function writePages(mode: Mode): string[] {
  const suites = Object.entries(SUITES).map(([name, make]) => ({
    name,
    suite: make(mode),
    results: loadResults(mode, name),
  }));
  const headlines = suites.flatMap(({ suite, results }) => comparisons(suite, results));
  const rewrite = (file: string, content: string) =>
    writeFileSync(file, withFigures(readFileSync(file, "utf8"), content));
  const caveat = mode === "quick" ? "These figures are rough: they are from a run with `--quick`.\n\n" : "";
  rewrite(PAGE, `${caveat}${figures(suites)}\n\n${setting()}`);
  rewrite(README, caveat + markdown(headlineTable(headlines)));
  writeFileSync(CHART, chart(headlines));
  execSync(`npx biome format --write ${PAGE} ${README}`, { stdio: "pipe" });
  return [PAGE, CHART, README];
}

export function withFigures(page: string, content: string): string {
  const begin = page.indexOf(BEGIN);
  const end = page.indexOf(END);
  if (begin < 0 || end < begin) throw new Error(`The page must hold the line ${BEGIN} and, after it, ${END}.`);
  return `${page.slice(0, begin)}${BEGIN}\n\n${content}\n\n${page.slice(end)}`;
}

export function figures(suites: SuiteResults[]): string {
  const losses = suites.flatMap(({ suite, results }) => lossRows(suite.scenes, results));
  const lost =
    losses.length > 0 ? markdown([["Work", "Backend", "Our time over the rival's", "Rival"], ...losses]) : "None.";
  return [...suites.flatMap(section), "## Where a rival is faster", LOSS_NOTE, lost].join("\n\n");
}

/** A scene with no rival is mostly there to guard against a slowdown, and only the command prints it. */
function isInManual({ isShown, contenders }: Scene): boolean {
  return isShown ?? contenders.some(({ role }) => role === "peer");
}

function section({ name, suite, results }: SuiteResults): string[] {
  const scenes = suite.scenes.filter(isInManual);
  if (scenes.length === 0) return [];
  const heading = `## ${escapeMarkdown(suite.title)}`;
  const command = `npm run bench -- ${name}`;
  const rows = summaryRows(scenes, results);
  if (rows.length === 0) return [heading, `Not measured. Run \`${command} --write\`.`];
  return [heading, `\`${command}\`. ${suite.note ?? ""}`.trim(), markdown(summaryTable(rows))];
}

function setting(): string {
  const versionIn = (folder: string) => JSON.parse(readFileSync(`${folder}/package.json`, "utf8")).version;
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const data = process.env.GAMESTRUCT_DATA ? "with the real data" : "on generated input only";
  return [
    "## Machine and versions\n",
    `- Run: \`npm run bench -- --write\`, ${data}.`,
    `- Machine: ${cpus()[0]?.model.trim()}, ${cpus().length} cores, ${memory}, ${type()} ${arch()}.`,
    `- Runtime: Node ${process.versions.node}, V8 ${process.versions.v8}. C++: ${compilerVersion() ?? "no compiler"}.`,
    `- gamestruct ${versionIn(".")}; ${PACKAGES.map((name) => `${name} ${versionIn(`node_modules/${name}`)}`).join(", ")}.`,
  ].join("\n");
}
