import { lengthened } from "../common/arrays";
import { lowestBit } from "../common/bits";

/** A set of ids that lists them in rising order, in time that follows their number and not the highest of them. */
export class IdSet {
  size = 0;
  /** A bit for each id, and a bit for each word of those that is not 0. */
  #words: Int32Array = new Int32Array(0);
  #groups: Int32Array = new Int32Array(0);

  /** Makes room for the ids below `idLimit`. */
  reserve(idLimit: number): void {
    this.#words = lengthened(this.#words, (idLimit >> 5) + 1);
    this.#groups = lengthened(this.#groups, (idLimit >> 10) + 1);
  }

  has(id: number): boolean {
    return (this.#words[id >> 5] & (1 << id)) !== 0;
  }

  /** False if it was there already. */
  add(id: number): boolean {
    const word = this.#words[id >> 5];
    if (word & (1 << id)) return false;
    if (word === 0) this.#groups[id >> 10] |= 1 << (id >> 5);
    this.#words[id >> 5] = word | (1 << id);
    this.size++;
    return true;
  }

  delete(id: number): void {
    if (!this.has(id)) return;
    this.#words[id >> 5] &= ~(1 << id);
    if (this.#words[id >> 5] === 0) this.#groups[id >> 10] &= ~(1 << (id >> 5));
    this.size--;
  }

  /** Of a set that is not empty. */
  lowest(): number {
    let group = 0;
    while (this.#groups[group] === 0) group++;
    const word = 32 * group + lowestBit(this.#groups[group]);
    return 32 * word + lowestBit(this.#words[word]);
  }

  clear(): void {
    const groups = this.#groups;
    for (let group = 0; this.size > 0 && group < groups.length; group++) {
      if (groups[group] !== 0) this.#words.fill(0, 32 * group, 32 * group + 32);
      groups[group] = 0;
    }
    this.size = 0;
  }

  /** Adds the ids below `count` to an empty set. */
  fill(count: number): void {
    this.#words.fill(-1, 0, count >> 5);
    this.#groups.fill(-1, 0, count >> 10);
    this.#groups[count >> 10] = ~(-1 << (count >> 5));
    this.size = count & ~31;
    for (let id = this.size; id < count; id++) this.add(id);
  }

  /** Visits the ids that are in neither of two sets. The visit may edit any of the three. */
  forEachNotIn(one: IdSet, other: IdSet, visit: (id: number) => void): void {
    for (let group = 0; group < this.#groups.length; group++) {
      for (let used = this.#groups[group]; used; used &= used - 1) {
        const word = 32 * group + lowestBit(used);
        // Past the end of a set's room, a word reads as undefined and so as no bits.
        const absent = this.#words[word] & ~(one.#words[word] | other.#words[word]);
        for (let left = absent; left; left &= left - 1) visit(32 * word + lowestBit(left));
      }
    }
  }

  /** Writes the ids from `start` on, and returns where they end. */
  writeTo(target: Int32Array, start: number): number {
    const words = this.#words;
    const groups = this.#groups;
    const end = start + this.size;
    for (let group = 0, at = start; at < end; group++) {
      for (let used = groups[group]; used; used &= used - 1) {
        const word = 32 * group + lowestBit(used);
        const first = 32 * word;
        if (words[word] === -1) for (let id = first; id < first + 32; id++) target[at++] = id;
        else for (let held = words[word]; held; held &= held - 1) target[at++] = first + lowestBit(held);
      }
    }
    return end;
  }
}
