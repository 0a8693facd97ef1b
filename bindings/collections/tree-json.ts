import { rejectType, show } from "../common/checks";
import type { Tree } from "./tree";

/** A `Tree` as plain objects: what `toJSON` gives and `Tree.fromJSON` takes. */
export interface TreeJSON<T> {
  /** The value at this node. */
  data: T;
  /** The nodes directly below, in order; empty at a leaf. */
  children: TreeJSON<T>[];
}

/** A node being read, with how many of its children have been taken. */
interface Level<T> {
  json: TreeJSON<T>;
  tree: Tree<T>;
  taken: number;
}

/** An error message shows this many steps at each end of a long path. */
const STEPS_SHOWN = 4;

export function writeJSON<T>(top: Tree<T>): TreeJSON<T> {
  const latestAtLevel: TreeJSON<T>[] = [];
  for (const node of top.preorder()) {
    const level = node.depth - top.depth;
    latestAtLevel[level] = { data: node.data, children: [] };
    if (level > 0) latestAtLevel[level - 1].children.push(latestAtLevel[level]);
  }
  return latestAtLevel[0];
}

export function readJSON<T>(json: TreeJSON<T>, makeRoot: (data: T) => Tree<T>): Tree<T> {
  const path: Level<T>[] = [];
  checkNode(json, path);
  const root = makeRoot(json.data);
  const ancestors = new Set([json]);
  path.push({ json, tree: root, taken: 0 });
  while (path.length > 0) {
    const level = path[path.length - 1];
    if (level.taken >= level.json.children.length) {
      ancestors.delete(level.json);
      path.pop();
      continue;
    }
    const child = level.json.children[level.taken++];
    checkNode(child, path);
    if (ancestors.has(child)) rejectCycle(child, path);
    ancestors.add(child);
    path.push({ json: child, tree: level.tree.appendChild(child.data), taken: 0 });
  }
  return root;
}

function checkNode<T>(json: TreeJSON<T>, path: Level<T>[]): void {
  if (typeof json !== "object" || json === null || Array.isArray(json)) {
    rejectType(nameOf(path), json, 'an object with "data" and "children"');
  }
  if (!Array.isArray(json.children)) rejectType(`${nameOf(path)}.children`, json.children, "an array");
  if ("data" in json) return;
  // JSON.stringify leaves out data that is undefined, so a bare node is ours. Another key suggests a wrong name.
  const stray = Object.keys(json).find((key) => key !== "children");
  if (stray === undefined) return;
  throw new TypeError(`Expected ${nameOf(path)} to have "data", but it has ${show(stray)} instead.`);
}

function rejectCycle<T>(json: TreeJSON<T>, path: Level<T>[]): never {
  const depth = path.findIndex((level) => level.json === json);
  const ancestor = nameOf(path.slice(0, depth));
  throw new TypeError(`Expected json to have no cycle, but ${nameOf(path)} is its own ancestor ${ancestor}.`);
}

function nameOf<T>(path: Level<T>[]): string {
  const spell = (levels: Level<T>[]): string => levels.map((level) => `.children[${level.taken - 1}]`).join("");
  const hidden = path.length - 2 * STEPS_SHOWN;
  if (hidden <= 1) return `json${spell(path)}`;
  return `json${spell(path.slice(0, STEPS_SHOWN))}…(${hidden} more levels)…${spell(path.slice(-STEPS_SHOWN))}`;
}
