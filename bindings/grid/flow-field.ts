import type { Point } from "../common/shapes";
import type { FloodResult } from "./kernel";
import { STEP_X, STEP_Y } from "./moves";
import { overlay, undo } from "./overlay";
import { checkInteger, packedX, packedY } from "./points";
import { MAX_SIDE, type Unit } from "./request";
import type { Terrain } from "./terrain";
import type { World } from "./world";

/**
 * The cheapest way from every cell to the nearest goal, as the grid was when the field was made. It leads out of a
 * wall cell too, for the unit that a tower was built on. Outside the grid no goal is reached.
 */
export interface FlowField {
  /** The cost from this cell to the nearest goal; Infinity where none is reached. */
  costAt(x: number, y: number): number;
  /** The cell to step to; `undefined` at a goal, and where none is reached. */
  next(x: number, y: number): Point | undefined;
}

/** The part of the map within `radius` of the goals' bounding box, laid out with a cell to spare on each side. */
class Window {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly pitch: number;
  readonly origin: number;
  readonly cells: number;

  constructor(terrain: Terrain, goals: number[], radius: number) {
    let left = terrain.width;
    let top = terrain.height;
    let right = 0;
    let bottom = 0;
    for (const goal of goals) {
      left = Math.min(left, packedX(goal));
      top = Math.min(top, packedY(goal));
      right = Math.max(right, packedX(goal));
      bottom = Math.max(bottom, packedY(goal));
    }
    this.left = Math.max(Math.min(left, right) - radius, 0);
    this.top = Math.max(Math.min(top, bottom) - radius, 0);
    this.right = Math.min(right + radius, terrain.width - 1);
    this.bottom = Math.min(bottom + radius, terrain.height - 1);
    this.pitch = this.right - this.left + 3;
    this.origin = (1 - this.top) * this.pitch + 1 - this.left;
    this.cells = this.pitch * (this.bottom - this.top + 3);
  }

  /** -1 outside. */
  placeOf(x: number, y: number): number {
    checkInteger("x", x);
    checkInteger("y", y);
    const inside = x >= this.left && x <= this.right && y >= this.top && y <= this.bottom;
    return inside ? this.origin + y * this.pitch + x : -1;
  }
}

class Field implements FlowField {
  readonly #window: Window;
  readonly #totals: Float64Array;
  readonly #arrivals: Uint8Array;

  constructor(window: Window, { totals, arrivals }: FloodResult) {
    this.#window = window;
    this.#totals = totals;
    this.#arrivals = arrivals;
  }

  costAt(x: number, y: number): number {
    const place = this.#window.placeOf(x, y);
    return place < 0 ? Infinity : this.#totals[place];
  }

  next(x: number, y: number): Point | undefined {
    const place = this.#window.placeOf(x, y);
    const arrival = place < 0 ? 0 : this.#arrivals[place];
    return arrival === 0 ? undefined : { x: x - STEP_X[arrival - 1], y: y - STEP_Y[arrival - 1] };
  }
}

/** A large unit can step onto walls that it covers already, so for it only the edge of the map rules a goal out. */
function canBeEntered(terrain: Terrain, x: number, y: number, unitSize: number): boolean {
  return unitSize === 1 ? terrain.fits(x, y, 1) : terrain.contains(x + unitSize - 1, y + unitSize - 1);
}

export function flowField(world: World, goals: number[], unit: Unit, maxCost: number): FlowField {
  const { unitSize } = unit;
  const ground = world.ground(unitSize);
  const terrain = world.kernel.open();
  const leastStep = terrain.straightCost * ground.least;
  const steps = maxCost / leastStep;
  const window = new Window(terrain, goals, steps < MAX_SIDE ? (steps | 0) + 1 : MAX_SIDE);
  const flipped = overlay(terrain, unit);
  try {
    const result = world.kernel.flood({
      seeds: goals.filter((goal) => canBeEntered(terrain, packedX(goal), packedY(goal), unitSize)),
      origin: window.origin,
      pitch: window.pitch,
      cells: window.cells,
      unitSize,
      evenCost: ground.even,
      maxCost,
      // With buckets narrower than any step, no cell can improve another of its own bucket.
      bucketsPerCost: 1.01 / leastStep,
    });
    // Nothing else reaches a goal on a wall, but a unit that stands there has arrived.
    for (const goal of goals) {
      const place = window.placeOf(packedX(goal), packedY(goal));
      result.totals[place] = result.arrivals[place] = 0;
    }
    return new Field(window, result);
  } finally {
    undo(world.kernel.open(), flipped);
  }
}
