import type { Box } from "../../generated/grid";
import { DerivedView } from "./derived-view";
import type { Cells, UnitKind } from "./dilation";
import { EditLog } from "./edit-log";
import type { Layer } from "./layer";
import { borrowJumps, mayShareJumps } from "./shared-jumps";
import { UnitView } from "./unit-view";

/** A view that is more edits behind than this is worked out afresh. */
export const LOG_LENGTH = 1024;

/** How many views a grid keeps: as many as hold 4 Mi cells, from 32 to 256, but never more than hold 40 Mi. */
function roomForViews(cells: number): number {
  return Math.min(Math.max((4 << 20) / cells, 32), 256, (40 << 20) / cells);
}

interface Kept {
  readonly derived: DerivedView;
  lastUsed: number;
  /** The count of the grid's edits when it was last used whole. */
  wholeAt: number;
  /** An older view with the same walls and stops. This one uses its cached jumps for as long as that holds. */
  lender: Kept | undefined;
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
  readonly #kept: Kept[] = [];
  #uses = 0;

  /** `newLayer` makes a layer that is all walls. */
  constructor(cells: Cells, newLayer: () => Layer) {
    this.#cells = cells;
    this.#newLayer = newLayer;
  }

  /** It is up to date in the area, or else everywhere. */
  viewFor(unit: UnitKind, area?: Box): DerivedView {
    const kept = this.#find(unit) ?? this.#add(unit);
    kept.lastUsed = ++this.#uses;
    if (area) kept.derived.catchUp(area);
    else this.#catchUpWhole(kept);
    return kept.derived;
  }

  /** Whether the unit has a view that was once whole, and so has only edits to catch up with. */
  hasWhole(unit: UnitKind): boolean {
    return (this.#find(unit)?.wholeAt ?? -1) >= 0;
  }

  free(): void {
    for (const { derived } of this.#kept) derived.view.free();
  }

  #find(unit: UnitKind): Kept | undefined {
    return this.#kept.find(({ derived }) => isSameKind(derived.unit, unit));
  }

  /** With no room for another, the least recently used view is given over to the unit. */
  #add({ unitSize, costTable }: UnitKind): Kept {
    const all = this.#kept;
    const unit = { unitSize, costTable };
    const isFull = all.length >= roomForViews(this.#cells.layer.lattice.cells);
    let derived = isFull ? all.sort((a, b) => b.lastUsed - a.lastUsed).pop()?.derived : undefined;
    derived?.reuseFor(unit);
    // It may have shared its jumps.
    derived?.view.layer.dropAllJumps();
    derived ??= new DerivedView(this.#cells, this.edits, new UnitView(this.#newLayer), unit);
    const kept = { derived, lastUsed: 0, wholeAt: -Infinity, lender: undefined };
    all.push(kept);
    return kept;
  }

  #catchUpWhole(kept: Kept): void {
    const { derived, wholeAt } = kept;
    if (wholeAt === this.edits.count) return;
    derived.catchUp();
    const lender = wholeAt < 0 ? this.#lenderFor(derived) : kept.lender;
    kept.wholeAt = this.edits.count;
    kept.lender = undefined;
    if (lender === undefined) return;
    derived.view.layer.dropAllJumps();
    if (!this.#kept.includes(lender)) return;
    this.#catchUpWhole(lender);
    if (borrowJumps(derived.view, lender.derived.view, derived.changesSince(wholeAt))) kept.lender = lender;
  }

  #lenderFor({ view, unit }: DerivedView): Kept | undefined {
    // Only wasm has a cache of jumps.
    if (!view.layer.memory.block) return undefined;
    return this.#kept.find(
      ({ derived, wholeAt, lender }) => wholeAt >= 0 && !lender && mayShareJumps(derived.unit, unit),
    );
  }
}
