import { runAstar } from "./astar";
import { ANY_MOVE, ASTAR, COUNT_TURNS, JUMP_POINTS } from "./constants";
import { prepareJumps, runJumps } from "./jump";
import { cellAt, pack } from "./map";
import { nodeAt, setNodes, stamp } from "./nodes";
import { resetOpenList } from "./open-list";
import { params, space } from "./params";
import { resetProgress } from "./progress";
import { setSteps } from "./steps";
import { firstLabel, runTurns } from "./turns";

/** Starts the search whose records have been written. */
export function begin(): void {
  setNodes(space().nodes, space().stamp);
  resetOpenList(space().openList, params().bucketsPerCost, 0);
  if (params().loop == JUMP_POINTS) prepareJumps();
  else setSteps();
  const start = cellAt(params().startX, params().startY);
  const node = nodeAt(start);
  node.cost = 0;
  node.mark = params().loop == COUNT_TURNS ? stamp : stamp | ANY_MOVE;
  node.parent = pack(params().startX, params().startY);
  resetProgress(params().loop == COUNT_TURNS ? firstLabel(start) : start);
}

/** Goes on for at most `budget` expansions. */
export function advance(budget: i32): i32 {
  if (params().loop == ASTAR) return runAstar(budget);
  return params().loop == JUMP_POINTS ? runJumps(budget) : runTurns(budget);
}
