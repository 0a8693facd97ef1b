import type { Box } from "../../generated/grid";
import { boxAt, holds, widened } from "./boxes";
import { Dilation, UNFIT } from "./dilation";
import type { Ground } from "./ground";
import type { Layer } from "./layer";
import { pack, packedX, packedY } from "./points";
import type { Unit } from "./unit";
import type { World } from "./world";

/**
 * What is true of a unit's view for one call alone: its `blocked` cells are walls, and the walls under it at the start
 * are open. It touches only the bitboards of open cells, and is lifted before any user code can run.
 */
export class Overlay {
  /** Boxes round all that it changes. */
  readonly boxes: Box[] = [];
  /** The positions that the walls under the start no longer rule out. */
  readonly opened: number[] = [];
  /** Each position that it opens or closes. One may be opened and then closed. */
  readonly flipped: number[] = [];

  /** Lays it on `layer`, the unit's view. */
  constructor(world: World, layer: Layer, unit: Unit, start?: number) {
    const span = unit.unitSize - 1;
    const under = start === undefined ? undefined : widened(layer, boxAt(packedX(start), packedY(start)), 0, span);
    if (under && !layer.openBit(layer.lattice.cellAt(under.left, under.top)))
      this.#openUnder(world, layer, unit, under);
    for (const point of unit.blocked) {
      if (under && holds(under, packedX(point), packedY(point))) continue;
      const box = widened(layer, boxAt(packedX(point), packedY(point)), span, 0);
      const before = this.flipped.length;
      for (let y = box.top; y <= box.bottom; y++) {
        for (let x = box.left; x <= box.right; x++)
          if (layer.openBit(layer.lattice.cellAt(x, y))) this.#flip(layer, x, y);
      }
      if (this.flipped.length > before) this.boxes.push(box);
    }
  }

  /** Lifts it if it is laid, and lays it if it is lifted. */
  toggle(layer: Layer): void {
    for (const point of this.flipped) layer.flipOpen(packedX(point), packedY(point));
  }

  /** The positions that differ from the view while it is laid. */
  changed(): Set<number> {
    const changed = new Set<number>();
    for (const point of this.flipped) if (!changed.delete(point)) changed.add(point);
    return changed;
  }

  /** The view's ground, with the costs of the opened positions. A small unit never comes back to its start. */
  groundOver(layer: Layer, ground: Ground, unit: Unit): Ground {
    if (unit.unitSize === 1 || this.opened.length === 0) return ground;
    let { least, most } = ground;
    for (const point of this.opened) {
      least = Math.min(least, layer.costOf(layer.lattice.cellOf(point)));
      most = Math.max(most, layer.costOf(layer.lattice.cellOf(point)));
    }
    return { least, most, stops: ground.stops };
  }

  #openUnder(world: World, layer: Layer, unit: Unit, under: Box): void {
    const box = widened(layer, under, unit.unitSize - 1, 0);
    world.open();
    const dilation = new Dilation(world, unit, box, under);
    for (let y = box.top; y <= box.bottom; y++) {
      for (let x = box.left; x <= box.right; x++) {
        if (dilation.traits[dilation.placeOf(x, y)] & UNFIT || layer.openBit(layer.lattice.cellAt(x, y))) continue;
        this.#flip(layer, x, y);
        this.opened.push(pack(x, y));
      }
    }
    // One cell wider, for the stops that a search may put round the opened positions.
    this.boxes.push(widened(layer, box, 1, 1));
  }

  #flip(layer: Layer, x: number, y: number): void {
    layer.flipOpen(x, y);
    this.flipped.push(pack(x, y));
  }
}
