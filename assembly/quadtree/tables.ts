// The block of the quadtree that the running call is about. bindings/quadtree/tables.ts lays it out.
import { Span, spanAt } from "../common/memory";

// An item's flags.
export const HELD: u8 = 1;
export const STATIC: u8 = 2;
export const ROUND: u8 = 4;
export const SIZED: u8 = 8;

// The rules of a call.
export const STRICT = 1;
export const HAS_CIRCLES = 2;
export const HAS_LAYERS = 4;
export const HAS_STALE = 8;
export const MUTUAL = 16;


@unmanaged
export class Box {
  minX: f64;
  minY: f64;
  maxX: f64;
  maxY: f64;


  @inline get low(): v128 {
    return v128.load(changetype<usize>(this));
  }


  @inline get high(): v128 {
    return v128.load(changetype<usize>(this), 16);
  }


  @inline assign(low: v128, high: v128): void {
    v128.store(changetype<usize>(this), low);
    v128.store(changetype<usize>(this), high, 16);
  }
}

/** Its box is the tight bounds of all that it holds. */
@unmanaged
export class Node extends Box {
  /** Of a leaf: marks per unit of length. */
  scaleX: f64;
  scaleY: f64;
  /** A leaf's first slot, or the first of a branch's two children. */
  first: i32;
  /** 0 for a branch. */
  count: i32;
  /** The unions over all that it holds. */
  layers: i32;
  masks: i32;


  @inline get scale(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Node>("scaleX"));
  }


  @inline get girth(): f64 {
    return this.maxX - this.minX + (this.maxY - this.minY);
  }
}


@unmanaged
export class Circle {
  x: f64;
  y: f64;
  radius: f64;
}

/** Where each table starts, from the start of the block. */
@unmanaged
class Header {
  bounds: usize;
  slotBounds: usize;
  measures: usize;
  layers: usize;
  masks: usize;
  slots: usize;
  marks: usize;
  roots: usize;
  flags: usize;
  homes: usize;
  nodes: usize;
  probe: i32;
}

let block: usize;
/** The id of the spare item that holds a query's shape. */
export let probe: i32;
export let rules: i32;
export let bounds: usize;
export let slotBounds: usize;
export let marks: usize;
export let nodes: usize;
export let slots: Span<i32> = spanAt<i32>(0);

export function open(address: usize, callRules: i32): void {
  const header = changetype<Header>(address);
  block = address;
  rules = callRules;
  probe = header.probe;
  bounds = address + header.bounds;
  slotBounds = address + header.slotBounds;
  marks = address + header.marks;
  nodes = address + header.nodes;
  slots = spanAt<i32>(address + header.slots);
}


@inline
export function boxAt(table: usize, index: i32): Box {
  return changetype<Box>(table + <usize>index * offsetof<Box>());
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
  return nodeAt(spanAt<i32>(block + changetype<Header>(block).roots)[tree]);
}


@inline
export function circleOf(id: i32): Circle {
  return changetype<Circle>(block + changetype<Header>(block).measures + <usize>id * offsetof<Circle>());
}


@inline
export function layerOf(id: i32): i32 {
  return spanAt<i32>(block + changetype<Header>(block).layers)[id];
}


@inline
export function maskOf(id: i32): i32 {
  return spanAt<i32>(block + changetype<Header>(block).masks)[id];
}


@inline
export function flagsTable(): Span<u8> {
  return spanAt<u8>(block + changetype<Header>(block).flags);
}


@inline
export function flagsOf(id: i32): u8 {
  return flagsTable()[id];
}

/** Whether `tree`'s entry for the item is its current one, and the probe's mask lets it through. */
@inline
export function isWanted(id: i32, tree: i32): bool {
  if (rules & HAS_STALE && <i32>spanAt<u8>(block + changetype<Header>(block).homes)[id] != tree) return false;
  return !(rules & HAS_LAYERS) || (layerOf(id) & maskOf(probe)) != 0;
}
