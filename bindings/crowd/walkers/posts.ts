// Posts are agents that stand and cannot be pushed. The map knows nothing of them.
import { GATHERED, X, Y } from "../../../assembly/crowd/constants";
import type { Circle } from "../../geometry/shapes";
import type { Scene } from "./scene";
import type { Walker } from "./walker";

const MAX_POSTS = 512;

/** Its own leader and those of its order that have gathered are what it is making for, and so not in its way. */
function isAim(scene: Scene, { order }: Walker, other: Walker): boolean {
  return other === order?.leader || (other.order === order && scene.has(other, GATHERED));
}

/** The posts that are nearest to a walker, in order of id. */
export function postsNear(scene: Scene, walker: Walker): Circle[] {
  const { rows } = scene.store;
  const gapTo = ({ row, radius }: Walker): number => {
    const dx = rows[row + X] - rows[walker.row + X];
    const dy = rows[row + Y] - rows[walker.row + Y];
    return Math.sqrt(dx * dx + dy * dy) - radius;
  };
  let posts = [...scene.immovables].filter(
    (other) => other !== walker && scene.stands(other) && !isAim(scene, walker, other),
  );
  if (posts.length > MAX_POSTS) {
    const furthest = new Float64Array(posts.map(gapTo)).sort()[MAX_POSTS - 1];
    posts = posts.filter((post) => gapTo(post) <= furthest);
  }
  return posts.sort((a, b) => a.id - b.id).map(({ row, radius }) => ({ x: rows[row + X], y: rows[row + Y], radius }));
}
