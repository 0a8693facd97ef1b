// Collision by brute force. It shares no code with the library.

/** A shape as a box with a radius. A circle's box is its centre. */
export function solidOf({ x, y, width, height, radius }) {
  if (width !== undefined) return { minX: x, minY: y, maxX: x + width, maxY: y + height, radius: 0 };
  return { minX: x, minY: y, maxX: x, maxY: y, radius: radius ?? 0 };
}

const gapX = (a, b) => Math.max(a.minX - b.maxX, b.minX - a.maxX);
const gapY = (a, b) => Math.max(a.minY - b.maxY, b.minY - a.maxY);

export function overlaps(a, b, touching = true) {
  const reach = a.radius + b.radius;
  const [x, y] = [Math.max(gapX(a, b), 0), Math.max(gapY(a, b), 0)];
  if (x > reach || y > reach) return false;
  if (reach === 0) return touching || (gapX(a, b) < 0 && gapY(a, b) < 0);
  // A power of two changes no rounding, and keeps the squares in range.
  const scale = reach > 1e100 ? 2 ** -600 : reach < 1e-100 ? 2 ** 600 : 1;
  const [distance, limit] = [square(x * scale) + square(y * scale), square(reach * scale)];
  return touching ? distance <= limit : distance < limit;
}

const square = (value) => value * value;

/** The distance between two solids; below 0, how deep they are in each other. */
export function separation(a, b) {
  const [x, y] = [gapX(a, b), gapY(a, b)];
  return (x > 0 && y > 0 ? Math.hypot(x, y) : Math.max(x, y)) - a.radius - b.radius;
}

/** How deep `mover` gets into `solid` at most, and when it first enters. Separation is convex along a line. */
export function approach(mover, dx, dy, solid) {
  const at = (t) => separation(solidOf({ ...mover, x: mover.x + t * dx, y: mover.y + t * dy }), solid);
  let [low, high] = [0, 1];
  for (let i = 0; i < 70; i++) {
    const third = (high - low) / 3;
    if (at(low + third) <= at(high - third)) high -= third;
    else low += third;
  }
  const depth = -at(high);
  low = 0;
  for (let i = 0; i < 50; i++) {
    const middle = (low + high) / 2;
    if (at(middle) < 0) high = middle;
    else low = middle;
  }
  return { depth, entry: low, start: at(0) };
}

export function mayPair(a, b) {
  return (a.mask & b.layer) !== 0 && (b.mask & a.layer) !== 0 && !(a.static && b.static);
}

/** What a quadtree should hold. Pairs are written "a,b" and sorted as text. */
export class Model {
  items = new Map();
  #serial = 0;
  #contacts = new Map();

  constructor(touching = true) {
    this.touching = touching;
  }

  add(id, shape, options = {}) {
    const serial = this.#serial++;
    this.items.set(id, { id, serial, layer: 1, mask: -1, static: false, ...options, shape, ...solidOf(shape) });
  }

  move(id, shape) {
    Object.assign(this.items.get(id), { shape }, solidOf(shape));
  }

  candidates({ mask = -1, filter = (_) => true } = {}) {
    return [...this.items.values()].filter((item) => item.layer & mask && filter(item.id)).sort((a, b) => a.id - b.id);
  }

  query(shape, options) {
    const solid = solidOf(shape);
    return this.candidates(options).flatMap((item) => (overlaps(item, solid, this.touching) ? [item.id] : []));
  }

  distanceTo(id, point) {
    return Math.max(0, separation(this.items.get(id), solidOf(point)));
  }

  pairs() {
    return [...this.#pairsBySerial().values()].sort();
  }

  pairsWith(other) {
    const [pairs, theirs] = [[], [...other.items.values()]];
    for (const a of this.items.values()) {
      for (const b of theirs) if (this.#collides(a, b)) pairs.push(`${a.id},${b.id}`);
    }
    return pairs.sort();
  }

  contacts() {
    const [before, now] = [this.#contacts, this.#pairsBySerial()];
    const onlyIn = (one, other) => [...one].flatMap(([key, pair]) => (other.has(key) ? [] : [pair])).sort();
    this.#contacts = now;
    return { entered: onlyIn(now, before), exited: onlyIn(before, now) };
  }

  #pairsBySerial() {
    const [items, pairs] = [[...this.items.values()].sort((a, b) => a.id - b.id), new Map()];
    for (let i = 0; i < items.length; i++) {
      for (let j = i + 1; j < items.length; j++) {
        const [a, b] = [items[i], items[j]];
        if (this.#collides(a, b)) pairs.set(`${a.serial},${b.serial}`, `${a.id},${b.id}`);
      }
    }
    return pairs;
  }

  #collides(a, b) {
    return gapX(a, b) <= a.radius + b.radius && mayPair(a, b) && overlaps(a, b, this.touching);
  }
}

/** Packed pairs in the model's notation. */
export function pairList(packed) {
  return Array.from({ length: packed.length / 2 }, (_, i) => `${packed[2 * i]},${packed[2 * i + 1]}`).sort();
}
