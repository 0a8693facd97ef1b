import type { Tree } from "gamestruct";
import { box, element } from "../page/dom";

/** A tree as nested, collapsible rows. */
export class Outline {
  readonly element: HTMLElement;
  readonly #rows = new Map<Tree<string>, HTMLElement>();

  constructor(root: Tree<string>) {
    this.element = box("outline-view", this.#build(root));
  }

  /** Numbers the visited nodes, and unfolds the way to the last. */
  show(visited: Tree<string>[]): void {
    const current = visited.at(-1);
    for (const [node, row] of this.#rows) {
      row.children[0].textContent = visited.includes(node) ? String(visited.indexOf(node) + 1) : "";
      row.ariaCurrent = node === current ? "step" : null;
    }
    for (let node = current?.parent; node; node = node.parent) {
      this.#rows.get(node)?.parentElement?.setAttribute("open", "");
    }
  }

  #build(node: Tree<string>): HTMLElement {
    const row = element(
      node.isLeaf() ? "div" : "summary",
      { className: "node" },
      element("b"),
      element("span", {}, node.data),
    );
    this.#rows.set(node, row);
    if (node.isLeaf()) return row;
    return element(
      "details",
      { open: true },
      row,
      box("branch", ...Array.from(node.children, (child) => this.#build(child))),
    );
  }
}
