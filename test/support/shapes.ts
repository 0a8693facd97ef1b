import { Polygon, Quadtree } from "../../bindings";
import { on } from "./backends";

export const box = (x, y, width, height) => ({ x, y, width, height });

/** From x and y in turn. */
export function polygon(coordinates, options?) {
  const points = coordinates.flatMap((x, i) => (i % 2 ? [] : [{ x, y: coordinates[i + 1] }]));
  return new Polygon(points, options);
}

/** A tree that holds the shapes as scenery. */
export function scenery(backend, shapes, options = {}) {
  const tree = on(backend, new Quadtree({ ...options, backend }));
  for (const shape of shapes) tree.insert(shape, { static: true });
  return tree;
}
