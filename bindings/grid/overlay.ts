// Edits that last for one call. They touch the bits alone, and are undone before any user code can run.
import { pack, packedX, packedY } from "./points";
import type { Unit } from "./request";
import type { Terrain } from "./terrain";

/** Opens the walls under a unit at `position`, and adds them to `flipped`. */
export function openUnder(terrain: Terrain, position: number, size: number, flipped: number[]): void {
  const right = Math.min(packedX(position) + size, terrain.width);
  const bottom = Math.min(packedY(position) + size, terrain.height);
  for (let y = packedY(position); y < bottom; y++) {
    for (let x = packedX(position); x < right; x++) {
      if (terrain.openBit(terrain.cellAt(x, y))) continue;
      terrain.flip(x, y);
      flipped.push(pack(x, y));
    }
  }
}

/** Walls up the unit's `blocked` cells, then opens those under it at `start`. Returns what `undo` needs. */
export function overlay(terrain: Terrain, unit: Unit, start?: number): number[] {
  const flipped: number[] = [];
  for (const point of unit.blocked) {
    if (!terrain.openBit(terrain.cellAt(packedX(point), packedY(point)))) continue;
    terrain.flip(packedX(point), packedY(point));
    flipped.push(point);
  }
  if (start !== undefined) openUnder(terrain, start, unit.unitSize, flipped);
  return flipped;
}

export function undo(terrain: Terrain, flipped: number[]): void {
  for (const point of flipped) terrain.flip(packedX(point), packedY(point));
}
