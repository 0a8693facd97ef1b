import { CLOSED_STEPS, LINK_IN, LINK_OUT } from "../../../assembly/grid/constants";
import type { Box } from "../../generated/grid";
import { wholeOf, widened } from "./boxes";
import { type Cells, Dilation, UNFIT, type UnitKind } from "./dilation";
import { EditLog } from "./edit-log";
import type { Layer } from "./layer";
import { borrowJumps, mayShareJumps } from "./shared-jumps";
import { UnitView } from "./unit-view";

/** Views are dropped, least recently used first, when there are more than this or they cover more cells than that. */
const MAX_VIEWS = 32;
const MAX_CELLS_IN_VIEWS = 40 << 20;
/** A view that is more edits behind than this is worked out afresh. */
export const LOG_LENGTH = 1024;
/** A large box is worked through in strips of at least this many rows, so that the working arrays stay small. */
const STRIP_ROWS = 32;

interface Derived extends UnitKind {
  readonly view: UnitView;
  editsRead: number;
  lastUsed: number;
  /** An older view with the same walls and stops. This one uses its cached jumps for as long as that holds. */
  lender: Derived | undefined;
}

function isSameKind(a: UnitKind, b: UnitKind): boolean {
  if (a.unitSize !== b.unitSize || a.costTable.length !== b.costTable.length) return false;
  for (let at = 0; at < a.costTable.length; at++) if (a.costTable[at] !== b.costTable[at]) return false;
  return true;
}

/**
 * The views of large units and of those with cost tables. Each catches up with the grid's edits when it is next used.
 */
export class DerivedViews {
  /** A box round each edit of the grid's own cells. */
  readonly edits = new EditLog<Box>(LOG_LENGTH);
  readonly #cells: Cells;
  readonly #newLayer: () => Layer;
  readonly #views: Derived[] = [];
  #uses = 0;

  /** `newLayer` makes a layer that is open everywhere. */
  constructor(cells: Cells, newLayer: () => Layer) {
    this.#cells = cells;
    this.#newLayer = newLayer;
  }

  viewFor(unit: UnitKind): UnitView {
    const derived = this.#views.find((each) => isSameKind(each, unit)) ?? this.#add(unit);
    derived.lastUsed = ++this.#uses;
    this.#catchUp(derived);
    return derived.view;
  }

  free(): void {
    for (const { view } of this.#views) view.free();
  }

  #add(unit: UnitKind): Derived {
    const { unitSize, costTable } = unit;
    const views = this.#views;
    if (views.length >= Math.min(MAX_VIEWS, MAX_CELLS_IN_VIEWS / this.#cells.layer.lattice.cells)) {
      views.sort((a, b) => b.lastUsed - a.lastUsed);
      views.pop()?.view.free();
    }
    const view = new UnitView(this.#newLayer);
    // Only wasm has a cache of jumps.
    const lender = view.layer.memory.block && views.find((each) => !each.lender && mayShareJumps(each, unit));
    const derived = { unitSize, costTable, view, editsRead: -Infinity, lastUsed: 0, lender };
    views.push(derived);
    return derived;
  }

  #catchUp(derived: Derived): void {
    if (derived.editsRead === this.edits.count) return;
    const changed = this.#changesFor(derived);
    const rows = Math.max(STRIP_ROWS, derived.unitSize);
    for (const box of changed) {
      for (let top = box.top; top <= box.bottom; top += rows) {
        this.#derive(derived, { left: box.left, top, right: box.right, bottom: Math.min(top + rows - 1, box.bottom) });
      }
    }
    const { view, lender } = derived;
    if (lender) {
      view.layer.dropAllJumps();
      derived.lender = undefined;
      if (this.#views.includes(lender)) {
        this.#catchUp(lender);
        if (borrowJumps(view, lender.view, changed)) derived.lender = lender;
      }
    }
    derived.editsRead = this.edits.count;
  }

  /** Boxes round the positions that cover an edited cell, or the whole map if that is less to work through. */
  #changesFor({ editsRead, unitSize }: Derived): Box[] {
    const { lattice } = this.#cells.layer;
    const boxes = this.edits.since(editsRead)?.map((box) => widened(lattice, box, unitSize - 1, 0));
    const areaOf = (box: Box): number => (box.right - box.left + 1) * (box.bottom - box.top + 1);
    return boxes && boxes.reduce((sum, box) => sum + areaOf(box), 0) < lattice.cells ? boxes : [wholeOf(lattice)];
  }

  #derive(derived: Derived, box: Box): void {
    const { view } = derived;
    const base = this.#cells.layer;
    base.memory.open();
    const dilation = new Dilation(this.#cells, derived, box);
    const { traits, costs } = dilation;
    // Writing the view may move the base, so its link flags are taken first.
    const flags = base.flagsAt ? linkFlagsIn(base, box) : undefined;
    view.layer.memory.open();
    for (let y = box.top, position = 0; y <= box.bottom; y++) {
      for (let x = box.left, place = dilation.placeOf(x, y); x <= box.right; x++, place++, position++) {
        view.setOpen(x, y, !(traits[place] & UNFIT));
        if (costs) view.setCost(x, y, costs[place]);
        if (flags) view.setFlags(x, y, flags[position] | (traits[place] & CLOSED_STEPS));
      }
    }
  }
}

function linkFlagsIn(layer: Layer, { left, top, right, bottom }: Box): Uint8Array {
  const flags = new Uint8Array((right - left + 1) * (bottom - top + 1));
  for (let y = top, position = 0; y <= bottom; y++) {
    for (let x = left; x <= right; x++)
      flags[position++] = layer.flagsOf(layer.lattice.cellAt(x, y)) & (LINK_IN | LINK_OUT);
  }
  return flags;
}
