/** A seeded source of numbers in [0, 1): a Weyl sequence through the MurmurHash3 finalizer. */
export function seededRandom(seed: number): () => number {
  let state = Math.imul(seed, 0x2c1b3c6d);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** The numbers below `count`, in a random order. */
export function shuffledIds(count: number, random: () => number): Uint32Array {
  const ids = new Uint32Array(count);
  for (let id = 1; id < count; id++) {
    const other = Math.floor(random() * (id + 1));
    ids[id] = ids[other];
    ids[other] = id;
  }
  return ids;
}
