// A user's minifier cannot tell which properties are internal, so the build shortens them. No other folder may use them.
import { readdirSync, readFileSync } from "node:fs";
import { build, transformSync } from "esbuild";
import { SETTINGS, sourcesOf } from "./bundle.js";

const TYPESCRIPT_LIBS = "node_modules/typescript/lib";

export const isIn = (folder) => (path) =>
  path.startsWith(`bindings/${folder}/`) || path === `bindings/generated/${folder}.ts`;

const read = (path) => readFileSync(path, "utf8");
const matchesIn = (path, pattern) => [...read(path).matchAll(pattern)].map(([, name]) => name);
/** A declaration file has each member on a line of its own. */
const membersIn = (path) => matchesIn(path, /^ +(?:(?:static|readonly|protected|get|set) )*(\w+)\??[:(<;]/gm);
const stringsIn = (path) => matchesIn(path, /"(\w+)"/g);
const propertiesIn = (path) =>
  Object.keys(transformSync(read(path), { loader: "ts", mangleProps: /./, mangleCache: {} }).mangleCache);
const exportsOf = (name) => WebAssembly.Module.exports(new WebAssembly.Module(readFileSync(`build/${name}.wasm`)));

/** Every name that a user, the language, wasm, a string or the rest of the library may know a property by. */
function namesKnownOutside(folder, sources) {
  const libs = readdirSync(TYPESCRIPT_LIBS).filter((file) => /^lib\.es.*\.d\.ts$/.test(file));
  return new Set([
    ...membersIn("dist/index.d.ts"),
    ...libs.flatMap((file) => membersIn(`${TYPESCRIPT_LIBS}/${file}`)),
    ...exportsOf(folder).map(({ name }) => name),
    ...sources.flatMap(stringsIn),
    ...sources.filter((path) => !isIn(folder)(path)).flatMap(propertiesIn),
  ]);
}

/** The settings with which esbuild gives each such property the same short name in every file. */
export async function shortNames(folder) {
  const settings = {
    ...SETTINGS,
    entryPoints: [`bindings/${folder}/public.ts`],
    outdir: "dist",
    write: false,
    mangleCache: {},
  };
  const everything = await build({ ...settings, mangleProps: /./ });
  const known = namesKnownOutside(folder, sourcesOf(everything));
  const internal = Object.keys(everything.mangleCache).filter((name) => !known.has(name));
  const mangleProps = new RegExp(`^(${internal.join("|")})$`);
  const { mangleCache } = await build({ ...settings, mangleProps });
  return { mangleProps, mangleCache };
}
