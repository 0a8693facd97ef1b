import { STRIDE, X, Y } from "../build/corners";
import type { Layer } from "../build/layer";
import { SEAM, WALL } from "../build/outline";
import type { Portal, Tile } from "../build/tile";
import type { Spot } from "../locate/locate";
import { distanceToEdge } from "../shapes/bounds";

/** The polygons round a point that can be reached from one of them with no wall between. */
export function fanOf(layer: Layer, first: Spot, x: number, y: number): Spot[] {
  const fan = [first];
  for (let i = 0; i < fan.length; i++) {
    const { tile, polygon } = fan[i];
    const { points, across, firstEdges } = tile;
    const end = firstEdges[polygon + 1];
    for (let next = firstEdges[polygon], edge = end - 1; next < end; edge = next++) {
      if (across[edge] === WALL) continue;
      const px = points[2 * edge] - x;
      const py = points[2 * edge + 1] - y;
      const qx = points[2 * next] - x;
      const qy = points[2 * next + 1] - y;
      const slack = layer.tolerance * (Math.abs(qx - px) + Math.abs(qy - py));
      if (px * qy - py * qx > slack || px * qx + py * qy > slack) continue;
      if (across[edge] !== SEAM) {
        add(fan, tile, across[edge]);
        continue;
      }
      // The other tile may have rounded a wall's crossing differently, so its edge need not quite reach the point.
      const portals = layer.portalsOf(tile, edge);
      let reach = Infinity;
      for (const portal of portals) reach = Math.min(reach, distanceTo(portal, x, y) + layer.tolerance);
      for (const portal of portals) if (distanceTo(portal, x, y) <= reach) add(fan, portal.tile, portal.edge);
    }
  }
  return fan;
}

export function fanOfCorner(layer: Layer, corner: number): Spot[] {
  const { tiles, polygons, numbers } = layer.corners;
  const spot = { tile: tiles[corner] as Tile, polygon: polygons[corner] };
  return fanOf(layer, spot, numbers[STRIDE * corner + X], numbers[STRIDE * corner + Y]);
}

function add(fan: Spot[], tile: Tile, edge: number): void {
  const polygon = tile.polygonOf[edge];
  for (const spot of fan) if (spot.polygon === polygon && spot.tile === tile) return;
  fan.push({ tile, polygon });
}

function distanceTo({ tile, edge }: Portal, x: number, y: number): number {
  const { points } = tile;
  const next = tile.after(edge);
  return distanceToEdge(x, y, points[2 * edge], points[2 * edge + 1], points[2 * next], points[2 * next + 1]);
}
