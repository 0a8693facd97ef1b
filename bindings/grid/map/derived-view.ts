import { CLOSED_STEPS, LINK_IN, LINK_OUT } from "../../../assembly/grid/constants";
import { lowestBit } from "../../common/bits";
import type { Box } from "../../generated/grid";
import { areaOf, joined, wholeOf, widened } from "./boxes";
import { type Cells, Dilation, fitsInRow, goesByWallsAlone, UNFIT, type UnitKind } from "./dilation";
import type { EditLog } from "./edit-log";
import { costsAndFlagsIn, type Ground, PLAIN_GROUND } from "./ground";
import type { Layer } from "./layer";
import { TILING_SIDE, Tiling } from "./tiling";
import type { UnitView } from "./unit-view";

/** A large box is worked through in strips of at least this many rows, so that the working arrays stay small. */
const STRIP_ROWS = 32;

/** The states of a tile. A blank one has never been written, so its memory need not have been touched. */
const BLANK = 0;
const STALE = 1;
const FRESH = 2;
/** Fresh, and its range of costs is known. A linked one has the end of a link in it. */
const MEASURED = 3;
const LINKED = 4;

/** Works a view out from the grid's own cells, tile by tile, as its parts are asked for. */
export class DerivedView {
  readonly view: UnitView;
  unit: UnitKind;
  readonly #cells: Cells;
  readonly #edits: EditLog<Box>;
  #editsRead: number;
  readonly #tiling: Tiling;
  readonly #states: Uint8Array;
  /** The least and the most cost of each measured tile. */
  #ranges: Float64Array | undefined;
  /** Whether all of it was up to date when it last caught up. */
  isWhole = false;

  /** `edits` has a box round each edit of the cells. */
  constructor(cells: Cells, edits: EditLog<Box>, view: UnitView, unit: UnitKind) {
    this.view = view;
    this.unit = unit;
    this.#cells = cells;
    this.#edits = edits;
    this.#editsRead = edits.count;
    this.#tiling = new Tiling(view.layer);
    this.#states = new Uint8Array(this.#tiling.count);
  }

  /** Gives the view over to another kind of unit. To the view's caches and snapshots, what follows is plain edits. */
  reuseFor(unit: UnitKind): void {
    this.unit = unit;
    this.#editsRead = this.#edits.count;
    this.#outdate(wholeOf(this.view.layer));
  }

  /** Brings the area up to date, or else the whole view. */
  catchUp(area?: Box): void {
    if (this.#editsRead !== this.#edits.count) this.#readEdits(area === undefined);
    if (this.isWhole) return;
    const { left, top, right, bottom } = area ?? wholeOf(this.view.layer);
    const rows = TILING_SIDE * Math.ceil(this.#stripRows / TILING_SIDE);
    for (let y = top & -TILING_SIDE; y <= bottom; y += rows) {
      this.#refresh({ left, top: y, right, bottom: Math.min(y + rows - 1, bottom) });
    }
    this.isWhole = area === undefined;
  }

  /** The costs in the tiles of an area that is up to date, with no word of stops. Undefined if a link ends there. */
  groundIn(area: Box): Ground | undefined {
    if (this.view.layer.costsAt === 0 && this.view.layer.flagsAt === 0) return PLAIN_GROUND;
    this.#ranges ??= new Float64Array(2 * this.#tiling.count);
    const ranges = this.#ranges;
    const ground = { least: Infinity, most: 0, stops: 0 };
    let hasLink = false;
    this.#tiling.forEachIn(area, (tile) => {
      if (this.#states[tile] === FRESH) this.#measure(tile, ranges);
      hasLink ||= this.#states[tile] === LINKED;
      ground.least = Math.min(ground.least, ranges[2 * tile]);
      ground.most = Math.max(ground.most, ranges[2 * tile + 1]);
    });
    return hasLink ? undefined : ground;
  }

  /** Boxes round the positions that cover a cell edited since then, or the whole map if that is less. */
  changesSince(editsRead: number): Box[] {
    const { lattice } = this.view.layer;
    const boxes = this.#edits.since(editsRead)?.map((box) => widened(lattice, box, this.unit.unitSize - 1, 0));
    return boxes && boxes.reduce((sum, box) => sum + areaOf(box), 0) < lattice.cells ? boxes : [wholeOf(lattice)];
  }

  get #stripRows(): number {
    return Math.max(STRIP_ROWS, this.unit.unitSize);
  }

  /** A view that is whole stays so, cell by cell, unless that is much work and only a part is wanted. */
  #readEdits(wantsWhole: boolean): void {
    for (const box of this.changesSince(this.#editsRead)) {
      if (this.isWhole && (wantsWhole || areaOf(box) <= TILING_SIDE * TILING_SIDE)) {
        for (let top = box.top, rows = this.#stripRows; top <= box.bottom; top += rows) {
          this.#derive({ left: box.left, top, right: box.right, bottom: Math.min(top + rows - 1, box.bottom) });
        }
      } else this.#outdate(box);
    }
    this.#editsRead = this.#edits.count;
  }

  #outdate(box: Box): void {
    const states = this.#states;
    this.isWhole = false;
    this.#tiling.forEachIn(box, (tile) => {
      if (states[tile] !== BLANK) states[tile] = STALE;
    });
  }

  /** Derives one box round those of the strip's tiles that need it. */
  #refresh(strip: Box): void {
    let needed: Box | undefined;
    const { layer } = this.view;
    layer.memory.open();
    this.#tiling.forEachIn(strip, (tile) => {
      if (this.#states[tile] >= FRESH) return;
      const box = this.#tiling.boxOf(tile);
      // Most cells are open, and each that differs is written alone.
      if (this.#states[tile] === BLANK) layer.openBox(box);
      needed = joined(needed ?? box, box);
      this.#states[tile] = STALE;
    });
    if (needed) this.#derive(needed);
  }

  /** The box must take in all that is out of date in the tiles that it touches, or other boxes must follow at once. */
  #derive(box: Box): void {
    if (this.view.layer.costsAt === 0 && goesByWallsAlone(this.#cells, this.unit)) this.#deriveWalls(box);
    else this.#deriveCells(box);
    this.#tiling.forEachIn(box, (tile) => {
      this.#states[tile] = FRESH;
    });
  }

  #deriveWalls({ left, top, right, bottom }: Box): void {
    const { layer } = this.view;
    const base = this.#cells.layer;
    // Bringing either back into wasm memory may move the other.
    for (const each of [base, layer, base]) each.memory.open();
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x += 16) {
        this.#writeWalls(x, y, Math.min(right - x + 1, 16), fitsInRow(base, x, y, this.unit.unitSize));
      }
    }
  }

  #deriveCells(box: Box): void {
    const { view } = this;
    const { layer } = view;
    const base = this.#cells.layer;
    base.memory.open();
    const dilation = new Dilation(this.#cells, this.unit, box);
    const { traits, costs } = dilation;
    // Writing the view may move the base, so its link flags are taken first.
    const flags = base.flagsAt ? linkFlagsIn(base, box) : undefined;
    layer.memory.open();
    const { left, top, right, bottom } = box;
    const width = right - left + 1;
    for (let y = top; y <= bottom; y++) {
      const first = dilation.placeOf(left, y);
      for (let start = 0; start < width; start += 16) {
        const count = Math.min(width - start, 16);
        let unfit = 0;
        for (let i = 0; i < count; i++) unfit |= +((traits[first + start + i] & UNFIT) !== 0) << i;
        this.#writeWalls(left + start, y, count, ~unfit);
      }
      for (let i = 0; flags && i < width; i++) {
        view.setFlags(left + i, y, flags[(y - top) * width + i] | (traits[first + i] & CLOSED_STEPS));
      }
      if (costs) this.#writeCosts(left, y, costs.subarray(first, first + width));
      else if (layer.costsAt) for (let x = left; x <= right; x++) view.setCost(x, y, 1);
    }
  }

  /** `fits` has a bit for each of up to 16 positions from (x, y) eastward. */
  #writeWalls(x: number, y: number, count: number, fits: number): void {
    const { view } = this;
    const changed = (fits ^ view.layer.openBitsAt(view.layer.lattice.cellAt(x, y))) & ((1 << count) - 1);
    for (let rest = changed; rest !== 0; rest &= rest - 1) {
      view.setOpen(x + lowestBit(rest), y, (fits & rest & -rest) !== 0);
    }
  }

  #writeCosts(left: number, y: number, costs: Float64Array): void {
    if (this.view.layer.costsAt === 0) {
      if (costs.every((cost) => cost === 1)) return;
      this.#addCosts();
    }
    this.view.setCosts(left, y, costs);
  }

  #addCosts(): void {
    const { layer } = this.view;
    layer.addCosts();
    for (let tile = 0; tile < this.#tiling.count; tile++) {
      if (this.#states[tile] !== BLANK) layer.resetCosts(this.#tiling.boxOf(tile));
    }
  }

  #measure(tile: number, ranges: Float64Array): void {
    const { least, most, flags } = costsAndFlagsIn(this.view.layer, this.#tiling.boxOf(tile));
    ranges[2 * tile] = least;
    ranges[2 * tile + 1] = most;
    this.#states[tile] = flags & (LINK_IN | LINK_OUT) ? LINKED : MEASURED;
  }
}

function linkFlagsIn(layer: Layer, box: Box): Uint8Array {
  const flags = new Uint8Array(areaOf(box));
  for (let y = box.top, position = 0; y <= box.bottom; y++) {
    for (let x = box.left; x <= box.right; x++)
      flags[position++] = layer.flagsOf(layer.lattice.cellAt(x, y)) & (LINK_IN | LINK_OUT);
  }
  return flags;
}
