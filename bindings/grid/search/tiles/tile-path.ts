// The exact path on uneven ground: a search by tiles from the goal back to the start, and then a walk down its totals.

import { LINK_OUT, NONE, PAUSED, TILE_PITCH } from "../../../../assembly/grid/constants";
import { lowestBit } from "../../../common/bits";
import type { PathPoint } from "../../../paths/result";
import { STEP_SLACK, TILE_TIE_BREAK } from "../../../paths/tolerances";
import type { StepCosts } from "../../kernel/tile-run";
import type { Layer } from "../../map/layer";
import { firstLinkAt } from "../../map/links";
import { STEP_X, STEP_Y } from "../../map/moves";
import { packedX, packedY } from "../../map/points";
import type { Context } from "../context";
import type { Goal } from "../goal";
import type { Method } from "../methods";
import { costOfPath } from "../read-path";
import { failure, type Outcome } from "../run";
import { inputFor } from "../run-input";
import { Aim } from "./aim";
import { TileSearch } from "./tile-search";

/** Past this many visits to each tile, A* cell by cell is quicker. */
const MAZE_VISITS_PER_TILE = 2.5;

/** Undefined where A* had better go on: in a maze, for a partial path, and where rounding hides the way. */
export function runTiles(context: Context, goal: Goal, method: Method): Outcome | undefined {
  const { layer, ground, request } = context;
  // A large unit may start where it does not fit, across a thin wall or the edge of the map.
  if (!layer.openBit(layer.lattice.cellOf(request.start))) return undefined;
  const { params } = inputFor(context, goal, method);
  const startX = packedX(request.start);
  const startY = packedY(request.start);
  const aim = new Aim(layer.lattice, ground.least * TILE_TIE_BREAK, startX, startY, layer.linkIndex.groups);
  const entrances = goal.entrances(layer.linkCount > 0);
  const seeds = entrances
    .filter((at) => context.hasSightFrom(goal, packedX(at), packedY(at)))
    .map((at) => [at, 0] as const);
  const input = { size: layer, costs: params, maxCost: params.maxCost, seeds, isBorrowed: true };
  const search = new TileSearch(context.kernel, input, (_column, _row, work) => work(layer));
  const end = search.advance(
    layer,
    {
      aim,
      x: startX,
      y: startY,
      lead: 0,
      rounding: 0,
      fewestVisits: 0,
      mazeVisits: 0,
      mazeVisitsPerTile: MAZE_VISITS_PER_TILE,
    },
    Infinity,
  );
  context.expanded += search.run.tileCount * TILE_PITCH * TILE_PITCH;
  if (end === PAUSED) return undefined;
  if (search.totalAt(startX, startY) > params.maxCost) {
    // Where any path will do, one whose links add up to more than a double holds still counts.
    const mayHaveOverflowed = context.ignoresCosts && layer.linkCount > 0;
    return goal.isPartial || mayHaveOverflowed ? undefined : failure("exhausted");
  }
  const path = walkDown(search, layer, params, startX, startY);
  return path && { end: "found", path, cost: costOfPath(layer, path, params.evenCost, 0) };
}

/** Takes the cheapest move each time, and of equals the one that keeps its heading. */
function walkDown(search: TileSearch, layer: Layer, costs: StepCosts, x: number, y: number): PathPoint[] | undefined {
  const { lattice } = layer;
  const path: PathPoint[] = [{ x, y }];
  let heading = NONE;
  for (let total = search.totalAt(x, y); total > 0; ) {
    const cell = lattice.cellAt(x, y);
    let best = Infinity;
    let bestDirection = NONE;
    for (let exits = layer.exits(cell); exits !== 0; exits &= exits - 1) {
      const direction = lowestBit(exits);
      const onward = search.totalAt(x + STEP_X[direction], y + STEP_Y[direction]);
      if (!(onward < total)) continue;
      const length = direction < 4 ? costs.straightCost : costs.diagonalCost;
      const sum = onward + length * (costs.evenCost || layer.costOf(lattice.neighbour(cell, direction)));
      const ranked = direction === heading ? sum / STEP_SLACK : sum;
      if (ranked >= best) continue;
      best = ranked;
      bestDirection = direction;
    }
    let next: PathPoint | undefined;
    if (layer.flagsOf(cell) & LINK_OUT) {
      const { links } = layer;
      for (let index = firstLinkAt(links, "from", cell); index < links.length && links[index].from === cell; index++) {
        const end = { x: lattice.xOf(links[index].to), y: lattice.yOf(links[index].to), viaLink: true as const };
        const onward = search.totalAt(end.x, end.y);
        if (!(onward < total && onward + links[index].cost < best)) continue;
        best = onward + links[index].cost;
        next = end;
      }
    }
    if (best > total) return undefined;
    heading = next ? NONE : bestDirection;
    next ??= { x: x + STEP_X[bestDirection], y: y + STEP_Y[bestDirection] };
    path.push(next);
    ({ x, y } = next);
    total = search.totalAt(x, y);
  }
  return path;
}
