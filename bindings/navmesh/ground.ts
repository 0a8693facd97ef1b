// What a mesh holds, and its layers by radius. It takes shapes that are already checked.
import type { MeshGround } from "../paths/mesh-ground";
import { Cell } from "./build/cell";
import { Layer } from "./build/layer";
import { locate } from "./locate/locate";
import { boundsOf, boundsOfAll } from "./shapes/bounds";
import type { Piece } from "./shapes/piece";
import { BODY_COARSENESS, MIN_RADIUS, MIN_TILE_SIZE, toleranceOf } from "./tolerances";

/** Besides that of radius 0. The one that was used longest ago is dropped. */
export const MAX_LAYERS = 16;

export class Ground implements MeshGround {
  readonly base: Layer;
  /** In the order in which they were last used. */
  readonly layers = new Map<number, Layer>();
  version = 0;

  #latest: Layer;

  constructor(area: readonly Piece[], obstacles: readonly Piece[]) {
    const floors = area.filter(({ ring }) => ring.length > 4);
    const bounds = floors.length > 0 ? boundsOfAll(floors) : boundsOf([0, 0]);
    const tolerance = toleranceOf(bounds);
    const root = Cell.around(bounds, MIN_TILE_SIZE * tolerance);
    for (const piece of floors) root.add(piece);
    for (const piece of obstacles) root.add(piece);
    this.base = new Layer(root, tolerance, 0);
    this.#latest = this.base;
  }

  layerFor(bodyRadius: number): Layer {
    const { base, layers } = this;
    if (bodyRadius === 0) return base;
    // Any body that is wider than the root fits nowhere.
    const radius = Math.min(Math.max(bodyRadius, MIN_RADIUS * base.tolerance), 4 * (base.root.maxX - base.root.minX));
    if (radius === this.#latest.radius) return this.#latest;
    this.#latest = layers.get(radius) ?? new Layer(base.root, BODY_COARSENESS * base.tolerance, radius, base);
    layers.delete(radius);
    layers.set(radius, this.#latest);
    if (layers.size > MAX_LAYERS) layers.delete(layers.keys().next().value as number);
    return this.#latest;
  }

  /** Either may be left out. */
  replace(old: Piece | undefined, piece: Piece | undefined): void {
    const changed: Cell[] = [];
    // Adding first keeps a cell from being merged only to be split again.
    if (piece) this.base.root.add(piece, changed);
    if (old) this.base.root.remove(old, changed);
    for (const cell of new Set(changed)) {
      this.base.forget(cell);
      for (const layer of this.layers.values()) layer.forget(cell);
    }
    this.version++;
  }

  wallsIn(minX: number, minY: number, maxX: number, maxY: number, each: Parameters<MeshGround["wallsIn"]>[4]): void {
    this.base.eachWall({ minX, minY, maxX, maxY }, (walls, at) =>
      each(walls[at], walls[at + 1], walls[at + 2], walls[at + 3]),
    );
  }

  isOpen(x: number, y: number): boolean {
    return locate(this.base, { x, y }).spots.length > 0;
  }
}
