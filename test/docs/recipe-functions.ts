import { transformSync } from "esbuild";
import { readPage } from "./markdown";

/** The functions that the recipe which defines `name` exports, as a reader would copy them. It may import types only. */
export function recipeWith(name) {
  const { code } = readPage("docs/recipes.md").blocks.find((block) => block.code.includes(`export function ${name}(`));
  const module = { exports: {} };
  new Function("module", transformSync(code, { loader: "ts", format: "cjs" }).code)(module);
  return module.exports;
}
