// Posts are agents that stand and cannot be pushed. The map knows nothing of them.
import { GATHERED, X, Y } from "../../../assembly/crowd/constants";
import type { Circle, Point } from "../../geometry/shapes";
import { distance } from "../routes/waypoint";
import type { Scene } from "./scene";
import type { Walker } from "./walker";

const MAX_POSTS = 512;

/** Its own leader and those of its order that have gathered are what it is making for, and so not in its way. */
function isAim(scene: Scene, { order }: Walker, other: Walker): boolean {
  return other === order?.leader || (other.order === order && scene.has(other, GATHERED));
}

/** The posts that are in a walker's way, in order of id. */
export function postsFor(scene: Scene, walker: Walker): Circle[] {
  const { rows } = scene.store;
  return [...scene.immovables]
    .filter((other) => other !== walker && scene.stands(other) && !isAim(scene, walker, other))
    .sort((a, b) => a.id - b.id)
    .map(({ row, radius }) => ({ x: rows[row + X], y: rows[row + Y], radius }));
}

/** As many of them as a search can take. */
export function nearestPosts(posts: Circle[], place: Point): Circle[] {
  if (posts.length <= MAX_POSTS) return posts;
  const gapTo = (post: Circle): number => distance(post, place) - post.radius;
  const furthest = new Float64Array(posts.map(gapTo)).sort()[MAX_POSTS - 1];
  return posts.filter((post) => gapTo(post) <= furthest);
}
