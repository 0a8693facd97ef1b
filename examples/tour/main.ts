// `npm start`: a tour of the library, or, given a Moving AI map, a check against its published path lengths.
import { bounceBalls } from "./balls";
import { drainHeap } from "./heap";
import { crossMap } from "./path";
import { solveMap } from "./solve";
import { bad, bold, faint, good } from "./terminal";

const USAGE = `Usage: npm start                          take the tour
       npm start -- FILE.map [FILE.scen]  solve the queries of a map from movingai.com/benchmarks`;

function tour(): boolean {
  console.log(`${bold("gamestruct")}: fast data structures for 2D games`);
  console.log(faint("Each stop runs on WebAssembly, then on the TypeScript fallback. The answers must be the same."));
  const allAgree = [crossMap(), bounceBalls(), drainHeap()].every(Boolean);
  console.log(`\n${allAgree ? good("Every answer agrees.") : bad("Some answers differ.")}`);
  console.log(faint("These times are one short run each. Next: npm run demo, npm run bench, npm start -- FILE.map"));
  return allAgree;
}

function main(args: string[]): boolean {
  if (args.includes("--help") || args.includes("-h")) {
    console.log(USAGE);
    return true;
  }
  const option = args.find((arg) => arg.startsWith("-"));
  if (option) throw new Error(`There is no option ${option}.\n${USAGE}`);
  if (args.length > 2) throw new Error(`Expected one or two files, but got ${args.length}.\n${USAGE}`);
  return args.length === 0 ? tour() : solveMap(args[0], args[1]);
}

try {
  process.exitCode = main(process.argv.slice(2)) ? 0 : 1;
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
