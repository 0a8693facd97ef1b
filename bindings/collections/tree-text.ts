import { show } from "../common/checks";
import type { Tree } from "./tree";

/** Below the longest string of every engine. Indentation makes a dump grow with the square of the depth. */
const MAX_DUMP_LENGTH = 250_000_000;
const INDENT = "|    ";

/** Everything outside the Char production of XML 1.0, which not even a character reference can express. */
const NOT_XML = /[^\t\n\r -\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/u;
/** Markup, and the white space that a parser would turn into plain spaces inside an attribute. */
const NEEDS_ESCAPE = /[&<>"\t\n\r]/g;
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

export function writeDump<T>(top: Tree<T>): string {
  const lines: string[] = [];
  let length = 0;
  for (const node of top.preorder()) {
    const level = node.depth - top.depth;
    const branch = level === 0 ? "" : `${INDENT.repeat(level - 1)}+---`;
    const kind = node.isLeaf() ? "(leaf)" : ` has ${node.children.length} child nodes`;
    const line = `${branch}[TreeNode >${node.isRoot() ? "(root)" : ""}${kind}, data=${String(node.data)}]`;
    length += line.length + 1;
    if (length > MAX_DUMP_LENGTH) {
      throw new RangeError(
        `The tree is too large to dump: the text passes ${MAX_DUMP_LENGTH} characters at line ${lines.length + 1}, ` +
          `${level} levels down. Dump a subtree, or use toXML(), which does not indent.`,
      );
    }
    lines.push(line);
  }
  return lines.join("\n");
}

export function writeXML<T>(top: Tree<T>): string {
  const tags: string[] = [];
  let openTags = 0;
  for (const node of top.preorder()) {
    const level = node.depth - top.depth;
    for (; openTags > level; openTags--) tags.push("</node>");
    tags.push(`<node label="${escapeLabel(String(node.data))}"${node.isLeaf() ? "/" : ""}>`);
    if (!node.isLeaf()) openTags++;
  }
  return tags.join("") + "</node>".repeat(openTags);
}

function escapeLabel(label: string): string {
  const at = label.search(NOT_XML);
  if (at >= 0) {
    const code = label.charCodeAt(at).toString(16).toUpperCase().padStart(4, "0");
    throw new RangeError(`The label ${show(label)} has U+${code} at index ${at}, a character that XML cannot hold.`);
  }
  return label.replace(NEEDS_ESCAPE, (character) => ENTITIES[character] ?? `&#${character.charCodeAt(0)};`);
}
