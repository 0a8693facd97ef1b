// The mesh of one cell, for one radius. It is made from what is near it alone, and learns of its neighbours later.
import type { Ring } from "../shapes/bounds";
import type { Cell } from "./cell";
import type { Corners } from "./corners";
import { node } from "./noding";
import { CORNER_SIZE, NO_CORNER, outlineOf, SEAM, WALL } from "./outline";
import { mergeTriangles, noPolygons } from "./polygons";
import { type Span, sortedSpansOf } from "./seams";
import { triangulate } from "./triangulate";

/** Where a seam leads: an edge of another tile. */
export interface Portal {
  readonly tile: Tile;
  readonly edge: number;
}

/** Polygons of one tile that are joined within it. The other fields are for `locate/regions.ts`. */
export interface Region {
  readonly tile: Tile;
  readonly seams: number[];
  /** Regions that are known to be joined lead by this to the same one. */
  leader: Region | undefined;
  /** On a leader, once all that are joined to it are known: their cells. */
  extent: Set<Cell> | undefined;
  /** The version of the mesh for which those two hold. */
  version: number;
}

/** What a tile needs of its layer. */
interface TileOwner {
  readonly tolerance: number;
  readonly corners: Corners;
  readonly builds: number;
}

export class Tile {
  readonly cell: Cell;
  /** It depends on the order of building, so it may speed a search but never steer one. */
  readonly serial: number;
  /** The open ground, with the margin. */
  readonly ground: Ring[];
  readonly walls: number[];
  /** By their numbers in the layer. */
  readonly corners: number[] = [];
  // As in `Polygons`.
  readonly firstEdges: Int32Array;
  readonly points: Float64Array;
  readonly polygonOf: Int32Array;
  readonly across: Int32Array;
  readonly cornerOf: Int32Array;
  readonly seams: number[];
  readonly spans: Span[];
  /** For each polygon. */
  readonly regions: Region[];

  /** For each seam, once it has been crossed. */
  portals: (Portal[] | undefined)[];
  /** An edit has changed it, so portals and views that lead here must be found again. */
  isDropped = false;
  /** There was an edit near it, which may have changed the walls that it keeps away from. */
  isSuspect = false;

  constructor(cell: Cell, ground: Ring[], segments: readonly Ring[], { tolerance, corners, builds }: TileOwner) {
    this.cell = cell;
    this.serial = builds;
    this.ground = ground;
    let polygons = noPolygons();
    this.walls = [];
    let directions: number[] = [];
    if (ground.length > 0) {
      const drawing = node(ground, segments, cell, tolerance);
      const triangles = triangulate(drawing, cell, tolerance);
      const outline = outlineOf(drawing, triangles);
      polygons = mergeTriangles(drawing, triangles, outline);
      // A copy sheds the spare room of an array that grew by `push`.
      this.walls = outline.walls.slice();
      directions = outline.corners;
    }
    this.firstEdges = new Int32Array(polygons.firstEdges);
    this.points = new Float64Array(polygons.points);
    this.polygonOf = new Int32Array(polygons.polygonOf);
    this.across = new Int32Array(polygons.across);
    this.cornerOf = new Int32Array(polygons.cornerOf);
    // From the outline's numbers for corners to the layer's.
    const numbers: number[] = new Array(directions.length / CORNER_SIZE).fill(NO_CORNER);
    for (let edge = 0; edge < this.cornerOf.length; edge++) {
      const own = this.cornerOf[edge];
      if (own === NO_CORNER) continue;
      if (numbers[own] === NO_CORNER) {
        numbers[own] = corners.add(this, edge, directions, CORNER_SIZE * own);
        this.corners.push(numbers[own]);
      }
      this.cornerOf[edge] = numbers[own];
    }
    this.seams = [];
    for (let edge = 0; edge < this.across.length; edge++) if (this.across[edge] === SEAM) this.seams.push(edge);
    this.spans = sortedSpansOf(this);
    this.regions = regionsOf(this);
    this.portals = new Array(this.across.length).fill(undefined);
  }

  get polygonCount(): number {
    return this.firstEdges.length - 1;
  }

  /** The next edge round its polygon. */
  after(edge: number): number {
    const polygon = this.polygonOf[edge];
    return edge + 1 < this.firstEdges[polygon + 1] ? edge + 1 : this.firstEdges[polygon];
  }
}

function regionsOf(tile: Tile): Region[] {
  const { firstEdges, across, polygonOf } = tile;
  const regions: Region[] = new Array(tile.polygonCount);
  for (let first = 0; first < regions.length; first++) {
    if (regions[first]) continue;
    const region: Region = { tile, seams: [], leader: undefined, extent: undefined, version: -1 };
    regions[first] = region;
    const found = [first];
    for (const polygon of found) {
      for (let edge = firstEdges[polygon]; edge < firstEdges[polygon + 1]; edge++) {
        if (across[edge] === WALL) continue;
        if (across[edge] === SEAM) region.seams.push(edge);
        else if (!regions[polygonOf[across[edge]]]) {
          regions[polygonOf[across[edge]]] = region;
          found.push(polygonOf[across[edge]]);
        }
      }
    }
  }
  return regions;
}
