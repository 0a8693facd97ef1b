import { PackedQuadtree } from "../../bindings";
import { on } from "./backends";

export const pick = (random, values) => values[Math.floor(random() * values.length)];

/** A box, a circle or a point at (x, y), with sizes from `size()`. */
function anyShape(random, x, y, size) {
  const kind = random();
  if (kind < 0.6) return { x, y, width: size(), height: size() };
  return kind < 0.9 ? { x, y, radius: size() / 2 } : { x, y };
}

function scatter(random, side, unit = 1, offset = 0) {
  const place = () => offset + (random() - 0.5) * side * unit;
  return anyShape(random, place(), place(), () => random() * 4 * unit);
}

function lattice(random, side, unit, offset = 0) {
  const step = (most) => Math.floor(random() * most) * unit;
  return anyShape(random, offset + step(side), offset + step(side), () => step(5));
}

/** Each makes one shape, in a world whose `side` keeps the number of overlaps modest. */
export const SCENES = {
  scatter: (random, side) => scatter(random, side),
  "boxes only": (random, side) => ({ x: random() * side, y: random() * side, width: random() * 4, height: 2 }),
  "whole numbers": (random, side) => lattice(random, side, 1),
  tenths: (random, side) => lattice(random, side, 0.1, -0.7),
  distant: (random, side) => scatter(random, side, 1, 1e10),
  "last bits": (random, side) => lattice(random, side, 2 ** -52, 1),
  tiny: (random, side) => scatter(random, side, 1e-200),
  subnormal: (random, side) => lattice(random, side, 2 * Number.MIN_VALUE),
  vast: (random, side) => scatter(random, side, 1e200),
  outliers: (random, side) => scatter(random, side, 1, random() < 0.02 ? pick(random, [1e15, -1e23, 1e39, -1e300]) : 0),
  "nested clusters": (random, side) => {
    const unit = pick(random, [1e-12, 1e-6, 1, 1e6, 1e12]);
    return scatter(random, side / 2, unit, side * unit);
  },
  "some huge": (random, side) => {
    const shape = scatter(random, side);
    return random() < 0.015 ? anyShape(random, shape.x, shape.y, () => side * pick(random, [0.3, 1, 1e40])) : shape;
  },
  "long and thin": (random, side) => {
    const [width, height] = random() < 0.5 ? [side / 6, 0] : [0.01, side / 6];
    return { x: random() * side, y: random() * side, width, height };
  },
  "one line": (random, side) => anyShape(random, (random() * side * side) / 4, 7, () => random() * 4),
  piles: (random, side) => ({ x: Math.floor((random() * side * side) / 600) * 3, y: -0, width: 1, height: 1 }),
};

export const ITEM_OPTIONS = {
  plain: () => ({}),
  "mostly static": (random) => ({ static: random() < 0.8 }),
  bullets: (random) => (random() < 0.8 ? { layer: 2, mask: ~2 } : { layer: pick(random, [1, 1 << 31, 2 ** 31]) }),
  "any bits": (random) => ({
    layer: pick(random, [0, 1, 3, 1 << Math.floor(random() * 32), -1]),
    mask: pick(random, [0, ~1, 2 ** 32 - 1, -1, Math.floor(random() * 2 ** 32)]),
    static: random() < 0.3,
  }),
};

export function treeOptions(random) {
  return {
    touching: random() < 0.6,
    leafSize: pick(random, [undefined, undefined, 1, 3, 16, 1000]),
    maxDepth: pick(random, [undefined, undefined, 0, 2, 30]),
    bounds: pick(random, [undefined, { x: 0, y: 0, width: 10, height: 10 }, { x: -1e9, y: 5, width: 2e9, height: 0 }]),
  };
}

export function packedTree(backend, options = {}) {
  return on(backend, new PackedQuadtree({ ...options, backend }));
}

export function insertShape(tree, { x, y, width = 0, height = 0, radius }, options?) {
  return radius === undefined ? tree.insert(x, y, width, height, options) : tree.insertCircle(x, y, radius, options);
}

export function updateShape(tree, id, { x, y, width = 0, height = 0, radius }) {
  if (radius === undefined) tree.update(id, x, y, width, height);
  else tree.updateCircle(id, x, y, radius);
}

export function queryShape(tree, { x, y, width = 0, height = 0, radius }, options?) {
  return radius === undefined ? tree.query(x, y, width, height, options) : tree.queryCircle(x, y, radius, options);
}

/** Turns shapes into one kind, as a bulk call needs, and packs them in one of the layouts that it takes. */
export function packShapes(random, anyShapes) {
  const layout = pick(random, ["xywh", "minmax", "circle", "box columns", "circle columns", "point columns"]);
  const shapes = anyShapes.map(({ x, y, radius = 0, width = radius, height = radius }) => {
    if (layout === "point columns") return { x, y };
    if (layout === "minmax") return { x, y, width: x + width - x, height: y + height - y };
    return layout.startsWith("circle") ? { x, y, radius: width / 2 } : { x, y, width, height };
  });
  const store = (values) => (random() < 0.5 ? values : Float64Array.from(values));
  if (layout.endsWith("columns")) {
    const fields = Object.keys(shapes[0] ?? { x: 0, y: 0 });
    return { shapes, input: Object.fromEntries(fields.map((field) => [field, store(shapes.map((s) => s[field]))])) };
  }
  const row = layout === "minmax" ? (s) => [s.x, s.y, s.x + s.width, s.y + s.height] : Object.values;
  return { shapes, input: store(shapes.flatMap(row)), options: { format: layout } };
}

/** Fills the shared wasm memory with other trees, so that every earlier one is copied out. */
export function forceEviction() {
  const boxes = Float64Array.from({ length: 4 * 20_000 }, (_, i) => (i % 4 < 2 ? i : 1));
  for (let i = 0; i < 16; i++) packedTree("wasm").load(boxes);
}
