// The tiles for one radius of body. Each is built when it is first asked for, and dropped when an edit may change it.
import type { Bounds } from "../../paths/mesh-ground";
import { ARC_REACH } from "../shapes/arcs";
import { distanceToEdge, edgeMayMeet, norm, type Ring, widened } from "../shapes/bounds";
import { covers, distinct, spineOf } from "../shapes/piece";
import type { Cell } from "./cell";
import { Corners } from "./corners";
import { cutToBox } from "./cut";
import { bandsAlong } from "./grow";
import { WALL_SIZE } from "./outline";
import { edgesFacing, lineBeyond, spanOf } from "./seams";
import { type Portal, Tile } from "./tile";
import { subtract } from "./unite";

export class Layer {
  readonly root: Cell;
  readonly tolerance: number;
  readonly radius: number;
  /** The layer of radius 0, whose walls the others keep away from. */
  readonly base: Layer;
  readonly corners = new Corners();
  /** Grows with each edit that drops a tile. */
  version = 0;
  /** How many tiles it has built in all. */
  builds = 0;

  readonly #tiles = new Map<Cell, Tile>();
  /** The walls that each tile keeps away from. A suspect tile whose walls prove to be the same is used again. */
  readonly #nearWalls = new WeakMap<Tile, number[]>();
  /** The union of a cell's floors, which no edit changes. */
  readonly #floors = new WeakMap<Cell, Ring[]>();

  constructor(root: Cell, tolerance: number, radius: number, base?: Layer) {
    this.root = root;
    this.tolerance = tolerance;
    this.radius = radius;
    this.base = base ?? this;
  }

  tileOf(leaf: Cell): Tile {
    const known = this.#tiles.get(leaf);
    if (known && !known.isSuspect) return known;
    const tile = this.radius === 0 ? this.#fromPieces(leaf) : this.#fromBase(leaf, known);
    tile.isSuspect = false;
    if (tile === known) return tile;
    this.#drop(leaf);
    this.#tiles.set(leaf, tile);
    this.builds++;
    return tile;
  }

  allTiles(): Tile[] {
    return this.root.leavesIn(this.root).map((leaf) => this.tileOf(leaf));
  }

  /** Whether it is still the tile of its cell. */
  isCurrent(tile: Tile): boolean {
    return !tile.isDropped && (!tile.isSuspect || this.tileOf(tile.cell) === tile);
  }

  /** After the pieces of a cell have changed, or it has stopped being a leaf. */
  forget(cell: Cell): void {
    this.version++;
    this.#drop(cell);
    if (this.radius === 0 || this.#tiles.size === 0) return;
    for (const leaf of this.root.knownLeavesIn(this.#withinReach(cell))) {
      const tile = this.#tiles.get(leaf);
      if (tile) tile.isSuspect = true;
    }
  }

  /** Calls back with the walls that may meet the box: each as a list of walls, and its place in that. */
  eachWall(box: Bounds, each: (walls: number[], at: number) => void): void {
    for (const leaf of this.root.leavesIn(box)) {
      const { walls } = this.tileOf(leaf);
      for (let at = 0; at < walls.length; at += WALL_SIZE) {
        if (edgeMayMeet(walls[at], walls[at + 1], walls[at + 2], walls[at + 3], box)) each(walls, at);
      }
    }
  }

  /** The edges that lie across a seam. */
  portalsOf(tile: Tile, seam: number): Portal[] {
    const known = tile.portals[seam];
    let isKnown = known !== undefined;
    for (let i = 0; known && isKnown && i < known.length; i++) isKnown = this.isCurrent(known[i].tile);
    if (!isKnown) tile.portals[seam] = this.#findPortals(tile, seam);
    return tile.portals[seam] as Portal[];
  }

  /** The tile lets go of others, so that those which edits drop do not keep each other alive. */
  #drop(cell: Cell): void {
    const tile = this.#tiles.get(cell);
    if (!tile) return;
    this.#tiles.delete(cell);
    tile.isDropped = true;
    tile.portals = [];
    this.corners.release(tile);
  }

  #withinReach(box: Bounds): Bounds {
    return widened(box, ARC_REACH * this.radius);
  }

  #fromPieces(leaf: Cell): Tile {
    const isBuried = leaf.pieces.some((piece) => !piece.isArea && covers(piece, leaf.outer));
    if (isBuried) return new Tile(leaf, [], [], this);
    const floors = this.#floorsOf(leaf);
    const obstacles: Ring[] = [];
    const segments: Ring[] = [];
    for (const piece of distinct(leaf.pieces.filter(({ isArea }) => !isArea))) {
      if (piece.ring.length > 4) obstacles.push(piece.ring);
      const spine = spineOf(piece, this.tolerance);
      if (spine) segments.push(cutToBox(spine, leaf.outer));
    }
    const ground = obstacles.length > 0 ? subtract(floors, obstacles, leaf.outer, this.tolerance) : floors;
    return new Tile(leaf, ground, segments, this);
  }

  #floorsOf(leaf: Cell): Ring[] {
    let floors = this.#floors.get(leaf);
    if (!floors) {
      const rings = distinct(leaf.pieces.filter(({ isArea }) => isArea)).map(({ ring }) => ring);
      floors = subtract(rings, [], leaf.outer, this.tolerance);
      this.#floors.set(leaf, floors);
    }
    return floors;
  }

  #fromBase(leaf: Cell, suspect: Tile | undefined): Tile {
    const { ground } = this.base.tileOf(leaf);
    const walls = ground.length > 0 ? this.#wallsNear(leaf.outer) : undefined;
    if (!walls) return new Tile(leaf, [], [], this);
    const before = suspect && this.#nearWalls.get(suspect);
    if (suspect && before?.length === walls.length && before.every((value, at) => value === walls[at])) return suspect;
    const left = subtract(ground, bandsAlong(walls, this.radius), leaf.outer, this.base.tolerance);
    const tile = new Tile(leaf, left, [], this);
    this.#nearWalls.set(tile, walls);
    return tile;
  }

  /** Undefined if one wall is too near to all of the box, as it often is for a body that is larger than the tiles. */
  #wallsNear(box: Bounds): number[] | undefined {
    const x = (box.minX + box.maxX) / 2;
    const y = (box.minY + box.maxY) / 2;
    const halfDiagonal = norm(box.maxX - x, box.maxY - y);
    const near: number[] = [];
    let isCovered = false;
    const gather = (walls: number[], at: number): void => {
      const distance = distanceToEdge(x, y, walls[at], walls[at + 1], walls[at + 2], walls[at + 3]);
      isCovered ||= distance + halfDiagonal < this.radius;
      if (distance > halfDiagonal + ARC_REACH * this.radius) return;
      for (let field = 0; field < WALL_SIZE; field++) near.push(walls[at + field]);
    };
    // The tile's own walls are tried first, which spares a huge body from reading the whole map for each tile.
    if (halfDiagonal < this.radius) this.base.eachWall(box, gather);
    near.length = 0;
    if (!isCovered) this.base.eachWall(this.#withinReach(box), gather);
    return isCovered ? undefined : near;
  }

  #findPortals(tile: Tile, seam: number): Portal[] {
    const span = spanOf(tile, seam);
    const portals: Portal[] = [];
    for (const leaf of this.root.leavesIn(lineBeyond(span, tile.cell, this.tolerance))) {
      const other = this.tileOf(leaf);
      for (const edge of edgesFacing(span, other.spans, this.tolerance)) portals.push({ tile: other, edge });
    }
    return portals;
  }
}
