// Dijkstra's search outward from the goals, for flow fields. It fills a window of the map that has a cell to spare on
// each side.
import { Span, spanAt } from "../common/memory";
import { insert, leastKey, NONE, outOfMemory, popRoughly } from "./open-list";
import { ANY_MOVE, cellAt, costToEnter, diagonalCost, ENTRIES, height, moveTable, neighbourhood } from "./terrain";
import { openBit, pack, STEP_X, STEP_Y, straightCost, stride, unitSize, wideNeighbourhood, width } from "./terrain";

let totals: Span<f64> = spanAt<f64>(0);
/** For each cell reached, 1 + the direction in which the flood entered it; 0 at a goal. */
let arrivals: Span<u8> = spanAt<u8>(0);
/** A cell's place in the window is origin + y × pitch + x. */
let origin = 0;
let pitch = 0;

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

/** False if memory ran out. */
export function flood(maxCost: f64): bool {
  const field = totals;
  const rowPlaces = pitch;
  const isWide = unitSize > 1;
  while (true) {
    const point = popRoughly();
    if (point == NONE) break;
    const x = point & 0xffff;
    const y = point >>> 16;
    const place = origin + y * rowPlaces + x;
    const total = field[place];
    if (total < leastKey) continue;
    const cell = cellAt(x, y);
    const cost = costToEnter(cell);
    const straight = total + straightCost * cost;
    const diagonal = total + diagonalCost * cost;
    if (straight > maxCost) continue;

    // Which neighbours gain is too irregular to branch on, so all eight are compared first.
    const above = place - rowPlaces;
    const below = place + rowPlaces;
    let gains =
      (<i32>(straight < field[place + 1])) |
      ((<i32>(straight < field[below])) << 1) |
      ((<i32>(straight < field[place - 1])) << 2) |
      ((<i32>(straight < field[above])) << 3);
    if (diagonal <= maxCost) {
      gains |=
        ((<i32>(diagonal < field[below + 1])) << 4) |
        ((<i32>(diagonal < field[below - 1])) << 5) |
        ((<i32>(diagonal < field[above - 1])) << 6) |
        ((<i32>(diagonal < field[above + 1])) << 7);
    }
    gains &= isWide ? wideEntries(x, y) : <i32>moveTable[(ENTRIES << 9) | neighbourhood(cell)];
    for (; gains != 0; gains &= gains - 1) {
      const direction = ctz(gains);
      const dx = <i32>STEP_X[direction];
      const dy = <i32>STEP_Y[direction];
      const nextTotal = direction < 4 ? straight : diagonal;
      field[place + dy * rowPlaces + dx] = nextTotal;
      arrivals[place + dy * rowPlaces + dx] = <u8>(direction + 1);
      // A wall learns its way out, but nothing passes through it.
      if (isWide || openBit(cell + dy * stride + dx)) insert(nextTotal, pack(x + dx, y + dy));
    }
  }
  return !outOfMemory;
}
