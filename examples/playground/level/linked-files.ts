export interface TextFile {
  path: string;
  text: string;
}

/** Without "." and, as far as possible, without "..". Letter case is dropped, as Windows and macOS ignore it. */
function normalize(path: string): string {
  const parts: string[] = [];
  for (const part of path.toLowerCase().split("/")) {
    if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
    else if (part !== ".") parts.push(part);
  }
  return parts.join("/");
}

/** Whether one path is the other with some of its folders left out. */
function mayBeSame(a: string, b: string): boolean {
  const [first, second] = [a, b].map((path) => `/${path.replaceAll("../", "")}`);
  return first.endsWith(second) || second.endsWith(first);
}

/**
 * The tilesets, templates and levels that maps may ask for. A page is not told the folder of a chosen file, so each is
 * taken to lie at the first path that fits its name, and then stands for no other.
 */
export class LinkedFiles {
  /** Those that no map has asked for. */
  readonly spare = new Set<TextFile>();
  readonly #placed = new Map<string, TextFile>();

  /** The text at `path`, which is relative to the folder of the map at `mapPath`. */
  async find(mapPath: string, path: string): Promise<string | undefined> {
    const wanted = normalize(`${mapPath}/../${path}`);
    this.#place(wanted, (known) => known === wanted);
    // A map asks for all its tilesets at once. Those whose paths fit exactly have the first pick.
    await Promise.resolve();
    this.#place(wanted, (known) => mayBeSame(known, wanted));
    return this.#placed.get(wanted)?.text;
  }

  #place(wanted: string, fits: (path: string) => boolean): void {
    const file = this.#placed.has(wanted) ? undefined : [...this.spare].find(({ path }) => fits(normalize(path)));
    if (!file) return;
    this.spare.delete(file);
    this.#placed.set(wanted, file);
  }
}
