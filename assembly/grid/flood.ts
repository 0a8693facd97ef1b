// Dijkstra's search outward from the goals, for flow fields. It fills a window of the map that has a cell to spare on
// each side.
import { Span, spanAt } from "../common/memory";
import { insert, insertInline, leastKey, NONE, outOfMemory, popRoughly } from "./open-list";
import { ANY_MOVE, cellAt, costToEnter, diagonalCost, ENTRIES, height, moveTable, neighbourhood } from "./terrain";
import { pack, STEP_X, STEP_Y, straightCost, unitSize, wideNeighbourhood, width } from "./terrain";

let totals: Span<f64> = spanAt<f64>(0);
/** For each cell reached, 1 + the direction in which the flood entered it; 0 at a goal. */
let arrivals: Span<u8> = spanAt<u8>(0);
/** A cell's place in the window is origin + y × pitch + x. */
let origin = 0;
let pitch = 0;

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


@inline
function stepOf(direction: i32): Step {
  return changetype<Step>(STEPS + (direction << 4));
}

export function startFlood(address: usize, cells: i32, windowOrigin: i32, windowPitch: i32): void {
  totals = spanAt<f64>(address);
  arrivals = spanAt<u8>(totals.addressOf(cells));
  origin = windowOrigin;
  pitch = windowPitch;
  for (let place = 0; place < cells; place++) totals[place] = Infinity;
  memory.fill(changetype<usize>(arrivals), 0, cells);
}

export function seed(x: i32, y: i32): void {
  if (totals[origin + y * pitch + x] == 0) return;
  totals[origin + y * pitch + x] = 0;
  insert(0, pack(x, y));
}

/** The directions in which a large unit may stand and step to (x, y) from there. */
function wideEntries(x: i32, y: i32): i32 {
  let entries = 0;
  for (let direction = 0; direction < 8; direction++) {
    const fromX = x + STEP_X[direction];
    const fromY = y + STEP_Y[direction];
    if (fromX < 0 || fromY < 0 || fromX >= width || fromY >= height) continue;
    const moves = <i32>moveTable[(ANY_MOVE << 9) | wideNeighbourhood(fromX, fromY)];
    entries |= ((moves >> (direction ^ 2)) & 1) << direction;
  }
  return entries;
}

/** One bit for each of two places that `total` would improve. */
@inline
function gainsOf(total: v128, first: usize, second: usize): i32 {
  return i64x2.bitmask(f64x2.lt(total, v128.load64_lane(second, v128.load64_zero(first), 1)));
}

/** False if memory ran out. */
export function flood(maxCost: f64): bool {
  for (let direction = 0; direction < 8; direction++) {
    stepOf(direction).places = STEP_Y[direction] * pitch + STEP_X[direction];
    stepOf(direction).points = pack(0, STEP_Y[direction]) + STEP_X[direction];
    stepOf(direction).aroundBit = 1 << (3 * STEP_Y[direction] + STEP_X[direction] + 4);
  }
  const field = totals;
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
    const cost = costToEnter(cell);
    const straight = total + straightCost * cost;
    const diagonal = total + diagonalCost * cost;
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
    // A wall learns its way out, but nothing passes through it.
    let passable = -1;
    if (unitSize > 1) gains &= wideEntries(x, y);
    else {
      passable = neighbourhood(cell);
      gains &= moveTable[(ENTRIES << 9) | passable];
    }
    for (; gains != 0; gains &= gains - 1) {
      const direction = ctz(gains);
      const step = stepOf(direction);
      const next = place + step.places;
      const nextTotal = nextTotals[direction >> 2];
      field[next] = nextTotal;
      arrivals[next] = <u8>(direction + 1);
      if (passable & step.aroundBit) insertInline(nextTotal, point + step.points);
    }
  }
  return !outOfMemory;
}
