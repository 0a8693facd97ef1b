import type { Capacity, Columns } from "./columns";

/** A crowd's memory and the loops of a substep. assembly/crowd/ describes each. */
export interface Kernel {
  /** Must come before the other calls. The columns hold until another crowd is used. */
  open(): Columns;
  /** The contents are lost, unless it throws. */
  resize(capacity: Capacity): void;
  sortBodies(idLimit: number): number;
  findNeighbours(awakeCount: number, capacity: number): number;
  moveBodies(awakeCount: number): void;
  isVacant(ownId: number): boolean;
  free(): void;
}

export type KernelClass = new (capacity: Capacity) => Kernel;
