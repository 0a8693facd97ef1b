/** What a search knows of one cell. */
@unmanaged
export class Node {
  cost: f64;
  /** The search's stamp, plus a corridor, CLOSED and the direction of arrival. A lower value is left from an earlier search. */
  mark: i32;
  /** Packed x and y. */
  parent: i32;
}

export const CLOSED = 16;
export const DIRECTION = 15;
/** Three bits: 1 + the direction in which a corridor with bends left the parent, or 0. */
export const CORRIDOR_SHIFT = 5;

let nodes: usize = 0;
export let stamp = 0;

export function setNodes(address: usize, newStamp: i32): void {
  nodes = address;
  stamp = newStamp;
}


@inline
export function nodeAt(cell: i32): Node {
  return changetype<Node>(nodes + ((<usize>cell) << 4));
}
