import { CLOSED_STEPS, NEAR_CLOSED_STEP } from "../../../assembly/grid/constants";
import type { Box } from "../../generated/grid";
import { boxAt } from "./boxes";
import { DerivedViews } from "./derived-views";
import { type Cells, isDerived, type UnitKind } from "./dilation";
import type { CostRange, Ground } from "./ground";
import type { Lattice } from "./lattice";
import { Layer } from "./layer";
import { Links } from "./links";
import type { Memory } from "./memory";
import { packedX, packedY } from "./points";
import type { Regions } from "./regions";
import { UnitView } from "./unit-view";

/** A view that is up to date in one area, and the ground there. */
export interface ViewPart {
  readonly view: UnitView;
  readonly ground: Ground;
  /** Only if the rest happens to be up to date too. */
  readonly regions: Regions | undefined;
}

/** A snapshot keeps this function, which therefore must not keep the world. */
function layerMaker(lattice: Lattice, newMemory: (lattice: Lattice) => Memory): () => Layer {
  return () => new Layer(lattice, newMemory(lattice));
}

/** All that a grid holds, and each kind of unit's view of it. Every edit goes through here. */
export class World implements Cells {
  readonly lattice: Lattice;
  /** The grid's own cells, which are also the view of a unit of one cell with no cost table. */
  readonly plain: UnitView;
  /** The layer of `plain`. Its memory may only be read after `open()`. */
  readonly layer: Layer;
  kinds: Uint8Array | undefined;
  links: Links | undefined;
  /** Grows with each edit. */
  editCount = 0;
  readonly #newLayer: () => Layer;
  #derived: DerivedViews | undefined;

  constructor(lattice: Lattice, newMemory: (lattice: Lattice) => Memory) {
    this.lattice = lattice;
    this.#newLayer = layerMaker(lattice, newMemory);
    this.plain = new UnitView(this.#newLayer);
    this.layer = this.plain.layer;
    this.layer.openAll();
  }

  /** Takes all that the edits of a grid of the same size have left in it. This one must be new. */
  copyFrom({ layer, kinds, links }: World): void {
    this.layer.copyFrom(layer);
    this.kinds = kinds?.slice();
    this.links = links?.clone();
  }

  open(): Layer {
    this.layer.memory.open();
    return this.layer;
  }

  setOpen(x: number, y: number, open: boolean): void {
    if (this.open().openBit(this.lattice.cellAt(x, y)) === +open) return;
    this.plain.setOpen(x, y, open);
    this.#noteEdit(boxAt(x, y));
  }

  setCost(x: number, y: number, cost: number): void {
    this.open();
    this.#paint(x, y, cost);
    this.#noteEdit(boxAt(x, y));
  }

  fill(box: Box, cost: number): void {
    if (box.left > box.right || box.top > box.bottom) return;
    this.open();
    this.#noteEdit(box);
    for (let y = box.top; y <= box.bottom; y++) for (let x = box.left; x <= box.right; x++) this.#paint(x, y, cost);
  }

  kindAt(x: number, y: number): number {
    return this.kinds ? this.kinds[this.lattice.cellAt(x, y)] : 0;
  }

  setKind(x: number, y: number, kind: number): void {
    if (kind === this.kindAt(x, y)) return;
    this.kinds ??= new Uint8Array(this.lattice.cells);
    this.kinds[this.lattice.cellAt(x, y)] = kind;
    this.#noteEdit(boxAt(x, y));
  }

  /** Opens or closes the step out of a cell in a straight direction. */
  setStep(x: number, y: number, direction: number, open: boolean): void {
    const flags = this.open().flagsOf(this.lattice.cellAt(x, y)) & ~NEAR_CLOSED_STEP;
    this.plain.setFlags(x, y, open ? flags & ~(1 << direction) : flags | (1 << direction));
    this.#noteEdit(boxAt(x, y));
  }

  addLink(from: number, to: number, cost: number): void {
    this.links ??= new Links(this.lattice);
    this.links.add(this.lattice.cellOf(from), this.lattice.cellOf(to), cost);
    this.#flagLinkEnds(this.links, [from, to]);
  }

  removeLink(from: number, to: number): boolean {
    if (!this.links?.remove(this.lattice.cellOf(from), this.lattice.cellOf(to))) return false;
    this.#flagLinkEnds(this.links, [from, to]);
    return true;
  }

  /** Of the grid's own cells. */
  costRange(): CostRange {
    this.open();
    return this.plain.costRange();
  }

  /** Whether all its open cells cost the same, and it has no links. */
  isEven(): boolean {
    if ((this.links?.index.byStart.length ?? 0) > 0) return false;
    const { least, most } = this.costRange();
    return least >= most;
  }

  /** The unit's view, up to date. Its memory is open, and so is that of the grid's own layer. */
  viewFor(unit: UnitKind): UnitView {
    return this.#opened(isDerived(unit) ? this.#views.viewFor(unit).view : this.plain);
  }

  /** The same for one area of a derived view, outside which nothing may be read. Undefined if a link ends there. */
  partFor(unit: UnitKind, area: Box): ViewPart | undefined {
    const derived = this.#views.viewFor(unit, area);
    const view = this.#opened(derived.view);
    const ground = derived.groundIn(area);
    return ground && { view, ground, regions: derived.isWhole ? view.regions() : undefined };
  }

  /** Does now the part of `viewFor`'s work that is in one area. */
  workOut(unit: UnitKind, area: Box): void {
    if (isDerived(unit)) this.#views.viewFor(unit, area);
  }

  /** Whether `viewFor` has no more to do than to catch up with edits. */
  hasViewFor(unit: UnitKind): boolean {
    return !isDerived(unit) || this.#views.hasWhole(unit);
  }

  free(): void {
    this.#derived?.free();
    this.plain.free();
  }

  get #views(): DerivedViews {
    this.#derived ??= new DerivedViews(this, this.#newLayer);
    return this.#derived;
  }

  #opened(view: UnitView): UnitView {
    if (view !== this.plain) this.open();
    view.layer.memory.open();
    if (this.links) view.setLinks(this.links.index);
    return view;
  }

  #noteEdit(box: Box): void {
    this.editCount++;
    this.#derived?.edits.add(box);
  }

  #paint(x: number, y: number, cost: number): void {
    if (cost !== Infinity) this.plain.setCost(x, y, cost);
    this.plain.setOpen(x, y, cost !== Infinity);
  }

  #flagLinkEnds(links: Links, points: number[]): void {
    for (const point of points) {
      const cell = this.lattice.cellOf(point);
      const closedSteps = this.open().flagsOf(cell) & CLOSED_STEPS;
      this.plain.setFlags(packedX(point), packedY(point), closedSteps | links.flagsOf(cell));
      this.#noteEdit(boxAt(packedX(point), packedY(point)));
    }
  }
}
