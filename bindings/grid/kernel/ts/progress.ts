// The twin of assembly/grid/progress.ts.
import { FOUND, NONE, TRACE_LENGTH } from "../../../../assembly/grid/constants";
import type { RunInput } from "../kernel";
import { nearestSquared } from "./goals";
import { Nodes } from "./nodes";
import { OpenList } from "./open-list";

/** The memory that one search after another works in. */
export class Workspace {
  readonly nodes = new Nodes();
  readonly open = new OpenList();
  readonly trace = new Int32Array(TRACE_LENGTH);
  /** Whether nodes take memory only where a search goes. */
  readonly isSparse: boolean;

  constructor(isSparse: boolean) {
    this.isSparse = isSparse;
  }
}

/** Where one search stands. */
export class Progress {
  readonly input: RunInput;
  readonly nodes: Nodes;
  readonly open: OpenList;
  readonly trace: Int32Array;
  expanded = 0;
  refused = NONE;
  nearestItem = NONE;
  #nearest = Number.MAX_VALUE;
  #nearestCost = Number.MAX_VALUE;

  constructor({ nodes, open, trace }: Workspace, input: RunInput) {
    this.input = input;
    this.nodes = nodes;
    this.open = open;
    this.trace = trace;
  }

  finish(status: number, count: number, item: number): number {
    this.expanded = count;
    if (status === FOUND) this.refused = item;
    if (item !== NONE) this.open.push(this.open.leastKey, item);
    return status;
  }

  noteNearest(item: number, x: number, y: number, cost: number): void {
    const squared = nearestSquared(this.input.goalTree, 1, x, y, 0, this.#nearest + 1);
    if (squared > this.#nearest || (squared === this.#nearest && cost >= this.#nearestCost)) return;
    this.#nearest = squared;
    this.#nearestCost = cost;
    this.nearestItem = item;
  }
}
