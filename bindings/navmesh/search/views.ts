// What a corner sees nearby is the same in every search, so it is kept until an edit touches one of the tiles in view.
// A search always reads corners' views, kept or new, so what is kept changes no result.
import type { Corner, Interval, View } from "../build/corner";
import type { Layer } from "../build/layer";
import { SEAM } from "../build/outline";
import type { Tile } from "../build/tile";
import { norm } from "../shapes/bounds";
import { ANGLE_SLACK } from "../tolerances";
import { fanOf } from "./fan";
import { Sight } from "./sight";

// No view is kept that has more, so that open country, where sight is long, costs no more than a town.
const MAX_TILES = 24;
const MAX_INTERVALS = 200;

export function viewOf(layer: Layer, corner: Corner, isFirst: boolean): View {
  const known = isFirst ? corner.firstView : corner.secondView;
  if (known && (known.version === layer.version || !known.tiles.some((tile) => tile.isStale))) {
    known.version = layer.version;
    return known;
  }
  const view = new Scan(layer).run(corner, isFirst);
  if (isFirst) corner.firstView = view;
  else corner.secondView = view;
  return view;
}

class Scan extends Sight {
  readonly #tiles: Tile[] = [];
  readonly #intervals: Interval[] = [];
  readonly #seen: { corner: Corner; cosine: number; distance: number }[] = [];
  #wallX = 0.5;
  #wallY = 0.5;

  run(root: Corner, isFirst: boolean): View {
    const { layer } = this;
    this.#wallX = isFirst ? root.firstX : root.secondX;
    this.#wallY = isFirst ? root.firstY : root.secondY;
    const fan = fanOf(layer, root, root.x, root.y);
    for (const { tile } of fan) this.#cover(tile);
    this.lookRound(root, fan, isFirst);
    for (const interval of this.#intervals) {
      if (this.#tiles.length > MAX_TILES || this.#intervals.length > MAX_INTERVALS) {
        return { isWhole: false, corners: [], measures: [], tiles: this.#tiles.slice(), version: layer.version };
      }
      const { tile, edge } = interval;
      if (tile.across[edge] === SEAM) for (const portal of layer.portalsOf(tile, edge)) this.#cover(portal.tile);
      this.expand(interval);
    }
    const seen = this.#seen.sort((a, b) => b.cosine - a.cosine);
    const measures: number[] = [];
    for (const { cosine, distance } of seen) measures.push(cosine, distance);
    const corners = seen.map(({ corner }) => corner);
    return { isWhole: true, corners, measures: measures.slice(), tiles: this.#tiles.slice(), version: layer.version };
  }

  protected see(_root: Corner, corner: Corner, dx: number, dy: number): void {
    const { tolerance } = this.layer;
    const distance = norm(dx, dy);
    if (distance <= tolerance / 2 || !corner.isTangent(dx, dy, tolerance + ANGLE_SLACK * distance)) return;
    this.#seen.push({ corner, cosine: (dx * this.#wallX + dy * this.#wallY + tolerance) / distance, distance });
  }

  protected defer(interval: Interval): void {
    this.#intervals.push(interval);
  }

  protected enter(): void {}

  #cover(tile: Tile): void {
    if (!this.#tiles.includes(tile)) this.#tiles.push(tile);
  }
}
