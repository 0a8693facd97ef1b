import { EAST, SOUTH } from "../../../assembly/grid/constants";
import type { CostTable } from "../../cells/costs";
import type { Box } from "../../generated/grid";
import { boxAt, widened } from "../map/boxes";
import type { CostRange } from "../map/ground";
import type { Lattice } from "../map/lattice";
import type { Layer } from "../map/layer";
import type { LinkIndex } from "../map/links";
import { STEP_X, STEP_Y } from "../map/moves";
import { Overlay } from "../map/overlay";
import { pack, packedX, packedY } from "../map/points";
import type { Snapshot } from "../map/snapshot";
import type { Unit } from "../map/unit";
import { UnitCells } from "../map/unit-cells";
import type { World } from "../map/world";
import { canWalk } from "../sight/can-step";
import { Footprint } from "../sight/footprint";
import { isClosedStep } from "../sight/sight-map";

/** Blocked positions are filed by squares of 2⁴ cells a side. */
const SQUARE_SHIFT = 4;

/** The part of a cost table that makes walls. */
function barsOf(table: CostTable): CostTable {
  return table.filter((_, at) => table[at | 1] === Infinity);
}

function flipAll(layer: Layer, positions: readonly number[]): void {
  for (const position of positions) layer.flipOpen(packedX(position), packedY(position));
}

/** The map as a field's unit found it when the field was made. */
export class FieldMap {
  readonly lattice: Lattice;
  readonly unitSize: number;
  readonly ground: CostRange;
  readonly links: LinkIndex;
  /** False if every position costs 1. */
  readonly hasCosts: boolean;
  /** Of the unit's view, which lacks the blocked cells. */
  readonly view: Snapshot;
  /** The positions that the blocked cells close. */
  readonly blocked: readonly number[];
  readonly #blockedBySquare = new Map<number, number[]>();
  /** The cells one by one, and those of them that are blocked. They tell how a unit gets off a wall. */
  readonly #cells: Snapshot;
  readonly #blockedCells: Set<number>;
  readonly #hasFlags: boolean;

  constructor(world: World, unit: Unit) {
    const { lattice } = world;
    const cells = world.viewFor(unit.unitSize === 1 ? unit : { unitSize: 1, costTable: barsOf(unit.costTable) });
    this.#cells = cells.snapshot();
    this.#blockedCells = new Set(unit.blocked.filter((point) => cells.layer.openBit(lattice.cellOf(point))));
    this.#hasFlags = cells.layer.flagged > 0;

    const view = world.viewFor(unit);
    const { layer } = view;
    this.lattice = lattice;
    this.unitSize = unit.unitSize;
    this.ground = view.costRange();
    this.links = layer.linkIndex;
    this.hasCosts = layer.costsAt > 0;
    this.view = view.snapshot();
    const overlay = new Overlay(world, layer, unit);
    this.blocked = overlay.during(layer, () => [...overlay.flipped]);
    for (const position of this.blocked) {
      const square = pack(packedX(position) >> SQUARE_SHIFT, packedY(position) >> SQUARE_SHIFT);
      if (!this.#blockedBySquare.has(square)) this.#blockedBySquare.set(square, []);
      this.#blockedBySquare.get(square)?.push(position);
    }
  }

  /** Within a read of `view`: does the work with the blocked positions made walls, or only those in and round a box. */
  withBlocked<T>(layer: Layer, box: Box | undefined, work: () => T): T {
    if (this.blocked.length === 0) return work();
    const positions = box ? this.#blockedRound(box) : this.blocked;
    flipAll(layer, positions);
    try {
      return work();
    } finally {
      layer.memory.open();
      flipAll(layer, positions);
    }
  }

  /** The directions, as bits, in which a large unit that stands on a wall may step: it covers no further wall. */
  exitsOffWall(x: number, y: number): number {
    return this.#cells.readIn(this.#boxRound(x, y), (layer) => {
      const unit = new Footprint(new UnitCells({ layer }, [], this.#blockedCells), this.unitSize, isClosedStep, x, y);
      let exits = 0;
      for (let direction = 0; direction < 8; direction++) {
        const isOnMap = this.lattice.contains(x + STEP_X[direction], y + STEP_Y[direction]);
        if (isOnMap && canWalk(unit, x, y, STEP_X[direction], STEP_Y[direction])) exits |= 1 << direction;
      }
      return exits;
    });
  }

  /**
   * Whether a unit could take a straight step if there were no walls. Only the cells on its leading side have to have
   * the step open, so a large one can get off a thin wall that was built through it.
   */
  canStepThroughWalls(x: number, y: number, direction: number): boolean {
    const { lattice, unitSize: size } = this;
    const { width, height } = lattice;
    if (!lattice.contains(x + STEP_X[direction], y + STEP_Y[direction])) return false;
    if ((direction === EAST && x + size >= width) || (direction === SOUTH && y + size >= height)) return false;
    if (!this.#hasFlags) return true;
    return this.#cells.readIn(this.#boxRound(x, y), (layer) => {
      for (let along = 0; along < size; along++) {
        const column = x + (direction & 1 ? along : direction === EAST ? size - 1 : 0);
        const row = y + (direction & 1 ? (direction === SOUTH ? size - 1 : 0) : along);
        if (column >= width || row >= height) break;
        if ((layer.flagsOf(lattice.cellAt(column, row)) >> direction) & 1) return false;
      }
      return true;
    });
  }

  /** The cells that the unit covers at a position, or after a step from it. */
  #boxRound(x: number, y: number): Box {
    return widened(this.lattice, boxAt(x, y), 1, this.unitSize);
  }

  #blockedRound(box: Box): number[] {
    const { left, top, right, bottom } = widened(this.lattice, box, 1, 1);
    const positions: number[] = [];
    for (let row = top >> SQUARE_SHIFT; row <= bottom >> SQUARE_SHIFT; row++) {
      for (let column = left >> SQUARE_SHIFT; column <= right >> SQUARE_SHIFT; column++) {
        positions.push(...(this.#blockedBySquare.get(pack(column, row)) ?? []));
      }
    }
    return positions;
  }
}
