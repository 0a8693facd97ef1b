import { WALL_LENGTH } from "../../../assembly/crowd/constants";
import type { Store } from "../kernel/store";
import type { Ground, Terrain } from "./ground";

/** A patch's side is a power of two, and at least this many radii and grains. */
const LEAST_SIDE = 4;
const SLOTS = 4096;
// A slot of the table.
const COLUMN = 0;
const ROW = 1;
const SIDE = 2;
const TERRAIN = 3;
const FIRST = 4;
const END = 5;
const SLOT_LENGTH = 6;
/** The list of walls may grow to this, or to a few times what is in use, before it starts afresh. */
const LEAST_LIMIT = 1 << 14;

/** What `Patches.find` looks for and finds: a point, and the walls within half a side of the square that holds it. */
export class Patch {
  x = 0;
  y = 0;
  side = 0;
  /** Its stretch of the store's walls. */
  first = 0;
  end = 0;
}

/**
 * The walls near a point, copied from the map to where the kernel can read them. It is a cache: a patch is the same
 * list, in the same order, whenever it is made.
 */
export class Patches {
  /** Changes when all patches are dropped. */
  generation = 0;
  readonly #store: Store;
  readonly #ground: Ground;
  readonly #box = { minX: 0.5, minY: 0.5, maxX: 0.5, maxY: 0.5 };
  readonly #terrains = new Map<string, number>();
  #table = new Float64Array(0);
  #used = 0;
  #limit = LEAST_LIMIT;
  #substeps = 0;

  constructor(store: Store, ground: Ground) {
    this.#store = store;
    this.#ground = ground;
  }

  sideFor(radius: number): number {
    const least = LEAST_SIDE * Math.max(radius, this.#ground.grain);
    let side = 1;
    while (side > least) side /= 2;
    while (side < least) side *= 2;
    return side;
  }

  find(patch: Patch, terrain: Terrain): void {
    if (this.#table.length === 0) this.#table = new Float64Array(SLOTS * SLOT_LENGTH);
    const table = this.#table;
    const { side } = patch;
    const column = Math.floor(patch.x / side);
    const row = Math.floor(patch.y / side);
    const kind = this.#terrains.get(terrain.wallsKey) ?? this.#addTerrain(terrain);
    const hash = (column | 0) + 67 * (row | 0) + 1021 * kind + 521 * Math.clz32(side * 1024);
    const slot = (hash & (SLOTS - 1)) * SLOT_LENGTH;
    const isKnown = table[slot + COLUMN] === column && table[slot + ROW] === row && table[slot + SIDE] === side;
    if (!isKnown || table[slot + TERRAIN] !== kind) {
      table[slot + COLUMN] = column;
      table[slot + ROW] = row;
      table[slot + SIDE] = side;
      table[slot + TERRAIN] = kind;
      this.#fill(slot, terrain);
    }
    patch.first = table[slot + FIRST] | 0;
    patch.end = table[slot + END] | 0;
  }

  /** Comes before each substep, as only then is no patch in use. */
  tidy(): void {
    this.#substeps++;
    if (this.#used <= this.#limit) return;
    if (this.#substeps < 64) this.#limit *= 2;
    this.clear();
  }

  clear(): void {
    this.#table.fill(0);
    this.#terrains.clear();
    this.#used = 0;
    this.#substeps = 0;
    this.generation++;
  }

  #addTerrain({ wallsKey }: Terrain): number {
    this.#terrains.set(wallsKey, this.#terrains.size);
    return this.#terrains.size - 1;
  }

  #fill(slot: number, terrain: Terrain): void {
    const table = this.#table;
    const box = this.#box;
    const side = table[slot + SIDE];
    box.minX = (table[slot + COLUMN] - 0.5) * side;
    box.minY = (table[slot + ROW] - 0.5) * side;
    box.maxX = box.minX + 2 * side;
    box.maxY = box.minY + 2 * side;
    table[slot + FIRST] = this.#used;
    this.#ground.wallsIn(box, terrain, this.#add);
    table[slot + END] = this.#used;
  }

  readonly #add = (ax: number, ay: number, bx: number, by: number): void => {
    this.#store.reserveWalls(this.#used + WALL_LENGTH);
    const { walls } = this.#store;
    walls[this.#used++] = ax;
    walls[this.#used++] = ay;
    walls[this.#used++] = bx;
    walls[this.#used++] = by;
  };
}
