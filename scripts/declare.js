// Writes the type declarations of dist/: one file for each entry, for `import` and again for `require`.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "tsup";
import { ENTRIES } from "./bundle.js";

async function declareEntry(name, source) {
  // Other entries refer to the main one's types, since a copy of a class with private members is a different type.
  const external = name === "index" ? [] : [/bindings[\\/]index\.ts$/];
  await build({ entry: { [name]: source }, external, format: "esm", dts: { only: true }, config: false, silent: true });
  const declarations = readFileSync(`dist/${name}.d.ts`, "utf8");
  const importing = (main) => declarations.replace(/ from '\.[./]*(bindings\/)?index[^']*'/g, ` from '${main}'`);
  writeFileSync(`dist/${name}.d.ts`, importing("./index.js"));
  writeFileSync(`dist/${name}.d.cts`, importing("./index.cjs"));
}

export async function declare() {
  await Promise.all(Object.entries(ENTRIES).map((entry) => declareEntry(...entry)));
}
