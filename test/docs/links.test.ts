import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { PAGES, ROOT, readPage } from "./markdown";

/** Inline links and images, reference definitions, and HTML attributes. */
const LINK = /\]\(([^)\s]+)|^\[[^\]]+\]:\s*(\S+)|\b(?:href|src)="([^"]+)"/gm;

function relativeLinks(page) {
  const text = readPage(page).prose.replace(/`[^`\n]*`/g, "");
  return [...text.matchAll(LINK)]
    .map((match) => match[1] ?? match[2] ?? match[3])
    .filter((link) => !/^\w+:/.test(link));
}

/** The anchors that GitHub gives a page's headings. */
function anchors(page) {
  const headings = readPage(page).prose.match(/(?<=^#+ ).+/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, "")
      .replaceAll(" ", "-"),
  );
}

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split("#").map(decodeURIComponent);
  const target = path ? join(dirname(page), path) : page;
  if (target.startsWith("..") || !existsSync(join(ROOT, target))) return false;
  return !anchor || !target.endsWith(".md") || anchors(target).includes(anchor);
}

it.each(PAGES)("%s links only to files and headings that exist", (page) => {
  expect(relativeLinks(page).filter((link) => !leadsSomewhere(page, link))).toEqual([]);
});

it("README.md links to every page", () => {
  const linked = relativeLinks("README.md").map((link) => link.replace(/^\.\/|#.*/g, ""));
  expect(PAGES.filter((page) => page.startsWith("docs/") && !linked.includes(page))).toEqual([]);
});
