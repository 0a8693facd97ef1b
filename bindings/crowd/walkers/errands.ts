// Agents at rest that are packed too tightly to be pushed aside are sent a little way along the route of the one that
// they hold up. Those at the far end of the passage then go first, and make room for the rest.
import { AWAKE, MASS, RANK } from "../../../assembly/crowd/constants";
import type { Point } from "../../geometry/shapes";
import { squaredGap } from "../ground/walls";
import { distance, type Waypoint } from "../routes/waypoint";
import { rerank, setRank } from "./ranks";
import type { Scene } from "./scene";
import type { Walker } from "./walker";

// Lengths, in radii.
/** How much of the route is cleared. */
const CLEARED = 24;
/** How far past the next turn each is sent, and how far it could walk in the time for which it tries. */
const ERRAND = 3;
const ERRAND_TIME = 15;
/** The stretch that is cleared is as wide as the bodies need, and wider by this share for each check that has failed. */
const WIDENING = 1 / 24;
const MAX_WIDTH = 3;

export function standsFree(scene: Scene, walker: Walker): boolean {
  return scene.stands(walker) && scene.store.rows[walker.row + MASS] < Infinity;
}

function legsOf(from: Point, route: Waypoint, length: number): [Point, Point][] {
  const legs: [Point, Point][] = [];
  let [start, left] = [from, length];
  for (let end: Waypoint | undefined = route; end && !end.viaLink && left > 0; start = end, end = end.next) {
    const whole = distance(start, end);
    const share = Math.min(left / whole, 1);
    if (whole > 0)
      legs.push([start, { x: start.x + share * (end.x - start.x), y: start.y + share * (end.y - start.y) }]);
    left -= whole;
  }
  return legs;
}

export function clearWay(scene: Scene, walker: Walker, route: Waypoint, others: readonly (Walker | undefined)[]): void {
  const legs = legsOf(scene.placeOf(walker), route, CLEARED * walker.radius).reverse();
  const width = Math.min(1 + walker.stalls * WIDENING, MAX_WIDTH);
  for (const other of others) {
    if (!other || other.exit || other === walker.order?.leader || !standsFree(scene, other)) continue;
    const { x, y } = scene.placeOf(other);
    const reach = width * (walker.radius + other.radius);
    const leg = legs.find(([a, b]) => squaredGap(x - a.x, y - a.y, b.x - a.x, b.y - a.y) < reach * reach);
    if (!leg) continue;
    const [a, b] = leg;
    const scale = (ERRAND * walker.radius) / distance(a, b);
    other.exit = { x: b.x + scale * (b.x - a.x), y: b.y + scale * (b.y - a.y) };
    other.errandClock = ERRAND_TIME;
    scene.mark(other, AWAKE, true);
    setRank(scene, other, scene.store.rows[walker.row + RANK]);
  }
}

export function endErrand(scene: Scene, walker: Walker): void {
  if (walker.errandClock <= 0) return;
  walker.errandClock = 0;
  walker.exit = undefined;
  scene.dropWish(walker);
  rerank(scene, walker);
}
