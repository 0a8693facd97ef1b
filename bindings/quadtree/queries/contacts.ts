import type { Items } from "../store/items";
import { sortPairs } from "./pair-order";
import { copyPairs } from "./pairs";

/** In place of the first id of a remembered pair that has lost an item. */
const BROKEN = 0xffff_ffff;

export interface ContactChanges {
  /** The pairs now, and at the call before, sorted; two ids each, lower first. They are the tracker's own. */
  current: Uint32Array;
  previous: Uint32Array;
  /** Places in `current` of the pairs that began, and in `previous` of those that ended. */
  entered: number[];
  exited: number[];
}

/** Remembers the pairs from one call to the next. */
export class Contacts {
  #pairs: Uint32Array = new Uint32Array(0);
  #time = 0;

  update(items: Items): ContactChanges {
    const previous = this.#pairs;
    const current = copyPairs(items);
    sortPairs(current, 0, current.length, items.idLimit);

    const entered: number[] = [];
    const exited: number[] = [];
    let next = 0;
    for (let at = 0; at < previous.length; at += 2) {
      const a = previous[at];
      const b = previous[at + 1];
      if (this.#isBroken(items, a, b)) {
        exited.push(at);
        continue;
      }
      for (; next < current.length && (current[next] - a || current[next + 1] - b) < 0; next += 2) entered.push(next);
      if (next < current.length && current[next] === a && current[next + 1] === b) next += 2;
      else exited.push(at);
    }
    for (; next < current.length; next += 2) entered.push(next);

    this.#pairs = current;
    this.#time = items.clock;
    return { current, previous, entered, exited };
  }

  /** Follows a change of ids that keeps their order. `previous` then no longer names the items of a broken pair. */
  renumber(items: Items, newIdOf: (id: number) => number): void {
    const pairs = this.#pairs;
    for (let at = 0; at < pairs.length; at += 2) {
      if (this.#isBroken(items, pairs[at], pairs[at + 1])) pairs[at] = BROKEN;
      else for (let side = at; side < at + 2; side++) pairs[side] = newIdOf(pairs[side]);
    }
    this.#time = items.clock;
  }

  #isBroken(items: Items, a: number, b: number): boolean {
    const time = this.#time;
    return a === BROKEN || (items.clock !== time && (items.wasRemovedSince(a, time) || items.wasRemovedSince(b, time)));
  }
}
