import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PAGES = [...readdirSync(ROOT), ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)].filter(
  (name) => name.endsWith(".md"),
);

const FENCE = /^[ \t]*(`{3,}|~{3,})[ \t]*(\w*).*\n([\s\S]*?)^[ \t]*\1[ \t]*$/gm;

/** Splits a page into its fenced blocks and the prose around them. */
export function readPage(page) {
  const text = readFileSync(join(ROOT, page), "utf8").replaceAll("\r\n", "\n");
  const blocks = [...text.matchAll(FENCE)].map(({ 2: language, 3: code, index }) => {
    return { page, line: text.slice(0, index).split("\n").length, language: language.toLowerCase(), code };
  });
  return { blocks, prose: text.replace(FENCE, "") };
}
