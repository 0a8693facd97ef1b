const FOLDER = "examples/playground/";
const RELATIVE_IMPORT = /from "(\.[^"]*)"/g;

const textsFromHere = import.meta.glob<string>(
  ["../**/*.ts", "../../../bench/support/random.ts", "!**/{scene,draw*}.ts", "!../{page,drawing}/*"],
  { query: "?raw", import: "default", eager: true },
);
const texts = new Map(Object.entries(textsFromHere).map(([path, text]) => [resolve(path, `${FOLDER}page/`), text]));

/** The text of these files of the playground, and of all that they import. The keys are paths in the repository. */
export function withImports(files: string[]): Map<string, string> {
  const paths = new Set(files.map((file) => FOLDER + file));
  const found = new Map<string, string>();
  // A set's loop also visits what is added on the way.
  for (const path of paths) {
    const text = texts.get(path);
    if (text === undefined) throw new Error(`The code panel has no text for ${path}.`);
    found.set(path, text);
    for (const [, imported] of text.matchAll(RELATIVE_IMPORT)) paths.add(resolve(`${imported}.ts`, path));
  }
  return found;
}

function resolve(relativePath: string, from: string): string {
  return new URL(relativePath, `file:///${from}`).pathname.slice(1);
}
