import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { workFolder } from "./launcher";
import type { Mode, Results } from "./types";

function resultsFile(mode: Mode, suite: string): string {
  return join(workFolder(mode), `${suite}.json`);
}

/** The latest measurement of each contender on each scene, so that a part can be run again and set beside the rest. */
export function loadResults(mode: Mode, suite: string): Results {
  const file = resultsFile(mode, suite);
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : {};
}

export function saveResults(mode: Mode, suite: string, results: Results): void {
  writeFileSync(resultsFile(mode, suite), JSON.stringify(results, undefined, 1));
}
