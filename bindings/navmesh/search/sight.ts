// Carries what a point sees from polygon to polygon. Its subclasses say what becomes of the corners and intervals found.
import type { Corner, Interval } from "../build/corner";
import type { Layer } from "../build/layer";
import { SEAM, WALL } from "../build/outline";
import type { Tile } from "../build/tile";
import type { Spot } from "../locate/locate";
import { ANGLE_SLACK } from "../tolerances";

export abstract class Sight {
  protected readonly layer: Layer;

  constructor(layer: Layer) {
    this.layer = layer;
  }

  /** The root sees a corner, which lies at dx, dy from it. */
  protected abstract see(root: Corner, corner: Corner, dx: number, dy: number): void;
  /** An interval is left for later. */
  protected abstract defer(interval: Interval): void;
  /** Sight between two rays has entered a polygon. */
  protected abstract enter(root: Corner, tile: Tile, polygon: number, rays: Rays): void;

  /** Looks at the far edges of the polygons round a root. The rays span less than half a turn, or are 0 for all round. */
  protected lookFrom(root: Corner, fan: readonly Spot[], { rightX, rightY, leftX, leftY }: Rays): void {
    const { x, y } = root;
    const { tolerance } = this.layer;
    for (const { tile, polygon } of fan) {
      const { points, across, firstEdges, cornerOf } = tile;
      const end = firstEdges[polygon + 1];
      for (let next = firstEdges[polygon], edge = end - 1; next < end; edge = next++) {
        const px = points[2 * edge] - x;
        const py = points[2 * edge + 1] - y;
        const qx = points[2 * next] - x;
        const qy = points[2 * next + 1] - y;
        const pastRight = rightX * py - rightY * px;
        const pastLeft = leftX * py - leftY * px;
        const corner = cornerOf[edge];
        if (corner && pastRight >= -tolerance && pastLeft <= tolerance) this.see(root, corner, px, py);
        if (across[edge] === WALL || px * qy <= py * qx) continue;
        const isPIn = pastRight >= 0 && pastLeft <= 0;
        if (!(isPIn || (pastRight <= 0 && qx * rightY <= qy * rightX))) continue;
        const isQIn = rightX * qy >= rightY * qx && leftX * qy <= leftY * qx;
        this.defer({
          root,
          tile,
          edge,
          rightX: isPIn ? px : rightX,
          rightY: isPIn ? py : rightY,
          leftX: isQIn ? qx : leftX,
          leftY: isQIn ? qy : leftY,
        });
      }
    }
  }

  /** Looks from a corner between one of its walls and the line of the other, which is where a taut path can go. */
  protected lookRound(root: Corner, fan: readonly Spot[], isFirst: boolean): void {
    let [rightX, rightY] = isFirst ? [-root.secondX, -root.secondY] : [root.secondX, root.secondY];
    const [leftX, leftY] = isFirst ? [root.firstX, root.firstY] : [-root.firstX, -root.firstY];
    // At a sharp corner that is nearly half a turn, so it is taken in two parts.
    if (rightX * leftX + rightY * leftY < -0.9) {
      this.lookFrom(root, fan, raysBetween(rightX, rightY, -rightY, rightX, 2 * ANGLE_SLACK));
      [rightX, rightY] = [-rightY, rightX];
    }
    this.lookFrom(root, fan, raysBetween(rightX, rightY, leftX, leftY, 2 * ANGLE_SLACK));
  }

  protected expand(interval: Interval): void {
    const { root, tile, edge } = interval;
    if (tile.across[edge] !== SEAM) this.#pass(root, tile, tile.across[edge], interval);
    else for (const portal of this.layer.portalsOf(tile, edge)) this.#pass(root, portal.tile, portal.edge, interval);
  }

  /** Goes through the polygon of the edge `entry`. All its corners lie beyond that edge, so two signs place each. */
  #pass(root: Corner, tile: Tile, entry: number, { rightX, rightY, leftX, leftY }: Rays): void {
    const { x, y } = root;
    const { points, across, firstEdges, cornerOf } = tile;
    const polygon = tile.polygonOf[entry];
    const first = firstEdges[polygon];
    const last = firstEdges[polygon + 1] - 1;
    // From the right to the left. Each edge runs from p to q.
    let edge = entry < last ? entry + 1 : first;
    let px = points[2 * edge] - x;
    let py = points[2 * edge + 1] - y;
    // Across a seam, the entry may be only a part of the interval, or none of it.
    const endX = points[2 * entry] - x;
    const endY = points[2 * entry + 1] - y;
    if (rightX * py > rightY * px) {
      rightX = px;
      rightY = py;
    }
    if (leftX * endY < leftY * endX) {
      leftX = endX;
      leftY = endY;
    }
    if (px * endY <= py * endX || rightX * leftY <= rightY * leftX) return;
    this.enter(root, tile, polygon, { rightX, rightY, leftX, leftY });
    for (let isPIn = false; edge !== entry; ) {
      const next = edge < last ? edge + 1 : first;
      const qx = points[2 * next] - x;
      const qy = points[2 * next + 1] - y;
      const pastRight = rightX * qy - rightY * qx;
      const pastLeft = leftX * qy - leftY * qx;
      const corner = cornerOf[next];
      if (corner && pastRight >= 0 && pastLeft <= 0 && next !== entry) this.see(root, corner, qx, qy);
      if (pastRight > 0 && across[edge] !== WALL && leftX * py < leftY * px && px * qy > py * qx) {
        this.defer({
          root,
          tile,
          edge,
          rightX: isPIn ? px : rightX,
          rightY: isPIn ? py : rightY,
          leftX: pastLeft < 0 ? qx : leftX,
          leftY: pastLeft < 0 ? qy : leftY,
        });
      }
      if (pastLeft > 0) return;
      edge = next;
      px = qx;
      py = qy;
      isPIn = pastRight > 0;
    }
  }
}

export type Rays = Pick<Interval, "rightX" | "rightY" | "leftX" | "leftY">;

/** From one unit direction leftward to another, and `slack` radians more on each side. */
export function raysBetween(rightX: number, rightY: number, leftX: number, leftY: number, slack: number): Rays {
  return {
    rightX: rightX + slack * rightY,
    rightY: rightY - slack * rightX,
    leftX: leftX - slack * leftY,
    leftY: leftY + slack * leftX,
  };
}
