import { LINK_IN, LINK_OUT, NEAR_CLOSED_STEP } from "../../../assembly/grid/constants";
import { type Ground, GroundTiles, PLAIN_GROUND } from "./ground";
import type { Layer } from "./layer";
import type { LinkIndex } from "./links";
import { Regions } from "./regions";

/** A layer as some sliced searches need it. It is the live one until an edit, and a copy from then on. */
export interface Snapshot {
  layer: Layer;
  searches: number;
}

/** Something worked out from a view's cells, which has to hear of each that changes. */
export interface Dependent {
  edited(x: number, y: number): void;
}

/**
 * The map as one kind of unit finds it: a cell is open where the unit may stand, and costs what the unit pays there. So
 * searches know nothing of sizes and cost tables. Every lasting change to the layer goes through here.
 */
export class UnitView {
  readonly layer: Layer;
  /** Made only once searches have wasted about as much time as that takes. It saves work and changes no answer. */
  regions: Regions | undefined;
  /** The blocks and portals of approximate searches, once there has been one. */
  hierarchy: Dependent | undefined;
  #wasted = 0;
  #groundTiles: GroundTiles | undefined;
  #snapshot: Snapshot | undefined;

  constructor(layer: Layer) {
    this.layer = layer;
  }

  setOpen(x: number, y: number, open: boolean): void {
    const { layer } = this;
    const cell = layer.lattice.cellAt(x, y);
    if (layer.openBit(cell) === +open) return;
    this.#beforeEdit(x, y);
    layer.flipOpen(x, y);
    layer.logEdit(x, y);
    if (this.regions === undefined) return;
    if (open) this.regions.opened(layer, cell);
    else this.regions.closed(layer, cell);
    if (this.regions.isWorn || layer.flagsOf(cell) & (LINK_IN | LINK_OUT)) this.regions = undefined;
  }

  setCost(x: number, y: number, cost: number): void {
    const cell = this.layer.lattice.cellAt(x, y);
    if (cost === this.layer.costOf(cell)) return;
    this.#beforeEdit(x, y);
    this.layer.setCost(cell, cost);
  }

  /** The cell's closed steps and link flags. */
  setFlags(x: number, y: number, flags: number): void {
    const { layer } = this;
    if (flags === (layer.flagsOf(layer.lattice.cellAt(x, y)) & ~NEAR_CLOSED_STEP)) return;
    this.#beforeEdit(x, y);
    layer.setFlags(x, y, flags);
    layer.logEdit(x, y);
  }

  setLinks(index: LinkIndex): void {
    if (index === this.layer.linkIndex) return;
    this.#releaseSnapshot();
    this.layer.setLinks(index);
    this.regions = undefined;
  }

  /** It brings the layer's stops up to date too. */
  ground(): Ground {
    if (this.layer.costsAt === 0 && this.layer.flagsAt === 0) return PLAIN_GROUND;
    this.#groundTiles ??= new GroundTiles(this.layer);
    return this.#groundTiles.ground();
  }

  /** Counts work that exact regions could have saved, in units of the time it takes to label one cell. */
  waste(work: number): void {
    if (this.regions?.isExact) return;
    this.#wasted += work;
    if (this.#wasted >= this.layer.lattice.cells) this.labelRegions();
  }

  labelRegions(): void {
    if (this.regions?.isExact) return;
    this.#wasted = 0;
    if (this.regions) this.regions.relabel(this.layer);
    else this.regions = new Regions(this.layer);
  }

  /** The caller takes 1 from `searches` when it is done. */
  snapshot(): Snapshot {
    this.#snapshot ??= { layer: this.layer, searches: 0 };
    this.#snapshot.searches++;
    return this.#snapshot;
  }

  free(): void {
    this.#releaseSnapshot();
    this.layer.memory.block?.free();
  }

  #beforeEdit(x: number, y: number): void {
    if (this.#snapshot) this.#releaseSnapshot();
    this.#groundTiles?.edited(x, y);
    this.hierarchy?.edited(x, y);
  }

  #releaseSnapshot(): void {
    if (this.#snapshot?.searches) {
      this.layer.memory.open();
      this.#snapshot.layer = this.layer.clone();
    }
    this.#snapshot = undefined;
  }
}
