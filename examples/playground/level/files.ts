import { type Level, readLdtk, readTiled } from "gamestruct/levels";
import type { ChosenFile } from "../input/dropped-files";
import { readChosen } from "../input/file-text";
import { LinkedFiles, type TextFile } from "./linked-files";

// By content, since both editors also save as .json, and so do their tilesets.
const LDTK_PROJECT = /"defs"\s*:/;
const TILED_MAP = /"layers"\s*:|<map[\s>]/;
const PARTS = {
  "an LDtk level": /"layerInstances"\s*:/,
  "a template": /<template[\s>]|"type"\s*:\s*"template"/,
  "a tileset": /<tileset[\s>]|"(tilecount|tilewidth)"\s*:/,
};
/** A file with such a name is read as a map whatever it holds, so that the library can say what is wrong with it. */
const MAP_NAME = /\.(tm[xj]|ldtk)$/i;
const LEVEL_FILE_NAME = /\.(t[ms][xj]|t[xj]|ldtkl?|json|xml)$/i;
const WHAT_TO_OPEN = "Open a Tiled map (.tmx, .tmj) or an LDtk project (.ldtk).";

export type NamedLevel = [name: string, level: Level];

function isMap({ path, text }: TextFile): boolean {
  return MAP_NAME.test(path) || LDTK_PROJECT.test(text) || TILED_MAP.test(text);
}

/** Why a file that no map has asked for is of no use. */
function explainSpare({ path, text }: TextFile): string {
  const part = Object.entries(PARTS).find(([, sign]) => sign.test(text))?.[0];
  return part ? `${path} is ${part}, which opens only with a map that uses it.` : `${path} is not a level.`;
}

/** Which files to open next, or "" if the map has all that it asked for. */
function explainLack(map: TextFile, asked: Map<string, boolean>): string {
  const paths = [...asked.keys()];
  const missing = paths.filter((path) => !asked.get(path));
  if (missing.length === 0) return "";
  const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
  const namesakes = paths.filter((path) => asked.get(path) && missing.map(nameOf).includes(nameOf(path)));
  return [
    `${map.path} also needs ${missing.join(" and ")}.`,
    ...namesakes.map((path) => `The ${nameOf(path)} that you chose was taken for ${path}.`),
    missing.length > 1
      ? "Open those next, in that order."
      : `Open ${namesakes.length > 0 ? "the other" : "that"} next.`,
  ].join(" ");
}

/** Some maps, with the files that they refer to, which may come with them, before them or after. */
export class LevelFiles {
  /** All that have opened so far. */
  levels: NamedLevel[] = [];
  #linked = new LinkedFiles();
  /** Maps that lack a file. */
  #waiting: TextFile[] = [];
  /** Chosen while no map was waiting, and so perhaps meant for the next. */
  #early: TextFile[] = [];

  /** Opens all that it can. Gives the new levels, and a few sentences on whatever else was chosen or is needed. */
  async add(chosen: ChosenFile[]): Promise<{ opened: NamedLevel[]; report: string }> {
    const { files, faults } = await readAll(chosen);
    const maps = files.filter(isMap);
    const parts = files.filter((file) => !maps.includes(file));
    if (maps.length > 0) this.#startOn(maps, parts);
    else if (this.#waiting.length === 0) this.#early.unshift(...parts);
    for (const part of parts) this.#linked.spare.add(part);

    const opened: NamedLevel[] = [];
    const needs: string[] = [];
    for (const map of this.#waiting.splice(0)) {
      const asked = new Map<string, boolean>();
      try {
        opened.push(...(await this.#read(map, asked)));
      } catch (error) {
        const lack = explainLack(map, asked);
        if (lack) this.#waiting.push(map);
        needs.push(lack || `${map.path}: ${(error as Error).message} Mend it, and open it again.`);
      }
    }
    this.levels = [...this.levels, ...opened];

    // A map that is stuck on one file may yet ask for the others that came with it.
    const unused = parts.filter((part) => this.#linked.spare.has(part) && !part.path.includes("/"));
    if (maps.length === 0 || needs.length === 0) faults.push(...unused.map(explainSpare));
    if (opened.length > 0 || needs.length > 0) return { opened, report: [...faults, ...needs].join(" ") };
    const folders = new Set(chosen.flatMap(({ path }) => path.match(/^[^/]+(?=\/)/) ?? []));
    for (const folder of folders) faults.push(`The folder ${folder} holds no map.`);
    return { opened, report: [...faults, WHAT_TO_OPEN].join(" ") };
  }

  /** The last map's files are dropped, since this one's tileset may be another of the same name. */
  #startOn(maps: TextFile[], parts: TextFile[]): void {
    this.#linked = new LinkedFiles();
    for (const part of [...parts, ...this.#early.splice(0)]) this.#linked.spare.add(part);
    this.#waiting = maps;
    this.levels = [];
  }

  /** Notes in `asked` whether each file that the map refers to was there. */
  async #read({ path, text }: TextFile, asked: Map<string, boolean>): Promise<NamedLevel[]> {
    const read = async (reference: string): Promise<string> => {
      const found = await this.#linked.find(path, reference);
      asked.set(reference, found !== undefined);
      if (found === undefined) throw new Error("it was not chosen");
      return found;
    };
    const isLdtk = LDTK_PROJECT.test(text) || /\.ldtk$/i.test(path);
    const levels = isLdtk ? await readLdtk(text, read) : [await readTiled(text, read)];
    if (levels.length === 0) throw new Error("It has no levels.");
    return levels.map((level) => [level.name || path.replace(/(.*)\/(.*)/, "$2 ($1)"), level]);
  }
}

/** A folder also holds a game's pictures, sounds and code, which are passed over in silence. */
async function readAll(chosen: ChosenFile[]): Promise<{ files: TextFile[]; faults: string[] }> {
  const files: TextFile[] = [];
  const faults: string[] = [];
  for (const file of chosen.filter(({ path }) => !path.includes("/") || LEVEL_FILE_NAME.test(path))) {
    try {
      files.push({ path: file.path, text: await readChosen(file) });
    } catch (error) {
      faults.push((error as Error).message);
    }
  }
  return { files, faults };
}
