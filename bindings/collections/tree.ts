import { rejectType } from "../common/checks";
import { LinkedList } from "./linked-list";
import type { ListIterator } from "./list-iterator";
import type { ListNode } from "./list-node";
import { TreeCursor, type TreeIterator } from "./tree-iterator";
import { readJSON, type TreeJSON, writeJSON } from "./tree-json";
import { writeDump, writeXML } from "./tree-text";
import { clock, type StandingOf } from "./tree-visit";
import { walkDepthFirst, walkLevels } from "./tree-walks";

const UNKNOWN = -1;
/** An edit corrects the sizes of this many ancestors. Those higher up are counted again when they are next read. */
const CORRECTED_ANCESTORS = 64;

/** A node of an ordered tree, and the subtree under it. No operation recurses, so a tree may be of any depth. */
export class Tree<T> {
  /** The value at this node. */
  data: T;
  #parent: Tree<T> | null = null;
  /** This node's place in its parent's list. */
  #place: ListNode<Tree<T>> | null = null;
  /** Made on first use, since most nodes are leaves. */
  #list: LinkedList<Tree<T>> | null = null;
  #view: ChildView<Tree<T>> | null = null;
  /** Worked out when read. If it is known here, it is known at every ancestor. */
  #depth = UNKNOWN;
  /** When the depth was worked out. */
  #measuredAt = 0;
  /** Worked out when read. If it is known here, it is known at every descendant. */
  #size = UNKNOWN;

  /** A root with no children. */
  constructor(data: T) {
    this.data = data;
  }

  /** Builds a tree from what `toJSON` gave. Malformed or cyclic input throws, naming the node at fault. */
  static fromJSON<T>(json: TreeJSON<T>): Tree<T> {
    return readJSON(json, (data) => new Tree(data));
  }

  /** The node above; null at the root. */
  get parent(): Tree<T> | null {
    return this.#parent;
  }

  /** The nodes directly below, in order: a live, read-only view. */
  get children(): Iterable<Tree<T>> & Pick<LinkedList<Tree<T>>, "length" | "at" | "getIterator"> {
    this.#view ??= new ChildView(this.#childList());
    return this.#view;
  }

  /** How many nodes are above this one: 0 at the root. */
  get depth(): number {
    if (this.#depth === UNKNOWN) this.#measureDepth();
    return this.#depth;
  }

  /** How many nodes are in this subtree, this one included. */
  get size(): number {
    if (this.#size === UNKNOWN) this.#countSize();
    return this.#size;
  }

  /** Whether it has no parent. */
  isRoot(): boolean {
    return this.#parent === null;
  }

  /** Whether it has no children. */
  isLeaf(): boolean {
    return this.#list === null || this.#list.length === 0;
  }

  /** Adds a last child, in O(1), and returns it. */
  appendChild(data: T): Tree<T> {
    return this.#attach(new Tree(data), "last");
  }

  /** Adds a first child, in O(1), and returns it. */
  prependChild(data: T): Tree<T> {
    return this.#attach(new Tree(data), "first");
  }

  /** Moves `subtree` here, as the last child. Throws if it is this node or one above it. */
  adopt(subtree: Tree<T>): void {
    if (!(subtree instanceof Tree)) rejectType("subtree", subtree, "a Tree");
    if (this.#isWithin(subtree)) {
      const relation = subtree === this ? "the node itself" : "an ancestor";
      throw new RangeError(`Expected subtree not to contain its new parent, but it is ${relation}: that is a cycle.`);
    }
    subtree.detach();
    subtree.#forgetDepths();
    this.#attach(subtree, "last");
  }

  /** Makes this node the root of its own tree. A traversal that is under way above it skips what is left of its subtree. */
  detach(): void {
    const parent = this.#parent;
    if (parent === null) return;
    parent.#childList().remove(this.#place as ListNode<Tree<T>>);
    if (parent.#size !== UNKNOWN) parent.#resize(-this.#size);
    this.#parent = null;
    this.#place = null;
    this.#forgetDepths();
    clock.now++;
  }

  /** This subtree, each node before its children. */
  preorder(): IterableIterator<Tree<T>> {
    return walkDepthFirst(this, "preorder", Tree.#standingOf);
  }

  /** This subtree, each node after its children. */
  postorder(): IterableIterator<Tree<T>> {
    return walkDepthFirst(this, "postorder", Tree.#standingOf);
  }

  /** This subtree, level by level. */
  levelOrder(): IterableIterator<Tree<T>> {
    return walkLevels(this, Tree.#standingOf);
  }

  /** A new cursor, on this node and its first child. */
  getIterator(): TreeIterator<T> {
    return new TreeCursor(this);
  }

  /** An outline of this subtree, a line to a node. Throws if it would pass 250 million characters. */
  dump(): string {
    return writeDump(this);
  }

  /**
   * This subtree as `<node label="0"><node label="1"/></node>`, each label being `String(data)`, escaped.
   * Throws if a label has a character that XML cannot hold.
   */
  toXML(): string {
    return writeXML(this);
  }

  /** This subtree as plain objects, which is what `JSON.stringify` writes. The data is shared, not copied. */
  toJSON(): TreeJSON<T> {
    return writeJSON(this);
  }

  /** A detachment forgets the depths below it, so a depth that is known shows that there has been none above. */
  static #standingOf<T>(node: Tree<T>): ReturnType<StandingOf<T>> {
    if (node.#depth === UNKNOWN) node.#measureDepth();
    return { place: node.#place, stillSince: node.#measuredAt };
  }

  #childList(): LinkedList<Tree<T>> {
    this.#list ??= new LinkedList();
    return this.#list;
  }

  #attach(child: Tree<T>, end: "first" | "last"): Tree<T> {
    const list = this.#childList();
    if (end === "first") list.unshift(child);
    else list.push(child);
    child.#place = end === "first" ? list.head : list.tail;
    child.#parent = this;
    if (this.#size !== UNKNOWN) this.#resize(child.size);
    return child;
  }

  /** Climbs no more steps than `top` has nodes under it, so that a small subtree is cheap to adopt at any depth. */
  #isWithin(top: Tree<T>): boolean {
    if (top.isLeaf()) return top === this;
    const nodesUnderTop = top.preorder();
    for (let node: Tree<T> | null = this; node !== null && !nodesUnderTop.next().done; node = node.#parent) {
      if (node === top) return true;
    }
    return false;
  }

  #measureDepth(): void {
    const unmeasured: Tree<T>[] = [];
    let node: Tree<T> | null = this;
    for (; node !== null && node.#depth === UNKNOWN; node = node.#parent) unmeasured.push(node);
    let depth = node === null ? 0 : node.#depth + 1;
    for (const below of unmeasured.reverse()) {
      below.#depth = depth++;
      below.#measuredAt = clock.now;
    }
  }

  #forgetDepths(): void {
    if (this.#depth === UNKNOWN) return;
    for (const node of this.#gather((child) => child.#depth !== UNKNOWN)) node.#depth = UNKNOWN;
  }

  #countSize(): void {
    if (this.isLeaf()) {
      this.#size = 1;
      return;
    }
    for (const node of this.#gather((child) => child.#size === UNKNOWN).reverse()) {
      node.#size = 1;
      for (let link = node.#list?.head; link; link = link.next) node.#size += link.data.#size;
    }
  }

  #resize(change: number): void {
    let steps = 0;
    for (let node: Tree<T> | null = this; node !== null && node.#size !== UNKNOWN; node = node.#parent) {
      node.#size = steps++ < CORRECTED_ANCESTORS ? node.#size + change : UNKNOWN;
    }
  }

  /** This node and the descendants reached through `wanted` nodes alone, parents first. */
  #gather(wanted: (child: Tree<T>) => boolean): Tree<T>[] {
    const nodes: Tree<T>[] = [this];
    for (const node of nodes) {
      for (let link = node.#list?.head; link; link = link.next) if (wanted(link.data)) nodes.push(link.data);
    }
    return nodes;
  }
}

/** The reading half of a list. The list itself would let plain JavaScript add a child that has no parent. */
class ChildView<Child> implements Iterable<Child> {
  readonly #list: LinkedList<Child>;

  constructor(list: LinkedList<Child>) {
    this.#list = list;
  }

  get length(): number {
    return this.#list.length;
  }

  at(index: number): Child | undefined {
    return this.#list.at(index);
  }

  getIterator(): ListIterator<Child> {
    return this.#list.getIterator();
  }

  toJSON(): Child[] {
    return this.#list.toJSON();
  }

  [Symbol.iterator](): IterableIterator<Child> {
    return this.#list[Symbol.iterator]();
  }
}
