import type { Rect } from "../common/shapes";
import type { Items } from "./items";
import { copyItems, HELD, STATIC } from "./tables";
import { makeStore } from "./ts-kernel";
import { build } from "./ts-kernel/build";

type Cell = Rect & { depth: number };

/**
 * The quadrants that hold or part items, each before those inside it. Trees keep only tight bounds, so this watches a
 * copy being built. Both kernels build the same trees.
 */
export function listCells(items: Items): Cell[] {
  const { settings, idLimit } = items;
  const store = makeStore(idLimit);
  copyItems(items.kernel.tables(), store, idLimit);
  store.rules = items.rules;
  const cells: Cell[] = [];
  // By slot, the depth of the deepest quadrant so far: a crowded one is sorted again, within a square of its own.
  const depths = new Float64Array(idLimit);

  const divide = (cell: Cell, starts: Int32Array, from: number, cellCount: number): void => {
    cells.push(cell);
    const isFull = starts[from + cellCount] - starts[from] > settings.leafSize && cell.depth < settings.maxDepth;
    if (!isFull || cellCount === 1) {
      depths.fill(isFull ? cell.depth : Infinity, starts[from], starts[from + cellCount]);
      return;
    }
    const width = cell.width / 2;
    const height = cell.height / 2;
    for (let i = 0; i < 4; i++) {
      const quadrant = {
        x: cell.x + (i & 1) * width,
        y: cell.y + (i >> 1) * height,
        width,
        height,
        depth: cell.depth + 1,
      };
      divide(quadrant, starts, from + (i * cellCount) / 4, cellCount / 4);
    }
  };

  for (const kind of [HELD | STATIC, HELD]) {
    let count = 0;
    for (let id = 0; id < idLimit; id++) if ((store.flags[id] & (HELD | STATIC)) === kind) store.slots[count++] = id;
    if (count === 0) continue;
    const listed = cells.length;
    depths.fill(0);
    build(store, 0, count, 0, settings, (frame, starts, cellCount) => {
      const depth = depths[starts[0]];
      if (depth < Infinity) divide({ ...frame, depth }, starts, 0, cellCount);
    });
    if (cells.length === listed) cells.push({ ...(settings.bounds ?? rectOf(store.nodes)), depth: 0 });
  }
  return cells;
}

function rectOf([x, y, maxX, maxY]: Float64Array): Rect {
  return { x, y, width: maxX - x, height: maxY - y };
}
