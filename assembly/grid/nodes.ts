import { SearchNode } from "./records";

let nodes: usize = 0;
/** A node whose mark is lower is left from an earlier search. */
export let stamp = 0;

export function setNodes(address: usize, newStamp: i32): void {
  nodes = address;
  stamp = newStamp;
}


@inline
export function nodeAt(cell: i32): SearchNode {
  return changetype<SearchNode>(nodes + <usize>cell * offsetof<SearchNode>());
}
