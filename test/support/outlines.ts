// Outlines on the edge of what doubles can tell apart, and a check that pieces cover one.
const edgesOf = (ring) => ring.map((from, i) => [from, ring[(i + 1) % ring.length]]);

/** The sign of a turn, with no rounding: whole numbers of 2^-200 hold every coordinate made here. */
function exactTurn(a, b, c) {
  const rough = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  const size = Math.abs((b.x - a.x) * (c.y - a.y)) + Math.abs((b.y - a.y) * (c.x - a.x));
  if (Math.abs(rough) > 1e-14 * size) return Math.sign(rough);
  const [ax, ay, bx, by, cx, cy] = [a.x, a.y, b.x, b.y, c.x, c.y].map((value) => BigInt(value * 2 ** 200));
  return Math.sign(Number((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)));
}

function liesOn(point, [a, b]) {
  const isWithin = (axis) => Math.min(a[axis], b[axis]) <= point[axis] && point[axis] <= Math.max(a[axis], b[axis]);
  return isWithin("x") && isWithin("y") && exactTurn(a, b, point) === 0;
}

const straddles = ([a, b], [c, d]) => exactTurn(a, b, c) * exactTurn(a, b, d) < 0;
const cross = (one, other) => straddles(one, other) && straddles(other, one);

/** Exactly: no two edges cross, and no corner lies on any edge but its own two. */
function isSimple(ring) {
  const edges = edgesOf(ring);
  return edges.every(
    (edge, i) =>
      ring.every((point) => edge.includes(point) || !liesOn(point, edge)) &&
      edges.slice(0, i).every((other) => !cross(edge, other)),
  );
}

/** Reverses stretches of the ring until no edges cross. Each reversal shortens it, so this ends. */
function untangle(ring) {
  for (let isTangled = true; isTangled; ) {
    isTangled = false;
    for (let i = 0; i < ring.length; i++) {
      for (let j = i + 2; j < ring.length; j++) {
        if (!cross([ring[i], ring[i + 1]], [ring[j], ring[(j + 1) % ring.length]])) continue;
        ring.splice(i + 1, j - i, ...ring.slice(i + 1, j + 1).reverse());
        isTangled = true;
      }
    }
  }
  return ring;
}

/** A simple outline whose points are nearly in line, nearly repeated and nearly on other edges. */
export function delicateOutline(random) {
  const below = (limit) => Math.floor(random() * limit);
  const pick = (...choices) => choices[below(choices.length)];
  for (;;) {
    const side = 2 + below(6);
    const rough = pick(
      () => untangle(Array.from({ length: 3 + below(14) }, () => ({ x: below(side), y: below(side) }))),
      () => [
        { x: side, y: 50 },
        { x: 0, y: 50 },
        { x: 0, y: 0 },
        { x: side, y: 0.3 * side },
      ],
      () => Array.from({ length: 3 * side }, (_, i) => polar(1 + below(2), (2 * Math.PI * i) / (3 * side))),
    )();
    const cuts = pick(1, 1, 3, 8);
    const finer = edgesOf(rough).flatMap(([a, b]) => {
      const count = 1 + below(cuts);
      const along = (step) => ({ x: a.x + ((b.x - a.x) * step) / count, y: a.y + ((b.y - a.y) * step) / count });
      return Array.from({ length: count }, (_, step) => Array(pick(1, 1, 1, 1, 1, 2, 3)).fill(along(step))).flat();
    });
    const turn = polar(pick(1, 0.1, 37), pick(0, 0, 7 * random()));
    const shift = pick(0, 0, 0, -3, 1000);
    const noise = (1 + Math.abs(shift)) * 10 ** -(8 + below(9));
    const jitter = () => pick(0, noise, -noise, noise * (random() - 0.5), noise * 30 * (random() - 0.5));
    const placed = finer.map(({ x, y }) => ({
      x: shift + turn.x * x - turn.y * y + jitter(),
      y: turn.y * x + turn.x * y + jitter(),
    }));
    const outline = untangle(placed.filter((a, i) => !placed.slice(0, i).some((b) => a.x === b.x && a.y === b.y)));
    if (outline.length > 2 && extentOf(outline) > 0.01 && isSimple(outline))
      return random() < 0.5 ? outline : outline.reverse();
  }
}

const polar = (length, angle) => ({ x: length * Math.cos(angle), y: length * Math.sin(angle) });
const extentOf = (ring) => Math.max(...ring.map(({ x, y }) => Math.hypot(x - ring[0].x, y - ring[0].y)));

function areaOf(ring) {
  const [o] = ring;
  return (
    Math.abs(edgesOf(ring).reduce((sum, [a, b]) => sum + (a.x - o.x) * (b.y - o.y) - (a.y - o.y) * (b.x - o.x), 0)) / 2
  );
}

/** 0 inside the ring. */
function distanceTo(ring, { x, y }) {
  let [least, isInside] = [Infinity, false];
  for (const [a, b] of edgesOf(ring)) {
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const t = Math.max(0, Math.min(1, ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy)));
    least = Math.min(least, Math.hypot(a.x + t * dx - x, a.y + t * dy - y));
    if (a.y > y !== b.y > y && x < a.x + ((y - a.y) * dx) / dy) isInside = !isInside;
  }
  return isInside ? 0 : least;
}

/** What is wrong with the pieces, which are rings, as a cover of the outline; undefined if nothing. */
export function faultOfCover(outline, pieces) {
  const slack = 1e-11 * Math.max(...outline.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]));
  const surplus = pieces.reduce((sum, piece) => sum + areaOf(piece), 0) - areaOf(outline);
  if (Math.abs(surplus) > 10 * slack * extentOf(outline)) return `The pieces have ${surplus} more area.`;
  const between = (a, b, t) => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });
  const probesOf = (ring) =>
    edgesOf(ring).flatMap(([a, b]) => [a, between(a, b, 0.37), between(between(a, b, 0.5), ring[0], 0.3)]);
  const bare = probesOf(outline).find(
    (point) => distanceTo(outline, point) <= slack / 100 && pieces.every((piece) => distanceTo(piece, point) > slack),
  );
  if (bare) return `No piece covers ${bare.x}, ${bare.y}.`;
  const stray = pieces.flatMap(probesOf).find((point) => distanceTo(outline, point) > slack);
  return stray && `A piece covers ${stray.x}, ${stray.y}, which is outside.`;
}
