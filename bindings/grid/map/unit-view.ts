import { NEAR_CLOSED_STEP } from "../../../assembly/grid/constants";
import { boxNear } from "./boxes";
import { EditLog } from "./edit-log";
import { type CostRange, type Ground, GroundTiles, PLAIN_GROUND } from "./ground";
import type { Layer } from "./layer";
import type { LinkIndex } from "./links";
import { pack } from "./points";
import { Regions } from "./regions";
import { History, type Snapshot } from "./snapshot";

/** The log holds one edit for this many cells. After more than that, starting afresh costs little for each edit. */
const CELLS_PER_LOGGED_EDIT = 8;

/**
 * The map as one kind of unit finds it: a cell is open where the unit may stand, and costs what the unit pays there. So
 * searches know nothing of sizes and cost tables. Every lasting change to the layer goes through here.
 */
export class UnitView {
  readonly layer: Layer;
  #edits: EditLog<number> | undefined;
  #groundTiles: GroundTiles | undefined;
  #regions: Regions | undefined;
  #wasted = 0;
  #history: History | undefined;
  readonly #newLayer: () => Layer;

  /** `newLayer` makes a layer that is all walls. */
  constructor(newLayer: () => Layer) {
    this.layer = newLayer();
    this.#newLayer = newLayer;
  }

  /**
   * The packed point of each cell that changes. The log starts with its first reader, so loading a map logs nothing.
   */
  get edits(): EditLog<number> {
    this.#edits ??= new EditLog(Math.ceil(this.layer.lattice.cells / CELLS_PER_LOGGED_EDIT));
    return this.#edits;
  }

  setOpen(x: number, y: number, open: boolean): void {
    const { layer } = this;
    if (layer.openBit(layer.lattice.cellAt(x, y)) === +open) return;
    this.#beforeEdit(x, y);
    layer.flipOpen(x, y);
    layer.dropJumpsNear(x, y);
  }

  setCost(x: number, y: number, cost: number): void {
    const cell = this.layer.lattice.cellAt(x, y);
    if (cost === this.layer.costOf(cell)) return;
    this.#beforeEdit(x, y);
    this.layer.setCost(cell, cost);
  }

  /** Sets the costs of the cells from (x, y) eastward. The layer must have costs. */
  setCosts(x: number, y: number, costs: Float64Array): void {
    const { memory, costsAt, lattice } = this.layer;
    if (this.#edits || this.#history) for (let i = 0; i < costs.length; i++) this.setCost(x + i, y, costs[i]);
    else memory.f64.set(costs, (costsAt >> 3) + lattice.cellAt(x, y));
  }

  /** Sets the cell's closed steps and link flags. */
  setFlags(x: number, y: number, flags: number): void {
    const { layer } = this;
    if (flags === (layer.flagsOf(layer.lattice.cellAt(x, y)) & ~NEAR_CLOSED_STEP)) return;
    this.#beforeEdit(x, y);
    // The cells round it note that a closed step is near.
    this.#history?.beforeEditIn(boxNear(layer, pack(x, y), 1, 1));
    layer.setFlags(x, y, flags);
    layer.dropJumpsNear(x, y);
  }

  setLinks(index: LinkIndex): void {
    if (index === this.layer.linkIndex) return;
    if (this.#history) this.#history.latest = undefined;
    this.layer.setLinks(index);
  }

  // The rest read the layer, so they must not be called while an overlay is on it.

  /** The range of costs and the count of stops. It brings the layer's stops up to date too. */
  ground(): Ground {
    return this.#unevenGround()?.ground() ?? PLAIN_GROUND;
  }

  /** Does now that share of the marking which `ground` has left to do. */
  markStops(share: number): void {
    this.#unevenGround()?.markSome(share);
  }

  costRange(): CostRange {
    return this.#unevenGround()?.costRange() ?? PLAIN_GROUND;
  }

  /** The regions, if they have been labelled and could follow the edits since. They save work and change no answer. */
  regions(): Regions | undefined {
    if (this.#regions?.catchUp() === false) this.#regions = undefined;
    return this.#regions;
  }

  labelRegions(): void {
    if (this.regions()?.isExact) return;
    this.#wasted = 0;
    if (this.#regions) this.#regions.relabel();
    else this.#regions = new Regions(this.layer, this.edits);
  }

  /**
   * Counts work that exact regions could have saved, in units of the time it takes to label one cell. Once as much has
   * been wasted as labelling takes, it labels them.
   */
  waste(work: number): void {
    if (this.regions()?.isExact) return;
    this.#wasted += work;
    if (this.#wasted >= this.layer.lattice.cells) this.labelRegions();
  }

  snapshot(): Snapshot {
    this.#history ??= new History(this.layer, this.#newLayer);
    return this.#history.snapshot();
  }

  /** A layer that snapshots may still read is left to the garbage collector. */
  free(): void {
    if (!this.#history?.readers) this.layer.memory.block?.free();
  }

  #unevenGround(): GroundTiles | undefined {
    if (this.layer.costsAt === 0 && this.layer.flagsAt === 0) return undefined;
    this.#groundTiles ??= new GroundTiles(this.layer, this.edits);
    return this.#groundTiles;
  }

  #beforeEdit(x: number, y: number): void {
    this.#history?.beforeEditAt(x, y);
    this.#edits?.add(pack(x, y));
  }
}
