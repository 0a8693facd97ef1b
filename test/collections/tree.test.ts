import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Tree } from "../../bindings";
import { chain, classicTree, dataOf } from "../support/containers-trees";
import { validateTree } from "../support/tree-validators";

const ORDERS = ["preorder", "postorder", "levelOrder"];

// The model is { tree, parent, children }, walked by plain recursion.
const MODEL_WALKS = {
  preorder: (node) => [node, ...node.children.flatMap(MODEL_WALKS.preorder)],
  postorder: (node) => [...node.children.flatMap(MODEL_WALKS.postorder), node],
  levelOrder: (node) => MODEL_WALKS.preorder(node).sort((a, b) => ancestorsOf(a).length - ancestorsOf(b).length),
};
const ancestorsOf = (node) => (node.parent ? [node.parent, ...ancestorsOf(node.parent)] : []);
const modelData = (nodes) => nodes.map((node) => node.tree.data);

function grow(nodes, parent, method) {
  const node = { tree: parent.tree[method](nodes.length), parent, children: [] };
  parent.children[method === "appendChild" ? "push" : "unshift"](node);
  nodes.push(node);
}

function move(node, parent) {
  node.parent?.children.splice(node.parent.children.indexOf(node), 1);
  node.parent = parent;
  parent?.children.push(node);
}

describe("Tree", () => {
  it("gives the results of the classic example", () => {
    const tree = classicTree();
    expect(dataOf(tree.preorder())).toEqual([0, 1, 3, 2, 4, 6, 5]);
    expect(dataOf(tree.postorder())).toEqual([3, 1, 2, 6, 5, 4, 0]);
    expect(dataOf(tree.levelOrder())).toEqual([0, 1, 2, 4, 3, 6, 5]);
  });

  it("matches a recursive model, with depths and sizes read between edits", () => {
    const name = fc.constantFrom(
      "appendChild",
      "prependChild",
      "adopt",
      "adopt",
      "detach",
      "depth",
      "size",
      "validate",
    );
    const steps = fc.array(fc.tuple(name, fc.nat(), fc.nat()), { maxLength: 80, size: "max" });
    fc.assert(
      fc.property(fc.constantFrom(0, 0, 90), steps, (spine, steps) => {
        const nodes = [{ tree: new Tree(0), parent: null, children: [] }];
        for (let level = 0; level < spine; level++) grow(nodes, nodes[level], "appendChild");
        for (const [name, first, second] of steps) {
          const [node, other] = [nodes[first % nodes.length], nodes[second % nodes.length]];
          if (name === "depth") expect(node.tree.depth).toBe(ancestorsOf(node).length);
          else if (name === "size") expect(other.tree.size).toBe(MODEL_WALKS.preorder(other).length);
          else if (name === "validate") validateTree(node.tree);
          else if (name === "detach") {
            node.tree.detach();
            move(node, null);
          } else if (name !== "adopt") grow(nodes, node, name);
          else if ([node, ...ancestorsOf(node)].includes(other)) {
            expect(() => node.tree.adopt(other.tree)).toThrow(/cycle/);
          } else {
            node.tree.adopt(other.tree);
            move(other, node);
          }
        }
        for (const { tree, parent } of nodes) if (!parent) validateTree(tree);
        for (const node of nodes) {
          const { tree, parent, children } = node;
          expect(tree.parent).toBe(parent?.tree ?? null);
          expect([tree.isRoot(), tree.isLeaf()]).toEqual([!parent, children.length === 0]);
          expect([tree.depth, tree.size]).toEqual([ancestorsOf(node).length, MODEL_WALKS.preorder(node).length]);
          expect(dataOf(tree.children)).toEqual(modelData(children));
          if (parent && spine > 0) continue;
          for (const order of ORDERS) expect(dataOf(tree[order]())).toEqual(modelData(MODEL_WALKS[order](node)));
        }
      }),
    );
  });

  it.each([
    ["depth", () => new Tree("stranger")],
    ["size", () => chain(3).root.children.at(0)],
  ])("has a validator that finds a stale %s", (cache, stranger) => {
    const { root } = chain(2);
    validateTree(root);
    // Writing to the list's node swaps the child without the tree's knowledge.
    root.children.getIterator().node.data = stranger();
    expect(() => validateTree(root)).toThrow(`stale ${cache}`);
  });

  it("keeps the size of a tall tree right after edits at its tip", () => {
    const { root, tip } = chain(200);
    expect(root.size).toBe(200);
    const leaf = tip.appendChild(0);
    expect(root.size).toBe(201);
    leaf.detach();
    expect([root.size, tip.size]).toEqual([200, 1]);
  });

  it.each(ORDERS)("%s skips just what is left of any subtree that is taken away", (order) => {
    fc.assert(
      fc.property(
        fc.array(fc.nat(), { maxLength: 40, size: "max" }),
        fc.infiniteStream(fc.nat(120)),
        (parents, picks) => {
          const nodes = [new Tree("above").appendChild(0)];
          for (const parent of parents) nodes.push(nodes[parent % nodes.length].appendChild(nodes.length));
          let due = [...nodes[0][order]()];
          for (const node of nodes[0][order]()) {
            expect(node.data).toBe(due.shift()?.data);
            const [pick, home] = [picks.next().value, picks.next().value];
            if (home % 5 === 0 && node !== nodes[0]) new Tree("above").adopt(nodes[0]);
            const cut = pick > 110 ? node.parent : nodes[pick];
            if (!cut || cut === nodes[0] || cut === nodes[0].parent) continue;
            const gone = new Set(cut.preorder());
            if (home % 3 === 0) cut.detach();
            else chain(home % 3 === 1 ? Math.max(cut.depth, 1) : 1 + (home % 4)).tip.adopt(cut);
            due = due.filter((other) => !gone.has(other));
          }
          expect(due.length).toBe(0);
          validateTree(nodes[0]);
        },
      ),
      { numRuns: 300 },
    );
  });

  it.each([
    ["preorder", "bin", "rpaxq"],
    ["postorder", "bin", "xpqr"],
    ["levelOrder", "bin", "rpqax"],
    ["preorder", "q", "rpaxqaxyz"],
    ["postorder", "q", "xpxyzaqr"],
    ["levelOrder", "q", "rpqax"],
    ["preorder", "p", "rpaxaxyzq"],
    ["postorder", "p", "xxyzapqr"],
    ["levelOrder", "p", "rpqax"],
  ])("%s leaves a subtree that %s adopts at the same depth", (order, home, expected) => {
    const root = new Tree("r");
    const homes = { p: root.appendChild("p"), q: root.appendChild("q"), bin: chain(2).tip };
    const moved = homes.p.appendChild("a");
    for (const data of "xyz") moved.appendChild(data);
    let seen = "";
    for (const { data } of root[order]()) {
      if (data === "x" && !seen.includes("x")) homes[home].adopt(moved);
      seen += data;
    }
    expect(seen).toBe(expected);
  });

  it("levelOrder visits the children of a node once, though it was moved to the end of its level", () => {
    const root = new Tree("r");
    const [first, second] = [root.appendChild("a"), root.appendChild("b")];
    first.appendChild("x");
    let seen = "";
    for (const node of root.levelOrder()) {
      if (node === second) root.adopt(first);
      seen += node.data;
    }
    expect(seen).toBe("rabax");
  });

  it("is saved by its children too", () => {
    const tree = new Tree("menu");
    tree.appendChild("play");
    expect(JSON.stringify(tree.children)).toBe('[{"data":"play","children":[]}]');
  });

  it.each(ORDERS)("%s skips only the subtree of a node detached as it is yielded", (order) => {
    fc.assert(
      fc.property(fc.array(fc.tuple(fc.nat(), fc.boolean()), { maxLength: 30, size: "max" }), (shape) => {
        const nodes = [{ tree: new Tree(0), parent: null, children: [] }];
        for (const [pick] of shape) grow(nodes, nodes[pick % nodes.length], "appendChild");
        const isCut = (tree) => shape[tree.data - 1]?.[1];
        const isReached = (node) => order === "postorder" || !ancestorsOf(node).some(({ tree }) => isCut(tree));
        const seen = [];
        for (const tree of nodes[0].tree[order]()) {
          seen.push(tree.data);
          if (isCut(tree)) tree.detach();
        }
        expect(seen).toEqual(modelData(MODEL_WALKS[order](nodes[0]).filter(isReached)));
      }),
    );
  });

  it.each(["preorder", "levelOrder"])("%s follows other changes made on the way", (order) => {
    const root = new Tree("root");
    const [first, second] = ["first", "second", "third"].map((data) => root.appendChild(data));
    const seen = [];
    for (const node of root[order]()) {
      seen.push(node.data);
      if (node === first) for (const gone of [first, second]) gone.detach();
      if (node.data === "third") node.appendChild("new");
    }
    expect(seen).toEqual(["root", "first", "third", "new"]);

    const walk = root.children.at(0)[order]();
    walk.next().value.detach();
    expect([...walk]).toEqual([]);
  });

  it("offers no way to edit its list of children, and adopts only trees", () => {
    const tree = classicTree();
    expect(tree.children.push).toBeUndefined();
    expect([tree.children.length, tree.children.at(-1).data]).toEqual([3, 4]);
    expect(() => tree.adopt({ data: 1 })).toThrow("Expected subtree to be a Tree, but it is an object.");
  });
});

describe("TreeIterator", () => {
  it("does not move where there is nowhere to go", () => {
    const cursor = new Tree(0).getIterator();
    for (const move of ["childStart", "childEnd", "nextChild", "prevChild", "root"]) cursor[move]();
    expect([cursor.up(), cursor.down(), cursor.child, cursor.removeChild()]).toEqual([false, false, null, undefined]);
    expect(cursor.node.data).toBe(0);
  });

  it("stays on the first child added, whoever adds it", () => {
    const cursor = new Tree(0).getIterator();
    cursor.node.appendChild(1);
    expect(cursor.child.data).toBe(1);
    cursor.prependChild(2);
    expect(cursor.child.data).toBe(1);
  });

  it("moves on after removing a child, and never wraps", () => {
    const tree = classicTree();
    const cursor = tree.getIterator();
    cursor.nextChild();
    expect([cursor.removeChild().data, cursor.removeChild().parent, cursor.child]).toEqual([2, null, null]);
    cursor.prevChild();
    expect([cursor.down(), cursor.down(), cursor.node.data]).toEqual([true, true, 3]);
    cursor.root();
    expect([cursor.node.data, cursor.removeChild().data, tree.size]).toEqual([0, 1, 1]);
    cursor.appendChild(7);
    expect(cursor.child.data).toBe(7);
  });
});

// Quadratic work on these would take hours, so finishing at all is part of each test.
describe("a Tree of great depth or width", { tags: ["soak"] }, () => {
  const COUNT = 1_000_000;

  it("is traversed, measured at every node and written out", () => {
    const { root } = chain(COUNT);
    for (const order of ["postorder", "preorder", "levelOrder"]) {
      let right = 0;
      for (const node of root[order]()) if (node.depth === node.data && node.size === COUNT - node.data) right++;
      expect(right).toBe(COUNT);
    }
    const xml = root.toXML();
    expect(xml.endsWith(`<node label="999999"/>${"</node>".repeat(COUNT - 1)}`)).toBe(true);
    expect(() => root.dump()).toThrow(/too large to dump/);
  });

  it("is built by adoption, downward and upward", () => {
    let root = new Tree(0);
    let tip = root;
    for (let step = 0; step < COUNT / 4; step++) {
      const below = chain(2);
      tip.adopt(below.root);
      tip = below.tip;
    }
    for (let step = 1; step < COUNT / 2; step++) {
      const above = new Tree(0);
      above.adopt(root);
      root = above;
    }
    expect([root.size, tip.depth]).toEqual([COUNT, COUNT - 1]);
    expect(() => tip.adopt(root)).toThrow(/cycle/);
  });

  it.each(ORDERS)("is walked in %s while subtrees are moved away at every level", (order) => {
    const { root, tip } = chain(COUNT / 10);
    for (let node = tip; node !== null; node = node.parent) {
      const tooth = node.prependChild("tooth");
      for (const data of ["seen", "skipped"]) tooth.appendChild(data);
    }
    const bin = new Tree("bin");
    let skipped = COUNT / 10;
    for (const node of root[order]()) {
      if (node.data === "seen") bin.adopt(node.parent);
      if (node.data === "skipped") skipped--;
    }
    expect([skipped, bin.children.length, root.size]).toEqual([COUNT / 10, COUNT / 10, COUNT / 10]);
  });

  it("is measured while it grows and while it is pruned", () => {
    const wide = new Tree(0);
    while (wide.size < COUNT / 4) wide.appendChild(0);
    expect(wide.children.length).toBe(COUNT / 4 - 1);

    const root = new Tree("spine");
    for (let tip = root; tip.depth < COUNT / 4; tip = tip.appendChild("spine")) tip.appendChild("tooth");
    let pruned = 0;
    for (const node of root.preorder()) {
      if (node.depth > 0 && node.size === 1) pruned++;
      if (node.data === "tooth") node.detach();
    }
    expect([pruned, root.size]).toEqual([COUNT / 4 + 1, COUNT / 4 + 1]);
  });
});
