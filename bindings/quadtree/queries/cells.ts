// Trees keep only tight bounds, and skip levels that part nothing, so the quadrants are worked out again for drawing.
import type { Rect } from "../../geometry/shapes";
import type { Items } from "../store/items";

type Cell = Rect & { depth: number };

/** A double cannot tell the quadrants of a deeper cell apart. */
const DEEPEST = 52;

/** The quadrants that the items' centres divide the world into, each before the four inside it. */
export function listCells(items: Items): Cell[] {
  if (items.size === 0) return [];
  const { bounds, leafSize, maxDepth } = items.settings;
  const centres = centresOf(items);
  const cells: Cell[] = [];

  const divide = (
    x: number,
    y: number,
    width: number,
    height: number,
    depth: number,
    from: number,
    to: number,
  ): void => {
    cells.push({ x, y, width, height, depth });
    if (to - from <= 2 * leafSize || depth >= Math.min(maxDepth, DEEPEST) || areOnePoint(centres, from, to)) return;
    const middleX = x + width / 2;
    const middleY = y + height / 2;
    const below = partition(centres, from, to, 1, middleY);
    const starts = [
      from,
      partition(centres, from, below, 0, middleX),
      below,
      partition(centres, below, to, 0, middleX),
      to,
    ];
    for (let i = 0; i < 4; i++) {
      divide(i & 1 ? middleX : x, i & 2 ? middleY : y, width / 2, height / 2, depth + 1, starts[i], starts[i + 1]);
    }
  };
  const { x, y, width, height } = bounds ?? extentOf(items);
  divide(x, y, width, height, 0, 0, keepWithin(centres, bounds));
  return cells;
}

/** x and y in turn. */
function centresOf(items: Items): Float64Array {
  const { bounds } = items.kernel.columns();
  const centres = new Float64Array(2 * items.size);
  let at = 0;
  for (const id of items.heldIds()) {
    centres[at++] = bounds[4 * id] / 2 + bounds[4 * id + 2] / 2;
    centres[at++] = bounds[4 * id + 1] / 2 + bounds[4 * id + 3] / 2;
  }
  return centres;
}

/** The least square that holds every item. */
function extentOf(items: Items): Rect {
  const { bounds } = items.kernel.columns();
  let [x, y, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const id of items.heldIds()) {
    x = Math.min(x, bounds[4 * id]);
    y = Math.min(y, bounds[4 * id + 1]);
    maxX = Math.max(maxX, bounds[4 * id + 2]);
    maxY = Math.max(maxY, bounds[4 * id + 3]);
  }
  const side = Math.min(Math.max(maxX - x, maxY - y), Number.MAX_VALUE);
  return { x, y, width: side, height: side };
}

/** Moves the centres within `area` to the front, and returns where they end. */
function keepWithin(centres: Float64Array, area: Rect | undefined): number {
  if (!area) return centres.length;
  let end = 0;
  for (let at = 0; at < centres.length; at += 2) {
    const x = centres[at];
    const y = centres[at + 1];
    if (x < area.x || y < area.y || x > area.x + area.width || y > area.y + area.height) continue;
    centres[end++] = x;
    centres[end++] = y;
  }
  return end;
}

function areOnePoint(centres: Float64Array, from: number, to: number): boolean {
  for (let at = from + 2; at < to; at++) if (centres[at] !== centres[at - 2]) return false;
  return true;
}

/** Moves the centres that are below `middle` on `axis` to the front, and returns where the others start. */
function partition(centres: Float64Array, from: number, to: number, axis: number, middle: number): number {
  let end = from;
  for (let at = from; at < to; at += 2) {
    const x = centres[at];
    const y = centres[at + 1];
    centres[at] = centres[end];
    centres[at + 1] = centres[end + 1];
    centres[end] = x;
    centres[end + 1] = y;
    end += 2 * +((axis ? y : x) < middle);
  }
  return end;
}
