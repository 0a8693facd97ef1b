import { Tree } from "gamestruct";

/** A game's scene graph. Every node is itself a Tree. */
export function buildWorld(): Tree<string> {
  const world = new Tree("World");
  const hero = world.appendChild("Hero");
  hero.appendChild("Sword");
  hero.appendChild("Bag").appendChild("Potion");
  const castle = world.appendChild("Castle");
  castle.appendChild("Gate");
  castle.appendChild("Tower").appendChild("Archer");
  return world;
}

export type Order = "preorder" | "postorder";

/** A traversal taken one node at a time: parents first to place things, or children first to take them apart. */
export class TreeWalk {
  readonly visited: Tree<string>[] = [];
  readonly #remaining: Iterator<Tree<string>>;

  constructor(root: Tree<string>, order: Order) {
    this.#remaining = order === "preorder" ? root.preorder() : root.postorder();
  }

  /** The next node, or undefined after the last. */
  step(): Tree<string> | undefined {
    const { done, value } = this.#remaining.next();
    if (done) return undefined;
    this.visited.push(value);
    return value;
  }
}
