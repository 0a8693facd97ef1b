// Snapshots copy on write, a tile at a time. Each holds the version that every tile had, and an edit fills in the
// version that it ends. Nothing points to a snapshot but the latest, so one that is dropped needs no release.
import type { Box } from "../../generated/grid";
import type { Layer } from "./layer";
import type { LinkIndex } from "./links";
import { SavedTile } from "./saved-tile";
import { Tiling } from "./tiling";

interface TileVersion {
  /** How many snapshots had been taken when it began. Only later ones hold it. */
  readonly since: number;
  /** Absent while the layer itself has this version. */
  saved: SavedTile | undefined;
}

/** The versions of a layer's tiles. */
export class History {
  readonly layer: Layer;
  readonly newLayer: () => Layer;
  readonly versions: TileVersion[] = [];
  /** How many tiles have ever been saved. */
  saves = 0;
  /** How many snapshots were handed out and not released. */
  readers = 0;
  /** Absent once the layer has changed. */
  latest: Snapshot | undefined;
  readonly tiling: Tiling;
  #taken = 0;

  /** `newLayer` makes one of the same size, on the same backend. */
  constructor(layer: Layer, newLayer: () => Layer) {
    this.layer = layer;
    this.newLayer = newLayer;
    this.tiling = new Tiling(layer);
    for (let tile = 0; tile < this.tiling.count; tile++) this.versions.push({ since: 0, saved: undefined });
  }

  snapshot(): Snapshot {
    if (this.latest === undefined) this.#taken++;
    this.latest ??= new Snapshot(this);
    this.readers++;
    return this.latest;
  }

  beforeEditAt(x: number, y: number): void {
    this.#save(this.tiling.tileAt(x, y));
  }

  beforeEditIn(box: Box): void {
    this.tiling.forEachIn(box, (tile) => this.#save(tile));
  }

  #save(tile: number): void {
    this.latest = undefined;
    const version = this.versions[tile];
    if (this.readers === 0 || version.since === this.#taken) return;
    version.saved = new SavedTile(this.layer, this.tiling.boxOf(tile));
    this.versions[tile] = { since: this.#taken, saved: undefined };
    this.saves++;
  }
}

/** The walls, costs, flags and links that a layer had. Its stops and cached jumps are not part of that. */
export class Snapshot {
  readonly #history: History;
  readonly #links: LinkIndex;
  #versions: readonly TileVersion[];
  /** The tiles that have been edited since, as found when the history had made `#savesSeen` saves. */
  #edited: SavedTile[] = [];
  #savesSeen: number;
  /** The tiles and links that its reads have swapped. */
  #swaps = 0;
  #copy: Layer | undefined;

  constructor(history: History) {
    this.#history = history;
    this.#links = history.layer.linkIndex;
    this.#versions = history.versions.slice();
    this.#savesSeen = history.saves;
  }

  /** Whether the layer is still as it was, so that what its view has cached holds for this too. */
  get isCurrent(): boolean {
    return this.#history.latest === this;
  }

  /**
   * Does the work on the layer as it was. The edited tiles are swapped into the live layer for the scope of the call,
   * so no user code may run there. Once that has cost as much as a copy of the whole, it takes one.
   */
  read<T>(work: (layer: Layer) => T): T {
    if (this.#copy === undefined && !this.isCurrent) {
      if (this.#swaps < this.#versions.length) return this.#rewound(work);
      this.#takeCopy();
    }
    const layer = this.#copy ?? this.#history.layer;
    layer.memory.open();
    return work(layer);
  }

  /** `read` for work that looks only at the cells of a box, and at no links. Edits elsewhere cost it nothing. */
  readIn<T>(box: Box, work: (layer: Layer) => T): T {
    const { layer, versions, tiling } = this.#history;
    let isEdited = this.#copy !== undefined;
    if (!isEdited && !this.isCurrent) {
      tiling.forEachIn(box, (tile) => {
        isEdited ||= this.#versions[tile] !== versions[tile];
      });
    }
    if (isEdited) return this.read(work);
    layer.memory.open();
    return work(layer);
  }

  /** Optional, and at most once each time it was handed out. With no readers, edits save nothing. */
  release(): void {
    this.#history.readers--;
  }

  #takeCopy(): void {
    const copy = this.#history.newLayer();
    this.#rewound((layer) => copy.copyFrom(layer));
    this.#copy = copy;
    this.#versions = [];
    this.#edited = [];
  }

  #rewound<T>(work: (layer: Layer) => T): T {
    const { layer, versions, saves } = this.#history;
    if (saves !== this.#savesSeen) {
      this.#edited = this.#versions
        .filter((own, tile) => own !== versions[tile])
        .map(({ saved }) => saved as SavedTile);
      this.#savesSeen = saves;
    }
    const liveLinks = layer.linkIndex;
    this.#swaps += this.#edited.length + (liveLinks === this.#links ? 0 : layer.linkCount + this.#links.byStart.length);
    this.#swap(this.#links);
    try {
      return work(layer);
    } finally {
      this.#swap(liveLinks);
    }
  }

  #swap(links: LinkIndex): void {
    const { layer } = this.#history;
    layer.memory.open();
    for (const tile of this.#edited) tile.swapWith(layer);
    if (links !== layer.linkIndex) layer.setLinks(links);
  }
}
