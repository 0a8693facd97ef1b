import { readFileSync, writeFileSync } from "node:fs";
import { arch, cpus, totalmem, type } from "node:os";
import { RELEASE_COMMIT } from "../harness/release";
import { loadResults } from "../harness/store";
import type { Mode, Results, Suite } from "../harness/types";
import { compilerVersion } from "../native/compile";
import { SUITES } from "../suites";
import { chart } from "./chart";
import { comparisons, headlineTable } from "./headlines";
import { defaultLosses, summaryRows, summaryTable } from "./summary";
import { escapeMarkdown, markdown } from "./tables";

const README = "README.md";
const PAGE = "docs/benchmarks.md";
const CHART = "docs/benchmarks.svg";
const BEGIN = "<!-- figures: written by `npm run bench -- --write` -->";
const END = "<!-- end of figures -->";
const PACKAGES = `pathfinding ngraph.path easystarjs fast-astar l1-path-finder rot-js flatbush box-intersect
  rbush check2d bump-ts @timohausmann/quadtree-ts flatqueue heapify tinyqueue fastpriorityqueue heap-js denque yallist tinybench`.split(
  /\s+/,
);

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
    results: loadResults(mode, "wall", name),
  }));
  const headlines = suites.flatMap(({ suite, results }) => comparisons(suite, results));
  const rewrite = (file: string, content: string) =>
    writeFileSync(file, withFigures(readFileSync(file, "utf8"), content));
  rewrite(PAGE, `${figures(suites)}\n\n${setting(mode)}`);
  rewrite(README, markdown(headlineTable(headlines)));
  writeFileSync(CHART, chart(headlines));
  return [PAGE, CHART, README];
}

export function withFigures(page: string, content: string): string {
  const begin = page.indexOf(BEGIN);
  const end = page.indexOf(END);
  if (begin < 0 || end < begin) throw new Error(`The page must hold the line ${BEGIN} and, after it, ${END}.`);
  return `${page.slice(0, begin)}${BEGIN}\n\n${content}\n\n${page.slice(end)}`;
}

export function figures(suites: SuiteResults[]): string {
  const lost = suites.flatMap(({ suite, results }) => defaultLosses(suite.scenes, results));
  const lossList = lost.map((line) => `- ${escapeMarkdown(line)}`).join("\n");
  const lossSection = lost.length > 0 ? ["### Where a rival is faster", lossList] : [];
  return [...suites.flatMap(section), ...lossSection].join("\n\n");
}

function section({ name, suite, results }: SuiteResults): string[] {
  const heading = `### ${escapeMarkdown(suite.title)}`;
  const command = `npm run bench -- ${name}`;
  const rows = summaryRows(suite.scenes, results);
  if (rows.length === 0) return [heading, `Not measured. Run \`${command} --write\`.`];
  return [heading, `\`${command}\`. ${suite.note ?? ""}`.trim(), markdown(summaryTable(rows))];
}

function setting(mode: Mode): string {
  const versionIn = (folder: string) => JSON.parse(readFileSync(`${folder}/package.json`, "utf8")).version;
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  const data = process.env.GAMESTRUCT_DATA ? "with the real data" : "on generated input only";
  return [
    "### Machine and versions\n",
    `- Run: \`npm run bench${mode === "quick" ? " -- --quick" : ""}\`, ${data}.`,
    `- Machine: ${cpus()[0]?.model.trim()}, ${cpus().length} cores, ${memory}, ${type()} ${arch()}.`,
    `- Runtime: Node ${process.versions.node}, V8 ${process.versions.v8}. C++: ${compilerVersion() ?? "no compiler"}.`,
    `- gamestruct ${versionIn(".")}, beside the release, commit ${RELEASE_COMMIT}; ${PACKAGES.map((name) => `${name} ${versionIn(`node_modules/${name}`)}`).join(", ")}.`,
  ].join("\n");
}
