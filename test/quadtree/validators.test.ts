import { describe, expect, it } from "vitest";
import { LAYERS, MASKS } from "../../bindings/quadtree/kernel/nodes";
import { BACKENDS } from "../support/backends";
import { packedTree } from "../support/quadtree-scenes";
import { itemsOf, stateOf, validateTreeStack } from "../support/quadtree-validators";

describe.each(BACKENDS)("the validator of the stack of trees, on %s", (backend) => {
  it.each([
    ["item 7 has an entry with old bounds", ({ bounds }) => bounds[4 * 7]++],
    ["item 7 has 0 entries", ({ treeOfItem }) => treeOfItem[7]++],
    ["item 5 has 2 entries", (_, { trees }) => Object.assign(trees, { staleRule: 0 })],
    ["item 6 has an entry, but is not held", ({ treeOfItem }) => treeOfItem.fill(0, 6, 7)],
    ["the bounds of node 0 are too small", ({ nodes }) => nodes[0]++],
    ["node 0 lacks a layer", ({ links }) => links[LAYERS]--],
    ["node 0 lacks a mask", ({ links }) => links[MASKS]--],
  ])("finds that %s", (fault, plant) => {
    const tree = packedTree(backend);
    for (let id = 0; id < 200; id++) tree.insert(id, id % 9, 1, 1);
    validateTreeStack(tree);
    tree.update(5, 50, 50, 1, 1);
    tree.remove(6);
    validateTreeStack(tree);
    const items = itemsOf(tree);
    plant(stateOf(items), items);
    expect(() => validateTreeStack(tree)).toThrow(fault);
  });
});
