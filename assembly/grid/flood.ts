// Dijkstra's search outward from the goals, against the direction of each move, for flow fields and the hierarchy.
import { Span, spanAt } from "../common/memory";
import { ARRIVED_BY_LINK, ENTRIES, LINK_IN, NEAR_CLOSED_STEP, NONE, ROW_SHIFT, STRAIGHTS } from "./constants";
import { firstLinkTo, nextLink } from "./links";
import { bitAt, cellAt, costs, flagsOf, moveTable, neighbourhood, pack, rows, STEP_X, STEP_Y, xOf, yOf } from "./map";
import { entriesNearClosedStep } from "./moves";
import { insert, insertInline, leastKey, outOfMemory, popRoughly, resetOpenList } from "./open-list";
import { FloodParams } from "./records";

const PARAMS = memory.data(offsetof<FloodParams>(), 16);
let totals: Span<f64> = spanAt<f64>(0);
let arrivals: Span<u8> = spanAt<u8>(0);

/** What a step in one direction adds to a place and to a packed point, and its bit in a neighbourhood. */
@unmanaged
class Step {
  places: i32;
  points: i32;
  aroundBit: i32;
}

const STEPS = memory.data(8 * 16, 16);
/** After a straight and a diagonal step. Looking one up is quicker than a branch. */
const nextTotals = spanAt<f64>(memory.data(16, 16));

export function floodParamsAddress(): usize {
  return PARAMS;
}


@inline
function params(): FloodParams {
  return changetype<FloodParams>(PARAMS);
}


@inline
function stepOf(direction: i32): Step {
  return changetype<Step>(STEPS + (direction << 4));
}

/** The totals go to `address`, and the arrivals after them. */
export function startFlood(address: usize, openList: usize): void {
  const places = params().places;
  const pitch = params().pitch;
  totals = spanAt<f64>(address);
  arrivals = spanAt<u8>(totals.addressOf(places));
  for (let place = 0; place < places; place++) totals[place] = Infinity;
  // Nothing improves on the spare cells, so the flood stays in the window.
  for (let place = 0; place < pitch; place++) totals[place] = totals[places - 1 - place] = -Infinity;
  for (let place = pitch; place < places; place += pitch) totals[place] = totals[place - 1] = -Infinity;
  memory.fill(changetype<usize>(arrivals), 0, places);
  resetOpenList(openList, params().bucketsPerCost, params().leastTotal);
  for (let direction = 0; direction < 8; direction++) {
    stepOf(direction).places = STEP_Y[direction] * pitch + STEP_X[direction];
    stepOf(direction).points = pack(0, STEP_Y[direction]) + STEP_X[direction];
    stepOf(direction).aroundBit = 1 << (3 * STEP_Y[direction] + STEP_X[direction] + 4);
  }
}

/** A wall learns its way out, but nothing passes through it. */
function reach(x: i32, y: i32, total: f64, arrival: i32): void {
  const place = params().origin + y * params().pitch + x;
  if (total >= totals[place] || total > params().maxCost) return;
  totals[place] = total;
  arrivals[place] = <u8>arrival;
  if (bitAt(rows, cellAt(x, y))) insert(total, pack(x, y));
}

export function seed(x: i32, y: i32, total: f64): void {
  reach(x, y, total, 0);
}

function followLinksBack(cell: i32, total: f64): void {
  for (let link = firstLinkTo(cell); link.cell == cell; link = nextLink(link)) {
    const y = yOf(link.otherCell);
    reach(xOf(link.otherCell, y), y, total + link.cost, ARRIVED_BY_LINK);
  }
}

/** Where both kinds of step cost the same, a neighbour that can go straight as cheaply does so, and does not zigzag. */
function preferStraight(place: i32, entries: i32, straight: f64): void {
  for (let rest = entries & STRAIGHTS; rest != 0; rest &= rest - 1) {
    const next = place + stepOf(ctz(rest)).places;
    if (totals[next] == straight && arrivals[next] > 4) arrivals[next] = <u8>(ctz(rest) + 1);
  }
}

/** One bit for each of two places that `total` would improve. */
@inline
function gainsOf(total: v128, first: usize, second: usize): i32 {
  return i64x2.bitmask(f64x2.lt(total, v128.load64_lane(second, v128.load64_zero(first), 1)));
}

/** False if memory ran out. */
export function flood(): bool {
  const field = totals;
  const origin = params().origin;
  const pitch = params().pitch;
  const maxCost = params().maxCost;
  const evenCost = params().evenCost;
  const rowBytes = 8 * pitch;
  while (true) {
    const point = popRoughly();
    if (point == NONE) break;
    const x = point & 0xffff;
    const y = point >>> 16;
    const place = origin + y * pitch + x;
    const here = field.addressOf(place);
    const total = load<f64>(here);
    if (total < leastKey) continue;
    const cell = cellAt(x, y);
    const flags = flagsOf(cell);
    if (flags & LINK_IN && params().followsLinks) followLinksBack(cell, total);
    const cost = evenCost > 0 ? evenCost : costs[cell];
    const straight = total + params().straightCost * cost;
    const diagonal = total + params().diagonalCost * cost;
    if (straight > maxCost) continue;
    nextTotals[0] = straight;
    nextTotals[1] = diagonal;

    // Which neighbours gain is too irregular to branch on, so all eight are compared first.
    const above = here - rowBytes;
    const below = here + rowBytes;
    const straights = f64x2.splat(straight);
    const diagonals = f64x2.splat(diagonal);
    let gains = gainsOf(straights, here + 8, below) | (gainsOf(straights, here - 8, above) << 2);
    if (diagonal <= maxCost) {
      gains |= (gainsOf(diagonals, below + 8, below - 8) << 4) | (gainsOf(diagonals, above - 8, above + 8) << 6);
    }
    const around = neighbourhood(cell);
    let entries = <i32>moveTable[(ENTRIES << ROW_SHIFT) | around];
    if (flags & NEAR_CLOSED_STEP) entries = entriesNearClosedStep(cell, entries);
    if (straight == diagonal && straight > total) preferStraight(place, entries, straight);
    for (gains &= entries; gains != 0; gains &= gains - 1) {
      const direction = ctz(gains);
      const step = stepOf(direction);
      const next = place + step.places;
      const nextTotal = nextTotals[direction >> 2];
      field[next] = nextTotal;
      arrivals[next] = <u8>(direction + 1);
      if (around & step.aroundBit) insertInline(nextTotal, point + step.points);
    }
  }
  return !outOfMemory;
}
