import { LINK_IN, LINK_OUT } from "../../../assembly/grid/constants";
import type { Box } from "../../generated/grid";
import { boxRound } from "./boxes";
import type { Lattice } from "./lattice";
import { mortonCode, pack } from "./points";

export const MAX_LINKS = 65_536;
/** Every estimate looks at each group of links, so there must be few. */
const MAX_GROUPS = 16;
/** More than the number of any cell. */
const CELL_LIMIT = 2 ** 25;

export interface CellLink {
  readonly from: number;
  readonly to: number;
  readonly cost: number;
}

/** Links that start near each other. */
export interface LinkGroup {
  readonly starts: Box;
  readonly ends: Box;
  readonly leastCost: number;
}

/** The links as searches need them. It never changes, and does not depend on the order in which they were added. */
export interface LinkIndex {
  readonly byStart: readonly CellLink[];
  readonly byEnd: readonly CellLink[];
  readonly groups: readonly LinkGroup[];
  readonly mostCost: number;
}

export const NO_LINKS: LinkIndex = { byStart: [], byEnd: [], groups: [], mostCost: 0 };

/** The place of the first link of a sorted list whose `end` is `cell` or a later one. */
export function firstLinkAt(links: readonly CellLink[], end: "from" | "to", cell: number): number {
  let low = 0;
  for (let high = links.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (links[middle][end] < cell) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The cost of a link that is in the list, which is sorted by start and then by end. */
export function linkCost(byStart: readonly CellLink[], from: number, to: number): number {
  let index = firstLinkAt(byStart, "from", from);
  while (byStart[index].to !== to) index++;
  return byStart[index].cost;
}

function grouped(lattice: Lattice, links: readonly CellLink[]): LinkGroup[] {
  const pointOf = (cell: number): number => pack(lattice.xOf(cell), lattice.yOf(cell));
  const sorted = links
    .map(({ from, to, cost }) => ({ start: pointOf(from), end: pointOf(to), cost, order: mortonCode(pointOf(from)) }))
    .sort((a, b) => a.order - b.order);
  const size = Math.ceil(links.length / MAX_GROUPS);
  return Array.from({ length: Math.ceil(links.length / size) }, (_, index) => {
    const group = sorted.slice(index * size, (index + 1) * size);
    return {
      starts: boxRound(group.map((link) => link.start)),
      ends: boxRound(group.map((link) => link.end)),
      leastCost: group.reduce((least, link) => Math.min(least, link.cost), Infinity),
    };
  });
}

/** A grid's links, between cells by their numbers. */
export class Links {
  readonly #lattice: Lattice;
  readonly #links = new Map<number, CellLink>();
  readonly #countsOut = new Map<number, number>();
  readonly #countsIn = new Map<number, number>();
  #index: LinkIndex | undefined;

  constructor(lattice: Lattice) {
    this.#lattice = lattice;
  }

  /** Sorted when first needed after a change. */
  get index(): LinkIndex {
    if (this.#links.size === 0) return NO_LINKS;
    if (this.#index) return this.#index;
    const byStart = [...this.#links.values()].sort((a, b) => a.from - b.from || a.to - b.to);
    this.#index = {
      byStart,
      byEnd: byStart.slice().sort((a, b) => a.to - b.to),
      groups: grouped(this.#lattice, byStart),
      mostCost: byStart.reduce((most, link) => Math.max(most, link.cost), 0),
    };
    return this.#index;
  }

  clone(): Links {
    const copy = new Links(this.#lattice);
    for (const { from, to, cost } of this.#links.values()) copy.add(from, to, cost);
    copy.#index = this.#index;
    return copy;
  }

  has(from: number, to: number): boolean {
    return this.#links.has(from * CELL_LIMIT + to);
  }

  flagsOf(cell: number): number {
    return (this.#countsOut.has(cell) ? LINK_OUT : 0) | (this.#countsIn.has(cell) ? LINK_IN : 0);
  }

  add(from: number, to: number, cost: number): void {
    if (!this.has(from, to)) {
      if (this.#links.size === MAX_LINKS) {
        throw new RangeError(`Expected a grid to have at most ${MAX_LINKS} links, but this would be one more.`);
      }
      this.#count(from, to, 1);
    }
    this.#links.set(from * CELL_LIMIT + to, { from, to, cost });
    this.#index = undefined;
  }

  remove(from: number, to: number): boolean {
    if (!this.#links.delete(from * CELL_LIMIT + to)) return false;
    this.#count(from, to, -1);
    this.#index = undefined;
    return true;
  }

  #count(from: number, to: number, change: number): void {
    addTo(this.#countsOut, from, change);
    addTo(this.#countsIn, to, change);
  }
}

function addTo(counts: Map<number, number>, cell: number, change: number): void {
  const count = (counts.get(cell) ?? 0) + change;
  if (count > 0) counts.set(cell, count);
  else counts.delete(cell);
}
