// Goes through the points of a layer's walls that are nearest a point, nearest first, and builds only the tiles it reaches.
import type { Point } from "../../geometry/shapes";
import { OpenList } from "../../paths/open-list";
import type { Cell } from "../build/cell";
import type { Layer } from "../build/layer";
import { WALL } from "../build/outline";
import type { Tile } from "../build/tile";
import { distanceToBox, distanceToEdge, shareAlong } from "../shapes/bounds";
import type { Place } from "./locate";

export interface Nearby extends Place {
  readonly distance: number;
}

export class WallPoints {
  readonly #layer: Layer;
  readonly #point: Point;
  readonly #wants: (leaf: Cell) => boolean;
  readonly #open = new OpenList();
  /** A cell with no edge, or a tile with one of its walls. */
  readonly #owners: (Cell | Tile)[] = [];
  readonly #edges: number[] = [];

  /** Leaves that are not wanted are passed over. */
  constructor(layer: Layer, point: Point, wants: (leaf: Cell) => boolean = () => true) {
    this.#layer = layer;
    this.#point = point;
    this.#wants = wants;
    this.#push(layer.root, -1, 0);
  }

  /** The nearest point of the next wall, unless that is farther than `reach`. */
  next(reach = Infinity): Nearby | undefined {
    while (this.#open.length > 0 && this.#open.leastKey <= reach) {
      const distance = this.#open.leastKey;
      const entry = this.#open.pop();
      if (this.#edges[entry] >= 0) return this.#pointOn(this.#owners[entry] as Tile, this.#edges[entry], distance);
      this.#openCell(this.#owners[entry] as Cell);
    }
    return undefined;
  }

  /** The nearest within `reach` that passes the test. */
  find(test: (place: Nearby) => boolean, reach = Infinity): Nearby | undefined {
    let place = this.next(reach);
    while (place && !test(place)) place = this.next(reach);
    return place;
  }

  #push(owner: Cell | Tile, edge: number, distance: number): void {
    this.#edges.push(edge);
    this.#open.push(this.#owners.push(owner) - 1, distance);
  }

  #openCell(cell: Cell): void {
    const { x, y } = this.#point;
    const children = cell.children();
    for (const child of children ?? []) this.#push(child, -1, distanceToBox(x, y, child));
    if (children || !this.#wants(cell)) return;
    const tile = this.#layer.tileOf(cell);
    const { points, across } = tile;
    for (let edge = 0; edge < across.length; edge++) {
      if (across[edge] !== WALL) continue;
      const end = 2 * tile.after(edge);
      this.#push(
        tile,
        edge,
        distanceToEdge(x, y, points[2 * edge], points[2 * edge + 1], points[end], points[end + 1]),
      );
    }
  }

  #pointOn(tile: Tile, edge: number, distance: number): Nearby {
    const end = 2 * tile.after(edge);
    const [ax, ay, bx, by] = [tile.points[2 * edge], tile.points[2 * edge + 1], tile.points[end], tile.points[end + 1]];
    const { x, y } = this.#point;
    const share = shareAlong(x, y, ax, ay, bx, by);
    // Along a wall that follows an axis, the point's own coordinate is the exact answer.
    const between = (a: number, b: number, own: number, isAlong: boolean): number =>
      share === 0 ? a : share === 1 ? b : isAlong ? own : a + share * (b - a);
    const spots = [{ tile, polygon: tile.polygonOf[edge] }];
    return { x: between(ax, bx, x, ay === by), y: between(ay, by, y, ax === bx), spots, distance };
  }
}
