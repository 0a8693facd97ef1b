// Dijkstra's search outward from the goals, against the direction of each move, for flow fields and the hierarchy.
import { Span, spanAt } from "../common/memory";
import { ARRIVED_BY_LINK, DIAGONALS, LINK_IN, NEAR_CLOSED_STEP, NONE, STRAIGHTS } from "./constants";
import { firstLinkTo, nextLink } from "./links";
import { bitAt, cellAt, costs, flagsOf, movesOf, pack, rows, STEP_X, STEP_Y, stride, xOf, yOf } from "./map";
import { entriesNearClosedStep } from "./moves";
import { insert, insertInline, leastKey, outOfMemory, popRoughly, resetOpenList } from "./open-list";
import { FloodParams } from "./records";

const PARAMS = memory.data(offsetof<FloodParams>(), 16);
let totals: Span<f64> = spanAt<f64>(0);
let arrivals: Span<u8> = spanAt<u8>(0);
/** For waves: the packed points of the cells that are met and not yet expanded. */
let frontierStart: usize = 0;
let frontierEnd: usize = 0;

/** What a step in one direction adds to a place, a packed point and a cell. */
@unmanaged
class Step {
  places: i32;
  points: i32;
  cells: i32;
}

const STEPS = memory.data(8 * 16, 16);
/** The totals after a straight and a diagonal step. Looking one up is quicker than a branch. */
const NEXT_TOTALS = memory.data(16, 16);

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


@inline
function placeOf(point: i32): i32 {
  return params().origin + (point >>> 16) * params().pitch + (point & 0xffff);
}


@inline
function costOf(cell: i32): f64 {
  return params().evenCost > 0 ? params().evenCost : costs[cell];
}

/**
 * The totals go to `address`, and the arrivals after them. `lists` is room for the open list or, for waves, for two
 * lists of places + 1 points.
 */
export function startFlood(address: usize, lists: usize): void {
  const places = params().places;
  const pitch = params().pitch;
  totals = spanAt<f64>(address);
  arrivals = spanAt<u8>(totals.addressOf(places));
  for (let place = 0; place < places; place += 2) v128.store(totals.addressOf(place), f64x2.splat(Infinity));
  // The spare cells round the window start at -Infinity. Nothing improves on that, so the flood stays inside.
  for (let place = 0; place < pitch; place++) totals[place] = totals[places - 1 - place] = -Infinity;
  for (let place = pitch; place < places; place += pitch) totals[place] = totals[place - 1] = -Infinity;
  memory.fill(changetype<usize>(arrivals), 0, places);
  frontierStart = frontierEnd = lists;
  resetOpenList(lists, params().bucketsPerCost, params().leastTotal);
  for (let direction = 0; direction < 8; direction++) {
    stepOf(direction).places = STEP_Y[direction] * pitch + STEP_X[direction];
    stepOf(direction).cells = STEP_Y[direction] * stride + STEP_X[direction];
    stepOf(direction).points = pack(0, STEP_Y[direction]) + STEP_X[direction];
  }
}

/** Offers a cell a total, which a wall does not take. */
function reach(x: i32, y: i32, total: f64, arrival: i32): void {
  const place = params().origin + y * params().pitch + x;
  if (total >= totals[place] || total > params().maxCost || !bitAt(rows, cellAt(x, y))) return;
  totals[place] = total;
  arrivals[place] = <u8>arrival;
  if (params().waveHeight > 0) {
    store<i32>(frontierEnd, pack(x, y));
    frontierEnd += 4;
  } else insert(total, pack(x, y));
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
@inline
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

/**
 * Offers a cell's neighbours the way through it. In waves, those met for the first time are listed from `listEnd` on,
 * and the list's new end is returned.
 */
@inline
function expand(point: i32, listEnd: usize, inWaves: bool): usize {
  const x = point & 0xffff;
  const y = point >>> 16;
  const place = placeOf(point);
  const field = totals;
  const here = field.addressOf(place);
  const total = load<f64>(here);
  const cell = cellAt(x, y);
  const flags = flagsOf(cell);
  if (!inWaves && flags & LINK_IN && params().followsLinks) followLinksBack(cell, total);
  const cost = costOf(cell);
  const straight = total + params().straightCost * cost;
  const diagonal = total + params().diagonalCost * cost;
  store<f64>(NEXT_TOTALS, straight);
  store<f64>(NEXT_TOTALS + 8, diagonal);

  // Which neighbours gain is too irregular to branch on, so all eight are compared first.
  const above = here - 8 * params().pitch;
  const below = here + 8 * params().pitch;
  const straights = f64x2.splat(straight);
  const diagonals = f64x2.splat(diagonal);
  let gains = gainsOf(straights, here + 8, below) | (gainsOf(straights, here - 8, above) << 2);
  gains |= (gainsOf(diagonals, below + 8, below - 8) << 4) | (gainsOf(diagonals, above - 8, above + 8) << 6);
  if (diagonal > params().maxCost) gains &= straight > params().maxCost ? 0 : STRAIGHTS;
  let entries = movesOf(cell);
  if (flags & NEAR_CLOSED_STEP) entries = entriesNearClosedStep(cell, entries);
  if (straight == diagonal && straight > total) preferStraight(place, entries, straight);
  for (gains &= entries; gains != 0; gains &= gains - 1) {
    const direction = ctz(gains);
    const step = stepOf(direction);
    const next = place + step.places;
    const nextTotal = load<f64>((direction & 4) << 1, NEXT_TOTALS);
    if (inWaves) {
      store<i32>(listEnd, point + step.points);
      listEnd += 4 * i32(arrivals[next] == 0);
    } else insertInline(nextTotal, point + step.points);
    field[next] = nextTotal;
    arrivals[next] = <u8>(direction + 1);
  }
  return listEnd;
}

/**
 * Takes a straight step, and goes on for as long as there is one way onward. A cell of a passage is so expanded whenever
 * it gains, and never waits in the frontier. Returns as `expand` does.
 */
@inline
function followPassage(point: i32, cell: i32, direction: i32, listEnd: usize): usize {
  const field = totals;
  let place = placeOf(point);
  let total = field[place];
  let onward = 1 << direction;
  do {
    direction = ctz(onward);
    total += params().straightCost * costOf(cell);
    point += stepOf(direction).points;
    place += stepOf(direction).places;
    cell += stepOf(direction).cells;
    if (!(total < field[place]) || total > params().maxCost) return listEnd;
    field[place] = total;
    onward = movesOf(cell) ^ (1 << (direction ^ 2));
  } while ((onward & DIAGONALS) == 0 && popcnt(onward) == 1);
  store<i32>(listEnd, point);
  listEnd += 4 * (i32(arrivals[place] == 0) & i32(onward != 0));
  arrivals[place] = <u8>(direction + 1);
  return listEnd;
}

/** As `expand`, in waves. */
@inline
function expandInMaze(point: i32, listEnd: usize): usize {
  const cell = cellAt(point & 0xffff, point >>> 16);
  const moves = movesOf(cell);
  const isInTheOpen = moves == STRAIGHTS || (moves & DIAGONALS) != 0;
  if (isInTheOpen) return expand(point, listEnd, true);
  const arrival = <i32>arrivals[placeOf(point)];
  const back = arrival ? 1 << ((arrival - 1) ^ 2) : 0;
  for (let rest = moves & ~back; rest != 0; rest &= rest - 1) listEnd = followPassage(point, cell, ctz(rest), listEnd);
  return listEnd;
}

/**
 * Needs no open list. A level rises by less than any step costs, and the cells that it passes cannot improve each
 * other, so they expand in any order. Each wave looks at the whole frontier, which suits costs that differ little.
 */
function floodInWaves(): void {
  const field = totals;
  const frontier = frontierStart;
  const wave = frontier + 4 * (params().places + 1);
  let end = frontierEnd;
  for (let level = params().waveHeight; end > frontier; level += params().waveHeight) {
    let waveEnd = wave;
    let kept = frontier;
    for (let next = frontier; next < end; next += 4) {
      const point = load<i32>(next);
      const due = 4 * i32(field[placeOf(point)] < level);
      store<i32>(waveEnd, point);
      store<i32>(kept, point);
      waveEnd += due;
      kept += 4 - due;
    }
    end = kept;
    if (params().followsPassages)
      for (let next = wave; next < waveEnd; next += 4) end = expandInMaze(load<i32>(next), end);
    else for (let next = wave; next < waveEnd; next += 4) end = expand(load<i32>(next), end, true);
  }
}

function floodInOrder(): void {
  for (let point = popRoughly(); point != NONE; point = popRoughly()) {
    if (totals[placeOf(point)] >= leastKey) expand(point, 0, false);
  }
}

/** False if memory ran out. */
export function flood(): bool {
  if (params().waveHeight > 0) floodInWaves();
  else floodInOrder();
  return !outOfMemory;
}
