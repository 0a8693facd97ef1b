import type { Point } from "gamestruct";
import { onBothBackends, peer, trial } from "../harness/types";
import { cellAt, isOpen } from "../scenes/maps";
import type { Viewpoints } from "../scenes/sight";
import { gridMaker } from "./our-paths";

export const ourFieldOfView = onBothBackends<Viewpoints>(async ({ map, radius, eyes, views }, backend) => {
  const makeGrid = await gridMaker(map, "noCornerCutting", backend);
  let grid = makeGrid();
  return trial({
    cases: eyes.length,
    renew() {
      grid.dispose();
      grid = makeGrid();
    },
    run: (index) => grid.fieldOfView(eyes[index], radius),
    check(seen, index) {
      const cells = Int32Array.from(seen.map((point) => cellAt(map, point))).sort();
      return index < views.length ? cells.join() === views[index].join() : cells.includes(cellAt(map, eyes[index]));
    },
  });
});

/** Each has its own rule for what is seen, so it is right if it finds most of what we must. */
export const rotFieldsOfView = (["Recursive", "Precise", "Discrete"] as const).map((algorithm) =>
  peer<Viewpoints>(`rot.js ${algorithm.toLowerCase()}`, async ({ map, radius, eyes, views }) => {
    const { FOV } = await import("rot-js");
    const caster = new FOV[`${algorithm}Shadowcasting`]((x, y) => isOpen(map, x, y));
    let seen: Point[] = [];
    const note = (x: number, y: number) => seen.push({ x, y });
    return trial({
      cases: eyes.length,
      run(index) {
        seen = [];
        caster.compute(eyes[index].x, eyes[index].y, radius, note);
        return seen;
      },
      check(points, index) {
        const cells = new Set(points.map((point) => cellAt(map, point)));
        const wanted = views[index] ?? [cellAt(map, eyes[index])];
        return wanted.filter((cell) => cells.has(cell)).length > wanted.length / 2;
      },
    });
  }),
);
