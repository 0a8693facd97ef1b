// Finds the items that have leapt: gone so far in one update that they may have passed right over a mover. The trees
// know only where those are now, so the bounds of their ways are kept in a small quadtree of their own.
import { ALL_LAYERS, JUST_MOVED, MAX_SLOTS_PER_LEAF } from "../../../../assembly/quadtree/constants";
import type { Solid } from "../../../geometry/solid";
import type { Settings } from "../../input/options";
import { Rows } from "../../input/rows";
import { boxRow } from "../../input/shape-encoding";
import type { ItemColumns } from "../../kernel/columns";
import { isGoodBox } from "../../kernel/row";
import { Items, type ItemWatcher } from "../../store/items";
import { setProbeAround } from "../probe";
import { sortedIds } from "../sorted-ids";

/** In TypeScript, since a second block of wasm memory could move the first while that is being edited. */
const SETTINGS: Settings = {
  backend: "ts",
  touching: true,
  bounds: undefined,
  maxDepth: Infinity,
  leafSize: MAX_SLOTS_PER_LEAF,
  slotsPerLeaf: MAX_SLOTS_PER_LEAF,
};
const NONE: readonly number[] = [];

/** In rising order, the items on the layers in `mask` whose last leap may have met the mover. */
export function idsThatLeaptOver(items: Items, mover: Solid, mask: number): readonly number[] {
  items.watcher ??= new Leaps(items);
  return (items.watcher as Leaps).over(mover, mask);
}

class Leaps implements ItemWatcher {
  readonly #items: Items;
  readonly #row = new Rows();
  #ways: Items | undefined;
  readonly #wayOfItem = new Map<number, number>();
  readonly #itemOfWay: number[] = [];
  /** Only these layers are up to date, so that a hail of bullets costs nothing to movers that ignore it. */
  #layers = 0;

  constructor(items: Items) {
    this.#items = items;
  }

  edited(id: number): void {
    if (this.#layers !== 0) this.#refile(this.#items.kernel.columns(), id);
  }

  editedAll(): void {
    this.#layers = 0;
    this.#ways?.clear();
    this.#wayOfItem.clear();
  }

  over(mover: Solid, mask: number): readonly number[] {
    if (mask & ~this.#layers) {
      this.#layers |= mask;
      const columns = this.#items.kernel.columns();
      for (let id = 0; id < this.#items.idLimit; id++) {
        if (columns.flags[id] & JUST_MOVED && this.#items.has(id)) this.#refile(columns, id);
      }
    }
    const ways = this.#ways;
    if (!ways || ways.size === 0) return NONE;
    const count = ways.kernel.query(setProbeAround(ways, mover, 0, ALL_LAYERS), ways.trees.treeCount);
    const { layers } = this.#items.kernel.columns();
    return sortedIds(ways.kernel.found, count, ways.idLimit)
      .map((way) => this.#itemOfWay[way])
      .filter((id) => layers[id] & mask)
      .sort((a, b) => a - b);
  }

  #refile(columns: ItemColumns, id: number): void {
    const row =
      columns.flags[id] & JUST_MOVED && columns.layers[id] & this.#layers ? this.#wayOf(columns, id) : undefined;
    if (!row && this.#wayOfItem.size === 0) return;
    this.#ways ??= new Items(SETTINGS);
    const way = this.#wayOfItem.get(id);
    if (way === undefined) {
      if (!row) return;
      const added = this.#ways.add(row, undefined);
      this.#wayOfItem.set(id, added);
      this.#itemOfWay[added] = id;
    } else if (row) this.#ways.update(way, row);
    else {
      this.#ways.remove(way);
      this.#wayOfItem.delete(id);
    }
  }

  /** The bounds of the item's last motion, if that was longer than the item is thick. */
  #wayOf({ bounds, motions }: ItemColumns, id: number): Rows | undefined {
    const dx = motions[2 * id];
    const dy = motions[2 * id + 1];
    const width = bounds[4 * id + 2] - bounds[4 * id];
    const height = bounds[4 * id + 3] - bounds[4 * id + 1];
    const outline = this.#items.shapes.polygonOf(id)?.hull?.outline;
    const hasLeapt = outline
      ? Math.abs(dx) + Math.abs(dy) > outline.thickness + 2 * outline.radius
      : Math.abs(dx) > width || Math.abs(dy) > height;
    if (!hasLeapt) return undefined;
    const x = bounds[4 * id] - Math.max(dx, 0);
    const y = bounds[4 * id + 1] - Math.max(dy, 0);
    const wayWidth = width + Math.abs(dx);
    const wayHeight = height + Math.abs(dy);
    return isGoodBox(x, y, wayWidth, wayHeight) ? boxRow(x, y, wayWidth, wayHeight, this.#row) : undefined;
  }
}
