// The work that can be done before any query: tiles, seams, views and landmarks.
import { FIRST, SECOND } from "../build/corners";
import type { Layer } from "../build/layer";
import { CornerGraph } from "./corner-graph";
import { Landmarks } from "./landmarks";
import { searchOf } from "./polyanya";
import { HEADER, SIZE, TOO_LONG, type Views } from "./views";

/** In a larger mesh, what each corner sees is left to the searches: it would double the memory, and most is never read. */
const MAX_CORNERS = 100_000;
// Landmarks need every view in full. Past any of these the country is open, and they would cost more than they gain.
const MAX_INTERVALS = 10_000;
const MAX_INTERVALS_PER_CORNER = 200;
const MAX_SIGHTS_PER_CORNER = 64;

export function prepare(layer: Layer): void {
  const search = searchOf(layer);
  if (search.preparedVersion === layer.version) return;
  const tiles = layer.allTiles();
  for (const tile of tiles) for (const seam of tile.seams) layer.portalsOf(tile, seam);
  const corners = tiles.flatMap((tile) => tile.corners);
  const pairs = corners.length > MAX_CORNERS ? undefined : pairsInSight(search.views, corners);
  search.landmarks = pairs && new Landmarks(layer, new CornerGraph(layer.corners, pairs));
  search.preparedVersion = layer.version;
}

/** Makes every view, and lists each corner with each that it sees. Undefined if the views are too long to list. */
function pairsInSight(views: Views, corners: readonly number[]): number[] | undefined {
  const allowance = views.intervalsPassed + MAX_INTERVALS_PER_CORNER * corners.length;
  const pairs: number[] = [];
  let isWhole = true;
  for (const corner of corners) {
    for (const wall of [FIRST, SECOND]) {
      let start = views.find(corner, wall);
      if (isWhole && views.pool[start + SIZE] === TOO_LONG) {
        start = views.scan(corner, wall, Math.min(allowance - views.intervalsPassed, MAX_INTERVALS), Infinity);
      }
      const { pool } = views;
      isWhole &&= pool[start + SIZE] !== TOO_LONG && pairs.length / 2 <= MAX_SIGHTS_PER_CORNER * corners.length;
      for (let at = 1; isWhole && at < pool[start + SIZE]; at += 2) pairs.push(corner, pool[start + HEADER + at]);
    }
  }
  return isWhole ? pairs : undefined;
}
