// The parts that we use of the peers that ship no types.
declare module "box-intersect" {
  type Visit = (a: number, b: number) => void;
  export default function boxIntersect(boxes: number[][], visit: Visit): void;
  export default function boxIntersect(red: number[][], blue: number[][], visit: Visit): void;
}

declare module "ndarray" {
  export default function ndarray(data: Uint8Array, shape: number[], stride: number[]): unknown;
}

declare module "l1-path-finder" {
  export default function createPlanner(walls: unknown): {
    search(startX: number, startY: number, goalX: number, goalY: number, corners: number[]): number;
  };
}

declare module "fast-astar" {
  export class Grid {
    constructor(size: { col: number; row: number });
    setWalkAt(x: number, y: number, isOpen: boolean): void;
  }
  export class Astar {
    constructor(grid: Grid);
    search(start: number[], goal: number[], options: { optimalResult: boolean }): Promise<number[][] | null>;
  }
}
