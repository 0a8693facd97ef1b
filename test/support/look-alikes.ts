import { expect } from "vitest";
import { collide, PackedQuadtree, Polygon, penetration, Quadtree } from "../../bindings";
import { on } from "./backends";

const BOX = { x: 0, y: 0, width: 1, height: 1 };

/** Every way for a shape to get into the library, by name. */
export function callsThatTakeShapes(backend) {
  const tree = (options) => on(backend, new Quadtree({ backend, ...options }));
  const packed = () => on(backend, new PackedQuadtree({ backend }));
  /** A tree whose one item has turned into `shape` since it was inserted. */
  function holding(shape) {
    let current = BOX;
    const holder = tree({ shapeOf: () => current });
    holder.insert("item");
    current = shape;
    return holder;
  }
  const calls = {
    insert: (shape) => tree().insert(shape),
    update: (shape) => holding(shape).update("item"),
    updateAll: (shape) => holding(shape).updateAll(),
    query: (shape) => tree().query(shape),
    insertShape: (shape) => packed().insertShape(shape),
    updateShape: (shape) => [packed()].map((one) => one.updateShape(one.insertShape(BOX), shape)),
    queryShape: (shape) => packed().queryShape(shape),
    collide: (shape) => collide([BOX, shape], () => {}, { backend }),
    "collide across": (shape) => collide([BOX], [shape], () => {}, { backend }),
    "collide by shapeOf": (shape) => collide([1], () => {}, { backend, shapeOf: () => shape }),
    "penetration of a": (shape) => penetration(shape, BOX),
    "penetration of b": (shape) => penetration(BOX, shape),
  };
  for (const cast of ["sweep", "sweepAll", "move"]) {
    calls[cast] = (shape) => tree()[cast](shape, 1, 0);
    calls[`${cast} of an item`] = (shape) => holding(shape)[cast]("item", 1, 0);
    calls[`packed ${cast}`] = (shape) => packed()[cast](shape, 1, 0);
  }
  return Object.entries(calls);
}

export function expectRefused(backend, shape, advice) {
  for (const [name, call] of callsThatTakeShapes(backend)) {
    expect(() => call(shape), name).toThrow(TypeError);
    expect(() => call(shape), name).toThrow(advice);
  }
}

export function expectTaken(backend, shape) {
  for (const [name, call] of callsThatTakeShapes(backend)) expect(() => call(shape), name).not.toThrow();
}

/** The function that the refusal of `shape` gives last, or at `index`, as a reader would paste it. */
export function suggestedShapeOf(shape, index = -1) {
  try {
    penetration(shape, BOX);
  } catch ({ message }) {
    const [source] = message.split("shapeOf: ").slice(1).at(index).split(". ");
    return new Function("Polygon", `return ${source}`)(Polygon);
  }
  throw new Error("The shape was not refused.");
}

/** The box round a shape as a tree holds it, found by sweeping a long wall at it from each side. */
export function boundsInTree(backend, item, shapeOf) {
  const tree = on(backend, new Quadtree({ backend, shapeOf }));
  tree.insert(item);
  const far = 4096;
  const [x, right] = [-far, far].map((at) => tree.sweep({ x: at, y: -far, width: 0, height: 2 * far }, -2 * at, 0).x);
  const [y, bottom] = [-far, far].map((at) => tree.sweep({ x: -far, y: at, width: 2 * far, height: 0 }, 0, -2 * at).y);
  return { x, y, width: right - x, height: bottom - y };
}

export function near({ x, y, width, height }) {
  const [left, top, across, down] = [x, y, width, height].map((value) => expect.closeTo(value, 6));
  return { x: left, y: top, width: across, height: down };
}
