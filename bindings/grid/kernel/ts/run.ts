// The twin of assembly/grid/search.ts.
import { ANY_MOVE, ASTAR, CLOSED, COUNT_TURNS, JUMP_POINTS } from "../../../../assembly/grid/constants";
import type { Entry } from "../../../generated/grid";
import type { Layer } from "../../map/layer";
import { pack } from "../../map/points";
import type { Run, RunInput } from "../kernel";
import { runAstar } from "./astar";
import { JumpSearch } from "./jump";
import { Progress, type Workspace } from "./progress";
import { firstLabel, runTurns } from "./turns";

export class TsRun extends Progress implements Run {
  constructor(workspace: Workspace, layer: Layer, input: RunInput) {
    super(workspace, input);
    const { nodes, open } = workspace;
    const { loop, startX, startY, bucketsPerCost } = input.params;
    const start = layer.lattice.cellAt(startX, startY);
    nodes.reset(layer.lattice.cells, workspace.isSparse);
    open.reset(bucketsPerCost, 0);
    nodes.record(nodes.slotOf(start), 0, loop === COUNT_TURNS ? 0 : ANY_MOVE, pack(startX, startY));
    this.nearestItem = loop === COUNT_TURNS ? firstLabel(open, start) : start;
    open.push(0, this.nearestItem);
  }

  advance(layer: Layer, budget: number): number {
    const { loop } = this.input.params;
    if (loop === ASTAR) return runAstar(this, layer, budget);
    return loop === JUMP_POINTS ? new JumpSearch(this, layer).run(budget) : runTurns(this, layer, budget);
  }

  found(): number {
    return this.refused;
  }

  close(cell: number): void {
    this.nodes.words[4 * this.nodes.slotOf(cell) + 2] |= CLOSED;
  }

  nearest(): number {
    return this.nearestItem;
  }

  costOf(cell: number): number {
    return this.nodes.costs[2 * this.nodes.slotOf(cell)];
  }

  markOf(cell: number): number {
    return this.nodes.words[4 * this.nodes.slotOf(cell) + 2];
  }

  parentOf(cell: number): number {
    return this.nodes.words[4 * this.nodes.slotOf(cell) + 3];
  }

  label(index: number): Entry {
    return this.open.lent(index);
  }

  traced(index: number): number {
    return this.trace[index];
  }
}
