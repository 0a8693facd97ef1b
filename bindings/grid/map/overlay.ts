import type { Box } from "../../generated/grid";
import { boxNear, boxRound, holds, widened } from "./boxes";
import { Dilation, UNFIT } from "./dilation";
import type { Ground } from "./ground";
import type { Layer } from "./layer";
import { pack, packedX, packedY } from "./points";
import type { Unit } from "./unit";
import type { World } from "./world";

/**
 * What is true of a unit's view for one call alone: its `blocked` cells are walls, and the walls under it at the start
 * are open. It is written into the live layer, which is quicker than a test at every step, but only for the scope of
 * `during`. No user code may run there.
 */
export class Overlay {
  /** The positions that the walls under the start no longer rule out. */
  readonly opened: number[] = [];
  /** Each position that it opens or closes while it is on. For a large unit, one may be opened and then closed. */
  readonly flipped: number[] = [];
  /** Boxes round all of those. */
  readonly boxes: Box[] = [];
  readonly #unit: Unit;
  /** The cells under the unit at the start, if they matter. */
  readonly #under: Box | undefined;

  /** `layer` is the unit's view. */
  constructor(world: World, layer: Layer, unit: Unit, start?: number) {
    this.#unit = unit;
    if (start === undefined) return;
    const isOnWall = !layer.openBit(layer.lattice.cellOf(start));
    if (!isOnWall && unit.blocked.length === 0) return;
    this.#under = boxNear(layer, start, 0, unit.unitSize - 1);
    if (isOnWall) this.#findOpened(world, layer, this.#under);
  }

  /** Does the work with the overlay on the view, or on a copy of it. */
  during<T>(layer: Layer, work: () => T): T {
    if (this.opened.length === 0 && this.#unit.blocked.length === 0) return work();
    this.#lay(layer);
    try {
      return work();
    } finally {
      this.#flipAll(layer);
    }
  }

  /** Within `during`: does the work on the bare view, as is needed for what outlasts the call. */
  without<T>(layer: Layer, work: () => T): T {
    this.#flipAll(layer);
    try {
      return work();
    } finally {
      this.#flipAll(layer);
    }
  }

  /** The view's ground, with the costs of the opened positions. A small unit never comes back to its start. */
  groundOver(layer: Layer, ground: Ground): Ground {
    if (this.#unit.unitSize === 1 || this.opened.length === 0) return ground;
    let { least, most } = ground;
    for (const point of this.opened) {
      least = Math.min(least, layer.costOf(layer.lattice.cellOf(point)));
      most = Math.max(most, layer.costOf(layer.lattice.cellOf(point)));
    }
    return { least, most, stops: ground.stops };
  }

  #findOpened(world: World, layer: Layer, under: Box): void {
    const box = widened(layer, under, this.#unit.unitSize - 1, 0);
    world.open();
    const dilation = new Dilation(world, this.#unit, box, under);
    for (let y = box.top; y <= box.bottom; y++) {
      for (let x = box.left; x <= box.right; x++) {
        const fits = !(dilation.traits[dilation.placeOf(x, y)] & UNFIT);
        if (fits && !layer.openBit(layer.lattice.cellAt(x, y))) this.opened.push(pack(x, y));
      }
    }
  }

  #lay(layer: Layer): void {
    const { blocked, unitSize } = this.#unit;
    const under = this.#under;
    // A sliced search lays it again at each step.
    if (this.flipped.length > 0) this.flipped.length = this.boxes.length = 0;
    for (const point of this.opened) this.#flip(layer, packedX(point), packedY(point));
    // One cell wider, for the stops that jumps put round the opened positions.
    if (this.opened.length > 0) this.boxes.push(widened(layer, boxRound(this.opened), 1, 1));
    for (const point of blocked) {
      if (under && holds(under, packedX(point), packedY(point))) continue;
      const box = boxNear(layer, point, unitSize - 1, 0);
      const before = this.flipped.length;
      for (let y = box.top; y <= box.bottom; y++) {
        for (let x = box.left; x <= box.right; x++)
          if (layer.openBit(layer.lattice.cellAt(x, y))) this.#flip(layer, x, y);
      }
      if (this.flipped.length > before) this.boxes.push(box);
    }
  }

  #flip(layer: Layer, x: number, y: number): void {
    layer.flipOpen(x, y);
    this.flipped.push(pack(x, y));
  }

  #flipAll(layer: Layer): void {
    layer.memory.open();
    for (const point of this.flipped) layer.flipOpen(packedX(point), packedY(point));
  }
}
