// The quadtree that the running call is about. Every exported function starts with `open`.
import { Span, spanAt } from "../common/memory";
import { HAS_LAYERS, HAS_STALE } from "./constants";
import { Box, Layout, Measures, Node } from "./records";

let block: usize;
/** The id of the spare item that holds a query's shape. */
export let probe: i32;
export let rules: i32;
export let bounds: usize;
export let slotBounds: usize;
export let quantizedBounds: usize;
export let nodes: usize;
export let slots: Span<i32> = spanAt<i32>(0);

export function open(address: usize, callRules: i32): void {
  block = address;
  rules = callRules;
  probe = layout().probe;
  bounds = address + layout().bounds;
  slotBounds = address + layout().slotBounds;
  quantizedBounds = address + layout().quantizedBounds;
  nodes = address + layout().nodes;
  slots = spanAt<i32>(address + layout().slots);
}


@inline
export function layout(): Layout {
  return changetype<Layout>(block);
}


@inline
export function boxAt(column: usize, index: i32): Box {
  return changetype<Box>(column + <usize>index * offsetof<Box>());
}


@inline
export function nodeAt(index: i32): Node {
  return changetype<Node>(nodes + <usize>index * offsetof<Node>());
}


@inline
export function siblingOf(firstChild: Node): Node {
  return changetype<Node>(changetype<usize>(firstChild) + offsetof<Node>());
}


@inline
export function rootOf(tree: i32): Node {
  return nodeAt(spanAt<i32>(block + layout().roots)[tree]);
}


@inline
export function measuresOf(id: i32): Measures {
  return changetype<Measures>(block + layout().measures + <usize>id * offsetof<Measures>());
}


@inline
export function motionsColumn(): usize {
  return block + layout().motions;
}


@inline
export function layerOf(id: i32): i32 {
  return spanAt<i32>(block + layout().layers)[id];
}


@inline
export function maskOf(id: i32): i32 {
  return spanAt<i32>(block + layout().masks)[id];
}


@inline
export function flagsColumn(): Span<u8> {
  return spanAt<u8>(block + layout().flags);
}


@inline
export function flagsOf(id: i32): i32 {
  return flagsColumn()[id];
}

/** The tree that holds the item's current entry. An entry in any other is stale. */
@inline
export function treeOf(id: i32): i32 {
  return spanAt<u8>(block + layout().treeOfItem)[id];
}

/** Whether `tree`'s entry for the item is its current one, and the probe's mask lets it through. */
@inline
export function isWanted(id: i32, tree: i32): bool {
  if (rules & HAS_STALE && treeOf(id) != tree) return false;
  return !(rules & HAS_LAYERS) || (layerOf(id) & maskOf(probe)) != 0;
}
