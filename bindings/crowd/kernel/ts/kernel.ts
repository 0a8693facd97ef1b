/// <reference path="../portable.d.ts" />
import { isVacant } from "../../../../assembly/crowd/look";
import { moveBodies } from "../../../../assembly/crowd/move";
import { sortBodies } from "../../../../assembly/crowd/sort";
import { type Capacity, type Columns, makeColumns } from "../columns";
import type { Kernel } from "../kernel";
import { findNeighbours } from "./neighbours";

export class TsKernel implements Kernel {
  readonly #bodies: Columns;

  constructor(capacity: Capacity) {
    this.#bodies = makeColumns(
      capacity,
      (length) => new Float64Array(length),
      (length) => new Int32Array(length),
    );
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
