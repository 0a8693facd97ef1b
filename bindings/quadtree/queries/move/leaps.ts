// Finds the items that have leapt: gone so far in one update that they may have passed right over a mover. The trees
// know only where those are now. So they are listed here and looked through, and once that has cost more than filing
// them would, the bounds of their ways go into a small quadtree of their own.
import { ROUNDING_MARGIN } from "../../../../assembly/common/rounding";
import { ALL_LAYERS, JUST_MOVED, MAX_SLOTS_PER_LEAF, MINMAX } from "../../../../assembly/quadtree/constants";
import type { Solid } from "../../../geometry/solid";
import type { Settings } from "../../input/options";
import { Rows } from "../../input/rows";
import type { ItemColumns } from "../../kernel/columns";
import { Items } from "../../store/items";
import { setProbeAround } from "../probe";
import { sortedIds } from "../sorted-ids";

/** In TypeScript, since a second block of wasm memory could move the first. */
const SETTINGS: Settings = {
  backend: "ts",
  touching: true,
  bounds: undefined,
  maxDepth: Infinity,
  leafSize: MAX_SLOTS_PER_LEAF,
  slotsPerLeaf: MAX_SLOTS_PER_LEAF,
};
/** Filing a way costs about as much as looking at it this many times. */
const LOOKS_PER_FILING = 64;
/** With no more ways than this, a search of a tree is no quicker than a look at each. */
const MIN_FILED = 32;
const NONE: readonly number[] = [];

/** The bounds of one item's way: minX, minY, maxX, maxY. */
const way = /* @__PURE__ */ new Float64Array(4);

/** In rising order, the items on the layers in `mask` whose last leap may have met the mover. */
export function idsThatLeaptOver(items: Items, mover: Solid, mask: number): readonly number[] {
  const leaps = items.watcher instanceof Leaps ? items.watcher : new Leaps(items);
  items.watcher = leaps;
  return leaps.over(mover, mask);
}

class Leaps {
  readonly #items: Items;
  /** Only these layers are followed, so that a hail of bullets costs nothing to movers that ignore it. */
  #layers = 0;
  readonly #unfiled = new Set<number>();
  #looks = 0;
  /** By row of `#ways`. An item may have changed since it was filed, so each that is found is looked at afresh. */
  #filed: number[] = [];
  #ways: Items | undefined;

  constructor(items: Items) {
    this.#items = items;
  }

  edited(id: number): void {
    if (this.#layers === 0) return;
    if (this.#hasLeapt(this.#items.kernel.columns(), id, this.#layers)) this.#unfiled.add(id);
    else if (this.#unfiled.size > 0) this.#unfiled.delete(id);
  }

  editedAll(): void {
    this.#layers = this.#looks = this.#filed.length = 0;
    if (this.#unfiled.size > 0) this.#unfiled.clear();
  }

  over(mover: Solid, mask: number): readonly number[] {
    const unfiled = this.#unfiled;
    if (mask & ~this.#layers) this.#follow(mask & ~this.#layers);
    if (unfiled.size === 0 && this.#filed.length === 0) return NONE;
    const columns = this.#items.kernel.columns();
    this.#looks += unfiled.size;
    const isWorthFiling = this.#looks > LOOKS_PER_FILING * (unfiled.size + this.#filed.length);
    if (isWorthFiling && unfiled.size > MIN_FILED) this.#file(columns);

    const { x, y, minX, minY, maxX, maxY, radius } = mover;
    const found: number[] = [];
    const look = (id: number): void => {
      if (!this.#hasLeapt(columns, id, mask)) return;
      const isAcross = way[0] <= x + maxX + radius && x + minX - radius <= way[2];
      if (isAcross && way[1] <= y + maxY + radius && y + minY - radius <= way[3]) found.push(id);
    };
    for (const id of unfiled) look(id);
    for (const row of this.#rowsOver(mover)) if (!unfiled.has(this.#filed[row])) look(this.#filed[row]);
    return found.sort((a, b) => a - b);
  }

  #follow(layers: number): void {
    const items = this.#items;
    const columns = items.kernel.columns();
    this.#layers |= layers;
    for (let id = 0; id < items.idLimit; id++) if (this.#hasLeapt(columns, id, layers)) this.#unfiled.add(id);
  }

  #rowsOver(mover: Solid): readonly number[] {
    const ways = this.#ways;
    if (!ways || this.#filed.length === 0) return NONE;
    // Padded, since the probe's bounds are summed in another order than those above.
    const probe = setProbeAround(ways, mover, ROUNDING_MARGIN * mover.magnitude, ALL_LAYERS);
    return sortedIds(ways.kernel.found, ways.kernel.query(probe, ways.trees.treeCount), ways.idLimit);
  }

  #file(columns: ItemColumns): void {
    const ids = [...this.#filed.filter((id) => !this.#unfiled.has(id)), ...this.#unfiled];
    const rows = Rows.take(ids.length);
    const values = rows.makeValues();
    this.#filed = [];
    for (const id of ids)
      if (this.#hasLeapt(columns, id, this.#layers)) values.set(way, 4 * (this.#filed.push(id) - 1));
    rows.count = this.#filed.length;
    rows.format = MINMAX;
    this.#ways ??= new Items(SETTINGS);
    this.#ways.load(rows);
    rows.release();
    this.#unfiled.clear();
    this.#looks = 0;
  }

  /** Whether the item is on one of the layers, and has just moved farther than it is thick. If so, it sets `way`. */
  #hasLeapt({ flags, layers, bounds, motions }: ItemColumns, id: number, mask: number): boolean {
    if (!(flags[id] & JUST_MOVED && layers[id] & mask)) return false;
    const dx = motions[2 * id];
    const dy = motions[2 * id + 1];
    const box = 4 * id;
    const outline = this.#items.shapes.polygons.outlineOf(id);
    const isFar = outline
      ? Math.abs(dx) + Math.abs(dy) > outline.thickness + 2 * outline.radius
      : Math.abs(dx) > bounds[box + 2] - bounds[box] || Math.abs(dy) > bounds[box + 3] - bounds[box + 1];
    if (!isFar || !this.#items.has(id)) return false;
    way[0] = bounds[box] - Math.max(dx, 0);
    way[1] = bounds[box + 1] - Math.max(dy, 0);
    way[2] = bounds[box + 2] - Math.min(dx, 0);
    way[3] = bounds[box + 3] - Math.min(dy, 0);
    return Number.isFinite(way[2] - way[0] + (way[3] - way[1]));
  }
}
