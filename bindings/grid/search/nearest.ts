// Where a partial path may end. Distances here are squared, from a unit's position to a goal.

import type { Lattice } from "../map/lattice";
import { pack, packedX, packedY } from "../map/points";

type Test = (x: number, y: number) => boolean;

/** The least distance of a position that passes, or undefined if finding it would mean looking at too many. */
export function leastDistance(lattice: Lattice, goals: readonly number[], passes: Test): number | undefined {
  let least = Infinity;
  let looked = 0;
  // Square rings, outward from all the goals together.
  for (let radius = 0; radius * radius < least; radius++) {
    looked += goals.length * 8 * radius;
    if (looked > 4 * lattice.cells) return undefined;
    for (const goal of goals) {
      const consider = (dx: number, dy: number): void => {
        const x = packedX(goal) + dx;
        const y = packedY(goal) + dy;
        if (dx * dx + dy * dy < least && lattice.contains(x, y) && passes(x, y)) least = dx * dx + dy * dy;
      };
      for (let along = -radius; along <= radius; along++) {
        consider(along, -radius);
        consider(along, radius);
        consider(-radius, along);
        consider(radius, along);
      }
    }
  }
  return least;
}

export function distanceOf(goals: readonly number[], x: number, y: number): number {
  const squareOf = (value: number): number => value * value;
  return goals.reduce(
    (least, goal) => Math.min(least, squareOf(x - packedX(goal)) + squareOf(y - packedY(goal))),
    Infinity,
  );
}

/** The positions on the map at just this distance from some goal. */
export function positionsAt(lattice: Lattice, goals: readonly number[], distance: number): number[] {
  const positions = new Set<number>();
  const reach = Math.floor(Math.sqrt(distance));
  for (let dx = -reach; dx <= reach; dx++) {
    const dy = Math.sqrt(distance - dx * dx);
    if (!Number.isInteger(dy)) continue;
    for (const goal of goals) {
      const x = packedX(goal) + dx;
      for (const y of [packedY(goal) - dy, packedY(goal) + dy]) if (lattice.contains(x, y)) positions.add(pack(x, y));
    }
  }
  return [...positions];
}
