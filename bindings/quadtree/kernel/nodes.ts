// The nodes of the trees as JavaScript reads them. They are laid out as `Node` in assembly/quadtree/records.ts.

/** Two views of one buffer, as doubles and as integers. */
export interface Nodes {
  nodes: Float64Array;
  links: Int32Array;
}

export const NODE_DOUBLES = 8;
export const NODE_INTS = 16;
/** A node starts with its tight bounds, as a box does. A leaf's steps per unit of length come next. */
export const SCALE_X = 4;
export const SCALE_Y = 5;
/** Among the integers: a leaf's first slot, or the first of a branch's two children. */
export const FIRST = 12;
/** 0 for a branch. */
export const COUNT = 13;
/** The unions over all that it holds. */
export const LAYERS = 14;
export const MASKS = 15;

export function makeBranch({ links }: Nodes, node: number, firstChild: number): void {
  links[NODE_INTS * node + FIRST] = firstChild;
  links[NODE_INTS * node + COUNT] = 0;
}

/** Makes a leaf that is nowhere and on no layer, so that no search opens it. */
export function makeEmpty({ nodes, links }: Nodes, node: number): void {
  nodes.set([Infinity, Infinity, -Infinity, -Infinity], NODE_DOUBLES * node);
  links.fill(0, NODE_INTS * node + FIRST, NODE_INTS * (node + 1));
  links[NODE_INTS * node + COUNT] = 1;
}

export function copyNode({ links }: Nodes, from: number, to: number): void {
  links.copyWithin(NODE_INTS * to, NODE_INTS * from, NODE_INTS * (from + 1));
}

/** Gives a branch the bounds, layers and masks of its children. */
export function enclose({ nodes, links }: Nodes, node: number): void {
  const left = links[NODE_INTS * node + FIRST];
  const right = left + 1;
  nodes[NODE_DOUBLES * node] = Math.min(nodes[NODE_DOUBLES * left], nodes[NODE_DOUBLES * right]);
  nodes[NODE_DOUBLES * node + 1] = Math.min(nodes[NODE_DOUBLES * left + 1], nodes[NODE_DOUBLES * right + 1]);
  nodes[NODE_DOUBLES * node + 2] = Math.max(nodes[NODE_DOUBLES * left + 2], nodes[NODE_DOUBLES * right + 2]);
  nodes[NODE_DOUBLES * node + 3] = Math.max(nodes[NODE_DOUBLES * left + 3], nodes[NODE_DOUBLES * right + 3]);
  links[NODE_INTS * node + LAYERS] = links[NODE_INTS * left + LAYERS] | links[NODE_INTS * right + LAYERS];
  links[NODE_INTS * node + MASKS] = links[NODE_INTS * left + MASKS] | links[NODE_INTS * right + MASKS];
}
