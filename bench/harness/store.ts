import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { workFolder } from "./launcher";
import type { Clock, Mode, Results } from "./types";

function resultsFile(mode: Mode, clock: Clock, suite: string): string {
  return join(workFolder(mode), `${suite}.${clock}.json`);
}

/** The latest measurement of each contender on each scene, so that a part can be run again and set beside the rest. */
export function loadResults(mode: Mode, clock: Clock, suite: string): Results {
  const file = resultsFile(mode, clock, suite);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
}

export function saveResults(mode: Mode, clock: Clock, suite: string, results: Results): void {
  writeFileSync(resultsFile(mode, clock, suite), JSON.stringify(results, undefined, 1));
}
