// The twin of assembly/grid/flood.ts.
import { ARRIVED_BY_LINK, LINK_IN, NONE, STRAIGHTS } from "../../../../assembly/grid/constants";
import { lowestBit } from "../../../common/bits";
import type { Layer } from "../../map/layer";
import { firstLinkAt } from "../../map/links";
import { STEP_X, STEP_Y } from "../../map/moves";
import { pack, packedX, packedY } from "../../map/points";
import type { FloodJob, FloodResult } from "../kernel";
import type { OpenList } from "./open-list";

function emptyWindow(places: number, pitch: number): Float64Array {
  const totals = new Float64Array(places).fill(-Infinity);
  for (let row = pitch; row < places - pitch; row += pitch) totals.fill(Infinity, row + 1, row + pitch - 1);
  return totals;
}

export function flood(layer: Layer, { params, seeds, seedTotals }: FloodJob, open: OpenList): FloodResult {
  const { origin, pitch, evenCost, maxCost, straightCost, diagonalCost } = params;
  const { shape } = layer;
  const totals = emptyWindow(params.places, pitch);
  const arrivals = new Uint8Array(params.places);

  const reach = (x: number, y: number, total: number, arrival: number): void => {
    const place = origin + y * pitch + x;
    if (total >= totals[place] || total > maxCost) return;
    totals[place] = total;
    arrivals[place] = arrival;
    if (layer.openBit(shape.cellAt(x, y))) open.insert(total, pack(x, y));
  };
  const followLinksBack = (cell: number, total: number): void => {
    const links = layer.linkIndex.byEnd;
    for (let index = firstLinkAt(links, "to", cell); index < links.length && links[index].to === cell; index++) {
      reach(shape.xOf(links[index].from), shape.yOf(links[index].from), total + links[index].cost, ARRIVED_BY_LINK);
    }
  };
  const preferStraight = (place: number, entries: number, straight: number): void => {
    for (let rest = entries & STRAIGHTS; rest !== 0; rest &= rest - 1) {
      const next = place + STEP_Y[lowestBit(rest)] * pitch + STEP_X[lowestBit(rest)];
      if (totals[next] === straight && arrivals[next] > 4) arrivals[next] = lowestBit(rest) + 1;
    }
  };

  open.reset(params.bucketsPerCost, params.leastTotal);
  for (let i = 0; i < seeds.length; i++) reach(packedX(seeds[i]), packedY(seeds[i]), seedTotals[i], 0);
  for (let point = open.popRoughly(); point !== NONE; point = open.popRoughly()) {
    const x = packedX(point);
    const y = packedY(point);
    const place = origin + y * pitch + x;
    const total = totals[place];
    if (total < open.leastKey) continue;
    const cell = shape.cellAt(x, y);
    if (layer.flagsOf(cell) & LINK_IN && params.followsLinks) followLinksBack(cell, total);
    const cost = evenCost > 0 ? evenCost : layer.costOf(cell);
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
    const entries = layer.entries(cell);
    if (straight === diagonal && straight > total) preferStraight(place, entries, straight);
    for (gains &= entries; gains !== 0; gains &= gains - 1) {
      const direction = lowestBit(gains);
      const next = place + Math.imul(STEP_Y[direction], pitch) + STEP_X[direction];
      const nextTotal = direction < 4 ? straight : diagonal;
      totals[next] = nextTotal;
      arrivals[next] = direction + 1;
      if (layer.openBit(shape.neighbour(cell, direction)))
        open.insert(nextTotal, pack(x + STEP_X[direction], y + STEP_Y[direction]));
    }
  }
  return { totals, arrivals };
}
