import type { ListIterator } from "./list-iterator";
import type { Tree } from "./tree";

/** A cursor on a node, and a second one on one of its children: the first, after a move or when the first is added. */
export interface TreeIterator<T> {
  /** The node under the cursor. */
  readonly node: Tree<T>;
  /** The child under the second cursor; null at a leaf and past either end. */
  readonly child: Tree<T> | null;
  /** Adds a last child to `node` and returns it. */
  appendChild(data: T): Tree<T>;
  /** Adds a first child to `node` and returns it. */
  prependChild(data: T): Tree<T>;
  /** Detaches `child` and returns it, moving on to the next child; `undefined` when `child` is null. */
  removeChild(): Tree<T> | undefined;
  /** Moves to `child`. False, and no move, when that is null. */
  down(): boolean;
  /** Moves to the parent. False, and no move, at the root. */
  up(): boolean;
  /** Moves to the root of the whole tree. */
  root(): void;
  /** Puts the second cursor on the first child. */
  childStart(): void;
  /** Puts the second cursor on the last child. */
  childEnd(): void;
  /** Moves the second cursor to the next child, or off the end. */
  nextChild(): void;
  /** Moves the second cursor to the previous child, or off the start. */
  prevChild(): void;
}

export class TreeCursor<T> implements TreeIterator<T> {
  #node: Tree<T>;
  /** Null after finding no children. The first child is then the current one, however it comes to be added. */
  #children: ListIterator<Tree<T>> | null = null;

  constructor(node: Tree<T>) {
    this.#node = node;
    this.childStart();
  }

  get node(): Tree<T> {
    return this.#node;
  }

  get child(): Tree<T> | null {
    return (this.#children === null ? this.#node.children.at(0) : this.#children.node?.data) ?? null;
  }

  appendChild(data: T): Tree<T> {
    return this.#add(() => this.#node.appendChild(data));
  }

  prependChild(data: T): Tree<T> {
    return this.#add(() => this.#node.prependChild(data));
  }

  removeChild(): Tree<T> | undefined {
    const child = this.child;
    if (child === null) return undefined;
    this.nextChild();
    child.detach();
    this.#settle();
    return child;
  }

  down(): boolean {
    return this.#moveTo(this.child);
  }

  up(): boolean {
    return this.#moveTo(this.#node.parent);
  }

  root(): void {
    let root = this.#node;
    while (root.parent !== null) root = root.parent;
    this.#moveTo(root);
  }

  childStart(): void {
    this.#children = null;
    this.#settle();
  }

  childEnd(): void {
    this.#settle()?.end();
  }

  nextChild(): void {
    this.#settle()?.next();
  }

  prevChild(): void {
    this.#settle()?.prev();
  }

  /** Has a cursor on the children if, and only if, there are any. */
  #settle(): ListIterator<Tree<T>> | null {
    this.#children = this.#node.isLeaf() ? null : (this.#children ?? this.#node.children.getIterator());
    return this.#children;
  }

  #add(addChild: () => Tree<T>): Tree<T> {
    this.#settle();
    const child = addChild();
    this.#settle();
    return child;
  }

  #moveTo(node: Tree<T> | null): boolean {
    if (node === null) return false;
    this.#node = node;
    this.childStart();
    return true;
  }
}
