import { readFileSync, writeFileSync } from "node:fs";
import { arch, cpus, totalmem, type } from "node:os";
import { loadResults } from "../harness/store";
import type { Mode, Results, Suite } from "../harness/types";
import { compilerVersion } from "../native/compile";
import { SUITES } from "../suites";
import { chart } from "./chart";
import { entriesOf, escapeMarkdown, losses, markdown, sceneTable, targetTable } from "./tables";

const PAGE = "docs/benchmarks.md";
const CHART = "docs/benchmarks.svg";
const BEGIN = "<!-- figures: written by `npm run bench -- --write` -->";
const END = "<!-- end of figures -->";
const PACKAGES = `pathfinding ngraph.path easystarjs fast-astar l1-path-finder flatbush box-intersect rbush
  @timohausmann/quadtree-ts flatqueue heapify tinyqueue fastpriorityqueue heap-js denque yallist tinybench`.split(
  /\s+/,
);

export interface SuiteResults {
  name: string;
  suite: Suite;
  results: Results;
}

/** Puts the latest results of every suite into the manual, and returns the files it wrote. */
export function writePage(mode: Mode): string[] {
  const suites = Object.entries(SUITES).map(([name, make]) => ({
    name,
    suite: make(mode),
    results: loadResults(mode, name),
  }));
  writeFileSync(PAGE, withFigures(readFileSync(PAGE, "utf8"), `${figures(suites)}\n\n${setting(mode)}`));
  writeFileSync(CHART, chart(suites));
  return [PAGE, CHART];
}

export function withFigures(page: string, content: string): string {
  const begin = page.indexOf(BEGIN);
  const end = page.indexOf(END);
  if (begin < 0 || end < begin) throw new Error(`${PAGE} must hold the line ${BEGIN} and, after it, ${END}.`);
  return `${page.slice(0, begin)}${BEGIN}\n\n${content}\n\n${page.slice(end)}`;
}

export function figures(suites: SuiteResults[]): string {
  const picture = "![Our lead over the fastest JavaScript peer on each scene](benchmarks.svg)";
  return [picture, ...suites.flatMap(section)].join("\n\n");
}

function section({ name, suite, results }: SuiteResults): string[] {
  const heading = `### ${escapeMarkdown(suite.title)}`;
  const scenes = suite.scenes.filter((scene) => entriesOf(scene, results).length > 0);
  if (scenes.length === 0) return [heading, `Not measured. Run \`npm run bench -- ${name} --write\`.`];

  const lost = losses(scenes, results).map((line) => `- ${escapeMarkdown(line)}`);
  return [
    heading,
    markdown(targetTable(suite.targets ?? [], results)),
    ...(lost.length > 0 ? ["Where we lose:", lost.join("\n")] : []),
    `<details><summary>Every scene and contender of <code>npm run bench -- ${name}</code></summary>`,
    ...scenes.flatMap((scene) => [`#### ${escapeMarkdown(scene.name)}`, markdown(sceneTable(scene, results))]),
    "</details>",
  ];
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
    `- gamestruct ${versionIn(".")}, ${PACKAGES.map((name) => `${name} ${versionIn(`node_modules/${name}`)}`).join(", ")}.`,
  ].join("\n");
}
