import { type Level, readLdtk, readTiled } from "gamestruct/levels";

// By content, since both editors also save as .json, and so do their tilesets.
const LDTK_PROJECT = /"defs"\s*:/;
const TILED_MAP = /"layers"\s*:|<map\s/;

/** The text of each file, by its name. */
export type Files = Map<string, string>;

export function mapsAmong(files: Files): [name: string, text: string][] {
  return [...files].filter(([, text]) => LDTK_PROJECT.test(text) || TILED_MAP.test(text));
}

/** Every level in these files, by a name to show. */
export async function readLevels(files: Files): Promise<[name: string, level: Level][]> {
  const maps = mapsAmong(files);
  if (maps.length === 0) throw new Error(`There is no Tiled map or LDtk project in ${[...files.keys()].join(", ")}.`);
  const levels: [string, Level][] = [];
  for (const [name, text] of maps) {
    for (const level of await readFile(name, text, files)) levels.push([level.name || name, level]);
  }
  return levels;
}

async function readFile(name: string, text: string, files: Files): Promise<Level[]> {
  const missing: string[] = [];

  /** A page is told no folders, so a path is matched by its last part. */
  function read(path: string): string {
    const wanted = path.slice(path.lastIndexOf("/") + 1).toLowerCase();
    for (const [fileName, content] of files) if (fileName.toLowerCase() === wanted) return content;
    missing.push(path);
    throw new Error("it was not chosen");
  }

  try {
    return LDTK_PROJECT.test(text) ? await readLdtk(text, read) : [await readTiled(text, read)];
  } catch (error) {
    if (missing.length > 0) throw new Error(`${name} also needs ${missing.join(", ")}. Open that next.`);
    throw new Error(`${name}: ${(error as Error).message}`);
  }
}
