import type { FlowField, Grid, Point } from "gamestruct";

/** Where units come in: the first open cells on the way in from each edge. If some lead to the goal, only those. */
export function entrances(grid: Grid, toGoal: FlowField): Point[] {
  const { width, height } = grid;
  const cells: Point[] = [];
  const comeIn = (x: number, y: number, dx: number, dy: number): void => {
    for (; x >= 0 && y >= 0 && x < width && y < height; x += dx, y += dy) {
      if (grid.isWall(x, y)) continue;
      if (isFar(toGoal, { x, y })) cells.push({ x, y });
      return;
    }
  };
  for (let x = 0; x < width; x++) {
    comeIn(x, 0, 0, 1);
    comeIn(x, height - 1, 0, -1);
  }
  for (let y = 0; y < height; y++) {
    comeIn(0, y, 1, 0);
    comeIn(width - 1, y, -1, 0);
  }
  const joined = cells.filter(({ x, y }) => Number.isFinite(toGoal.costAt(x, y)));
  return joined.length > 0 ? joined : cells;
}

/** Units that set out nearer the goal than this would do little but arrive. */
export function isFar(toGoal: FlowField, { x, y }: Point): boolean {
  return toGoal.costAt(x, y) >= 8;
}
