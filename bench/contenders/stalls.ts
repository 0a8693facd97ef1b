import type { Grid, Point, Search } from "gamestruct";
import { onBothBackends, trial } from "../harness/types";
import { cellAt, type GridMap, isOpen } from "../scenes/maps";
import type { ShortTrips } from "../scenes/short-trips";
import type { Viewpoints } from "../scenes/sight";
import { gridMaker } from "./our-paths";

const isNear = (cost: number | undefined, wanted: number) => Math.abs((cost ?? Number.NaN) - wanted) <= 1e-6 * wanted;

function hasCellsOf(grid: Grid, map: GridMap): boolean {
  for (let cell = 0; cell < map.walls.length; cell += 97) {
    const [x, y] = [cell % map.width, Math.floor(cell / map.width)];
    if (grid.getCost(x, y) !== (isOpen(map, x, y) ? (map.costs?.[cell] ?? 1) : Infinity)) return false;
  }
  return true;
}

export const ourClone = onBothBackends<GridMap>(async (map, backend) => {
  const grid = (await gridMaker(map, "noCornerCutting", backend))();
  return trial({ cases: 1, run: () => grid.clone(), check: (clone) => hasCellsOf(clone, map) });
});

/** With `isFirst`, each pass has a new grid. Otherwise one grid goes through the trips round and round. */
export const ourShortTrips = (isFirst: boolean) =>
  onBothBackends<ShortTrips>(async ({ map, trips }, backend) => {
    const makeGrid = await gridMaker(map, "noCornerCutting", backend);
    let grid = makeGrid();
    return trial({
      cases: trips.length,
      renew() {
        if (!isFirst) return;
        grid.dispose();
        grid = makeGrid();
      },
      run: (index) => grid.findPath(trips[index].start, trips[index].goal, trips[index].unit),
      check: ({ cost }, index) => isNear(cost, trips[index].cost),
    });
  });

/** A wall goes up on the goal, and the search takes its next step. It has to end as if there were no wall. */
export const ourEditUnderSearch = onBothBackends<ShortTrips>(async ({ map, trips }, backend) => {
  const grid = (await gridMaker(map, "noCornerCutting", backend))();
  let search: Search;
  let walled: Point | undefined;
  return trial({
    cases: trips.length,
    before(index) {
      if (walled) grid.setWall(walled.x, walled.y, false);
      search = grid.search(trips[index].start, trips[index].goal);
      search.step(2);
    },
    run(index) {
      walled = trips[index].goal;
      grid.setWall(walled.x, walled.y);
      search.step(2);
      return search;
    },
    check: (each, index) => isNear(each.step(Infinity)?.cost, trips[index].cost),
  });
});

/** The release has no `reveal`, so there it is the loop that a game would write. */
export const ourReveal = onBothBackends<Viewpoints & { eyesPerCall: number }>(async (input, backend) => {
  const { map, radius, eyes, eyesPerCall } = input;
  const grid = (await gridMaker(map, "noCornerCutting", backend))();
  const armies = Array.from({ length: eyes.length / eyesPerCall }, (_, index) =>
    eyes.slice(index * eyesPerCall, (index + 1) * eyesPerCall),
  );
  const [seen, wanted] = [new Uint8Array(map.walls.length), new Uint8Array(map.walls.length)];
  const byLoop = (army: Point[], bytes: Uint8Array) => {
    for (const eye of army) for (const cell of grid.fieldOfView(eye, radius)) bytes[cellAt(map, cell)] = 1;
  };
  const hasReveal = typeof grid.reveal === "function";
  return trial({
    cases: armies.length,
    before: () => seen.fill(0),
    run: (index) => (hasReveal ? grid.reveal(armies[index], radius, seen) : byLoop(armies[index], seen)),
    check(_, index) {
      byLoop(armies[index], wanted.fill(0));
      const holdsViews = index > 0 || input.views.every((view) => view.every((cell) => seen[cell] === 1));
      return holdsViews && Buffer.compare(seen, wanted) === 0;
    },
  });
});
