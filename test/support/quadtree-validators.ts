// A validator for the quadtree's stack of trees, which is a cache of the items' bounds, layers and masks.
import { expect } from "vitest";
import { ALL_LAYERS } from "../../assembly/quadtree/constants";
import { COUNT, FIRST, LAYERS, MASKS, NODE_DOUBLES, NODE_INTS } from "../../bindings/quadtree/kernel/nodes";
import { Items } from "../../bindings/quadtree/store/items";

/** A `PackedQuadtree` keeps its items private, so this catches them in the course of a read. */
export function itemsOf(tree) {
  const { has } = Items.prototype;
  let items = null;
  Items.prototype.has = function (id) {
    items = this;
    return has.call(this, id);
  };
  try {
    tree.has(0);
  } finally {
    Items.prototype.has = has;
  }
  return items;
}

export function stateOf({ kernel }) {
  return { ...kernel.columns(), ...kernel.nodes(0) };
}

/** Whether the box that starts at `outer[at]` holds the one at `inner[from]`. */
function encloses(outer, at, inner, from) {
  return (
    outer[at] <= inner[from] &&
    outer[at + 1] <= inner[from + 1] &&
    outer[at + 2] >= inner[from + 2] &&
    outer[at + 3] >= inner[from + 3]
  );
}

/** Checks the nodes of one tree, and calls `visit` with the slot of each entry that a search would take as current. */
function walkTree(state, tree, staleRule, faults, visit) {
  const { nodes, links, slots, slotBounds, treeOfItem, layers, masks, roots } = state;
  const expectWithin = (node, boxes, box, layer, mask) => {
    if (!encloses(nodes, NODE_DOUBLES * node, boxes, box)) faults.push(`the bounds of node ${node} are too small`);
    if (layer & ~links[NODE_INTS * node + LAYERS]) faults.push(`node ${node} lacks a layer`);
    if (mask & ~links[NODE_INTS * node + MASKS]) faults.push(`node ${node} lacks a mask`);
  };
  const reached = new Set([roots[tree]]);
  for (const node of reached) {
    const [first, count] = [links[NODE_INTS * node + FIRST], links[NODE_INTS * node + COUNT]];
    if (nodes[NODE_DOUBLES * node] === Infinity) continue;
    for (let slot = first; slot < Math.min(first + count, slots.length); slot++) {
      const id = slots[slot];
      if (staleRule && treeOfItem[id] !== tree) continue;
      expectWithin(node, slotBounds, 4 * slot, layers[id], masks[id]);
      visit(slot);
    }
    for (const child of count === 0 ? [first, first + 1] : []) {
      if (reached.has(child)) faults.push(`node ${child} is reached twice`);
      reached.add(child);
      const at = NODE_INTS * child;
      expectWithin(node, nodes, NODE_DOUBLES * child, links[at + LAYERS], links[at + MASKS]);
    }
  }
}

/**
 * Validates the trees of a `PackedQuadtree` as a search with this mask finds them: items on other layers may still wait
 * for a tree. Straight after such a search, it changes nothing.
 */
export function validateTreeStack(packed, mask = ALL_LAYERS) {
  const items = itemsOf(packed);
  items.trees.prepareForQuery(mask);
  const state = stateOf(items);
  const { slots, slotBounds, bounds, layers } = state;
  const faults = [];
  const entries = new Int32Array(items.idLimit);
  for (let tree = 0; tree < items.trees.treeCount; tree++) {
    walkTree(state, tree, items.trees.staleRule, faults, (slot) => {
      const id = slots[slot];
      const isPresent =
        encloses(bounds, 4 * id, slotBounds, 4 * slot) && encloses(slotBounds, 4 * slot, bounds, 4 * id);
      if (!items.has(id)) faults.push(`item ${id} has an entry, but is not held`);
      else if (!isPresent) faults.push(`item ${id} has an entry with old bounds`);
      entries[id]++;
    });
  }
  for (const id of items.heldIds()) {
    const mayWait = entries[id] === 0 && !(layers[id] & mask);
    if (entries[id] !== 1 && !mayWait) faults.push(`item ${id} has ${entries[id]} entries`);
  }
  if (faults.length > 0) expect.fail(`On ${packed.backend}, ${faults.slice(0, 5).join("; ")}.`);
}
