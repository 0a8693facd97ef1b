import { existsSync } from "node:fs";
import { Grid, type Point } from "gamestruct";
import type { NavMesh } from "gamestruct/navmesh";
import { duration, whole } from "../../bench/support/format";
import { type MovingAiMap, type MovingAiQuery, parseMap, parseScenario } from "../../bench/support/movingai";
import { showProgress } from "../../bench/support/progress";
import { locate, readText } from "./files";
import { bad, bold, good, timed } from "./terminal";

const MISMATCHES_SHOWN = 5;

/** Solves every query of a Moving AI map, and says whether all had their published length. */
export function solveMap(mapFile: string, scenarioFile?: string): boolean {
  const map = parseMap(readText(mapFile), mapFile);
  const queryFile = scenarioFile ?? scenarioBeside(mapFile);
  const queries = parseScenario(readText(queryFile), queryFile, map);
  const grid = gridOf(map, mapFile);
  console.log(`${bold(mapFile)}: ${map.width}×${map.height}, ${whole(queries.length)} queries, on ${grid.backend}`);
  return checkLengths(queries, grid);
}

/** Solves the queries, prints how it went, and says whether all had their published length. */
export function checkLengths(queries: MovingAiQuery[], map: Grid | NavMesh): boolean {
  const { answer: costs, ms } = timed("all queries", () =>
    queries.map(({ start, goal }, index) => {
      const { cost } = map.findPath(start, goal);
      reportProgress(index + 1, queries.length);
      return cost;
    }),
  );
  showProgress("");
  console.log(`Solved in ${duration(ms)}, which is ${duration(ms / queries.length)} a query.`);

  const mismatches = queries.flatMap((query, index) => mismatch(query, costs[index], index) ?? []);
  for (const line of mismatches.slice(0, MISMATCHES_SHOWN)) console.log(`  ${line}`);
  if (mismatches.length > MISMATCHES_SHOWN) console.log(`  … and ${whole(mismatches.length - MISMATCHES_SHOWN)} more.`);
  const summary = `${whole(queries.length - mismatches.length)} of ${whole(queries.length)} matched the published lengths.`;
  console.log(mismatches.length === 0 ? good(`✓ ${summary}`) : bad(`✗ ${summary}`));
  return mismatches.length === 0;
}

export function scenarioBeside(mapFile: string): string {
  const usual = `${mapFile}.scen`;
  const found = [usual, `${mapFile.replace(/\.(map|mesh)$/i, "")}.scen`].find((file) => existsSync(locate(file)));
  if (!found)
    throw new Error(`${usual}: There is no such file. Put the queries there, or name their file after the map.`);
  return found;
}

function gridOf({ walls, width }: MovingAiMap, mapFile: string): Grid {
  try {
    return Grid.fromFlat(walls, width);
  } catch (error) {
    throw new Error(`${mapFile}: ${(error as Error).message}`);
  }
}

/** A bar on a terminal; elsewhere, a line for each quarter. */
function reportProgress(done: number, total: number): void {
  const steps = process.stderr.isTTY ? 40 : 4;
  const reached = Math.floor((steps * done) / total);
  if (reached === Math.floor((steps * (done - 1)) / total)) return;
  const count = `${whole(done)} of ${whole(total)}`;
  if (process.stderr.isTTY) showProgress(`${"█".repeat(reached).padEnd(steps, "░")} ${count}`);
  else console.error(`  ${count}…`);
}

function mismatch({ start, goal, length, tolerance }: MovingAiQuery, cost: number, index: number): string | undefined {
  if (cost === length || Math.abs(cost - length) <= tolerance) return undefined;
  const point = ({ x, y }: Point) => `(${x}, ${y})`;
  const outcome = (value: number) => (value === Infinity ? "no path" : Number(value.toFixed(5)));
  return `Query ${index + 1}, ${point(start)} to ${point(goal)}: found ${outcome(cost)}, but the file says ${outcome(length)}.`;
}
