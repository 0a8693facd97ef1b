// The twin of assembly/grid/flood.ts.

import { lowestBit } from "../../common/bits";
import type { Flood, FloodResult } from "../kernel";
import { ANY_MOVE, ENTRIES, moveTable, STEP_X, STEP_Y } from "../moves";
import { pack, packedX, packedY } from "../points";
import type { Terrain } from "../terrain";
import { NONE, type OpenList } from "./open-list";
import { neighbourhood, wideNeighbourhood } from "./terrain";

/** The directions in which a large unit may stand and step to (x, y) from there. */
function wideEntries(terrain: Terrain, table: Uint8Array, x: number, y: number, size: number): number {
  let entries = 0;
  for (let direction = 0; direction < 8; direction++) {
    const fromX = x + STEP_X[direction];
    const fromY = y + STEP_Y[direction];
    if (!terrain.contains(fromX, fromY)) continue;
    const moves = table[(ANY_MOVE << 9) | wideNeighbourhood(terrain, fromX, fromY, size)];
    entries |= ((moves >> (direction ^ 2)) & 1) << direction;
  }
  return entries;
}

export function flood(terrain: Terrain, job: Flood, open: OpenList): FloodResult {
  const { origin, pitch, unitSize, evenCost, maxCost } = job;
  const { view, stride, straightCost, diagonalCost } = terrain;
  const table = moveTable(terrain.rule);
  const totals = new Float64Array(job.cells).fill(Infinity);
  const arrivals = new Uint8Array(job.cells);
  open.reset(job.bucketsPerCost);
  for (const seed of job.seeds) {
    const place = origin + packedY(seed) * pitch + packedX(seed);
    if (totals[place] !== 0) open.insert(0, seed);
    totals[place] = 0;
  }

  for (let point = open.popRoughly(); point !== NONE; point = open.popRoughly()) {
    const x = packedX(point);
    const y = packedY(point);
    const place = origin + y * pitch + x;
    const total = totals[place];
    if (total < open.leastKey) continue;
    const cell = terrain.cellAt(x, y);
    const cost = evenCost > 0 ? evenCost : terrain.dearestUnder(cell, unitSize);
    const straight = total + straightCost * cost;
    const diagonal = total + diagonalCost * cost;
    if (straight > maxCost) continue;

    const above = place - pitch;
    const below = place + pitch;
    let gains =
      +(straight < totals[place + 1]) |
      (+(straight < totals[below]) << 1) |
      (+(straight < totals[place - 1]) << 2) |
      (+(straight < totals[above]) << 3);
    if (diagonal <= maxCost) {
      gains |=
        (+(diagonal < totals[below + 1]) << 4) |
        (+(diagonal < totals[below - 1]) << 5) |
        (+(diagonal < totals[above - 1]) << 6) |
        (+(diagonal < totals[above + 1]) << 7);
    }
    gains &=
      unitSize > 1
        ? wideEntries(terrain, table, x, y, unitSize)
        : table[(ENTRIES << 9) | neighbourhood(view, stride, cell)];
    for (; gains !== 0; gains &= gains - 1) {
      const direction = lowestBit(gains);
      const dx = STEP_X[direction];
      const dy = STEP_Y[direction];
      const nextTotal = direction < 4 ? straight : diagonal;
      totals[place + dy * pitch + dx] = nextTotal;
      arrivals[place + dy * pitch + dx] = direction + 1;
      if (unitSize > 1 || terrain.openBit(cell + dy * stride + dx)) open.insert(nextTotal, pack(x + dx, y + dy));
    }
  }
  return { totals, arrivals };
}
