// The oracles for collision. They share no code with the library. Boxes are rows of minX, minY, maxX, maxY.

/** Stands for a set of pairs, whatever their order and whichever of the two comes first. */
export interface PairDigest {
  count: number;
  hash: number;
}

export function addPair(digest: PairDigest, a: number, b: number): void {
  const mixed = (Math.imul(Math.min(a, b), 0x9e3779b1) + Math.max(a, b)) | 0;
  digest.count++;
  digest.hash = (digest.hash + Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b)) >>> 0;
}

/** Whether a0, b0, a1, b1, … are exactly the expected pairs. */
export function arePairs(ids: Uint32Array, expected: PairDigest): boolean {
  const digest = { count: 0, hash: 0 };
  for (let at = 0; at < ids.length; at += 2) addPair(digest, ids[at], ids[at + 1]);
  return digest.count === expected.count && digest.hash === expected.hash;
}

/**
 * Sort and sweep along x, in horizontal bands so that a million boxes take only a moment. A pair counts in the band
 * where its overlap begins. Boxes that only touch overlap. Two ids below `staticCount` make no pair.
 */
export function overlappingPairs(boxes: Float64Array, staticCount = 0): PairDigest {
  const count = boxes.length / 4;
  const ids = Array.from({ length: count }, (_, id) => id).sort((a, b) => boxes[4 * a] - boxes[4 * b]);
  const [minX, minY, maxX, maxY] = [0, 1, 2, 3].map(
    (field) => new Float64Array(ids.map((id) => boxes[4 * id + field])),
  );
  const perBand = Math.ceil(10 * Math.sqrt(count));
  const edges = [
    ...new Set(
      minY
        .slice()
        .sort()
        .filter((_, rank) => rank % perBand === 0),
    ),
    Infinity,
  ];

  const digest = { count: 0, hash: 0 };
  for (let band = 0; band < edges.length - 1; band++) {
    const inside: number[] = [];
    for (let row = 0; row < count; row++) if (minY[row] < edges[band + 1] && maxY[row] >= edges[band]) inside.push(row);
    inside.forEach((a, position) => {
      for (let next = position + 1; next < inside.length && minX[inside[next]] <= maxX[a]; next++) {
        const b = inside[next];
        const top = Math.max(minY[a], minY[b]);
        const isPair = top <= Math.min(maxY[a], maxY[b]) && Math.max(ids[a], ids[b]) >= staticCount;
        if (isPair && top >= edges[band]) addPair(digest, ids[a], ids[b]);
      }
    });
  }
  return digest;
}

/** Stands for a small set of ids, whatever their order. It is cheap enough to take inside a timed loop. */
export function idDigest(ids: readonly number[]): number {
  let digest = ids.length;
  for (let at = 0; at < ids.length; at++) digest = addId(digest, ids[at]);
  return digest;
}

export function addId(digest: number, id: number): number {
  return (digest + Math.imul(id, id + 0x3779b1)) | 0;
}

/** By brute force, the ids of the boxes that overlap row `row` of `windows`. */
export function idsInWindow(boxes: Float64Array, windows: Float64Array, row: number): number[] {
  const [minX, minY, maxX, maxY] = windows.subarray(4 * row, 4 * row + 4);
  const ids: number[] = [];
  for (let at = 0; at < boxes.length; at += 4) {
    if (boxes[at] <= maxX && minX <= boxes[at + 2] && boxes[at + 1] <= maxY && minY <= boxes[at + 3]) ids.push(at / 4);
  }
  return ids;
}

export function squaredDistance(boxes: Float64Array, id: number, x: number, y: number): number {
  const dx = Math.max(boxes[4 * id] - x, 0, x - boxes[4 * id + 2]);
  const dy = Math.max(boxes[4 * id + 1] - y, 0, y - boxes[4 * id + 3]);
  return dx * dx + dy * dy;
}

/** By brute force, the `count` least squared distances to a box, rising. Ids would not do, because of ties. */
export function nearestDistances(boxes: Float64Array, x: number, y: number, count: number): number[] {
  const least: number[] = Array(count).fill(Infinity);
  for (let id = 0; id < boxes.length / 4; id++) {
    const distance = squaredDistance(boxes, id, x, y);
    if (distance >= least[count - 1]) continue;
    least[count - 1] = distance;
    least.sort((a, b) => (a < b ? -1 : Number(a > b)));
  }
  return least;
}
