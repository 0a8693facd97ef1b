/// <reference path="../portable.d.ts" />
import { isVacant } from "../../../../assembly/crowd/look";
import { moveBodies } from "../../../../assembly/crowd/move";
import { sortBodies } from "../../../../assembly/crowd/sort";
import { type Capacity, type Columns, makeColumns } from "../columns";
import type { Kernel } from "../kernel";
import { findNeighbours } from "./neighbours";

function newColumns(capacity: Capacity): Columns {
  return makeColumns(
    capacity,
    (length) => new Float64Array(length),
    (length) => new Int32Array(length),
  );
}

export class TsKernel implements Kernel {
  #bodies: Columns;

  constructor(capacity: Capacity) {
    this.#bodies = newColumns(capacity);
  }

  resize(capacity: Capacity): void {
    this.#bodies = newColumns(capacity);
  }

  open(): Columns {
    return this.#bodies;
  }

  sortBodies(idLimit: number): number {
    return sortBodies(this.#bodies, idLimit);
  }

  findNeighbours(awakeCount: number, capacity: number): number {
    return findNeighbours(this.#bodies, awakeCount, capacity);
  }

  moveBodies(awakeCount: number): void {
    moveBodies(this.#bodies, awakeCount);
  }

  isVacant(ownId: number): boolean {
    return isVacant(this.#bodies, ownId);
  }

  free(): void {}
}
