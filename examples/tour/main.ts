// `npm start`: a tour of the library, a look at a level file, or a check of a Moving AI map's published path lengths.
import { parseArgs } from "node:util";
import { bounceBalls } from "./balls";
import { drainHeap } from "./heap";
import { isLevelFile, showLevels } from "./level";
import { solveMesh } from "./mesh";
import { crossMap } from "./path";
import { solveMap } from "./solve";
import { bad, bold, faint, good } from "./terminal";

const USAGE = `Usage: npm start                          take the tour
       npm start -- LEVEL                 list the layers of a Tiled map or an LDtk project, and draw a path
       npm start -- LEVEL --solid NAME    the same, with that layer as walls; may be repeated
       npm start -- FILE.map [FILE.scen]  solve the queries of a map from movingai.com/benchmarks
       npm start -- FILE.mesh [FILE.scen] the same for a navigation mesh from benchmarks.pathfinding.ai`;

function tour(): boolean {
  console.log(`${bold("gamestruct")}: fast data structures for 2D games`);
  console.log(faint("Each stop runs on WebAssembly, then on the TypeScript fallback. The answers must be the same."));
  const allAgree = [crossMap(), bounceBalls(), drainHeap()].every(Boolean);
  console.log(`\n${allAgree ? good("Every answer agrees.") : bad("Some answers differ.")}`);
  console.log(faint("These times are one short run each. Next: npm run demo, npm run bench, npm start -- --help"));
  return allAgree;
}

const OPTIONS = { help: { type: "boolean", short: "h" }, solid: { type: "string", multiple: true } } as const;

async function main(args: string[]): Promise<boolean> {
  const { values, positionals: files } = parseArgs({ args, options: OPTIONS, strict: false });
  const { help, solid = [], ...unknown } = values;
  const refuse = (problem: string) => new Error(`${problem}\n${USAGE}`);
  if (help) {
    console.log(USAGE);
    return true;
  }
  const [option] = Object.keys(unknown);
  if (option) throw refuse(`There is no option ${option.length > 1 ? "--" : "-"}${option}.`);
  if (!solid.every((name) => typeof name === "string")) throw refuse("Expected the name of a layer after --solid.");
  if (files.length > 2) throw refuse(`Expected one or two files, but got ${files.length}.`);
  if (files.length === 1 && (solid.length > 0 || isLevelFile(files[0]))) return showLevels(files[0], solid);
  if (solid.length > 0) throw refuse("Expected one level file with --solid.");
  if (files.length === 0) return tour();
  return (/\.mesh$/i.test(files[0]) ? solveMesh : solveMap)(files[0], files[1]);
}

// A reader such as `head` may stop before the output does.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  process.exitCode = (await main(process.argv.slice(2))) ? 0 : 1;
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
