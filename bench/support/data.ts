import { existsSync } from "node:fs";
import { resolve } from "node:path";

/** The path of a file of real data, or undefined when GAMESTRUCT_DATA is not set. */
export function dataPath(...parts: string[]): string | undefined {
  const folder = process.env.GAMESTRUCT_DATA;
  if (!folder) return undefined;
  const path = resolve(folder, ...parts);
  if (!existsSync(path)) throw new Error(`GAMESTRUCT_DATA is set, but ${path} does not exist.`);
  return path;
}
