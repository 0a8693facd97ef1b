import type { Point } from "gamestruct";
import { COSTS, type Terrain } from "./terrain";

const MUD_ON_WALL = "Mud lies only on the floor. To replace a wall, erase it first.";

export interface Stroke {
  cells: Point[];
  /** Why some cells were left out, or "". */
  reason: string;
}

/** Which of `cells` may be painted. Mud never replaces a wall, and nothing is built where `objection` names one. */
export function allowedStroke(
  terrain: Terrain,
  cells: Point[],
  cost: number,
  objection: (cell: Point) => string,
): Stroke {
  const stroke: Stroke = { cells: [], reason: "" };
  for (const cell of cells) {
    const isWall = terrain.costs[cell.y * terrain.width + cell.x] === COSTS.wall;
    const reason = cost === COSTS.wall ? objection(cell) : cost === COSTS.mud && isWall ? MUD_ON_WALL : "";
    if (reason) stroke.reason = reason;
    else stroke.cells.push(cell);
  }
  return stroke;
}
