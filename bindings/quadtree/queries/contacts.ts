import type { Items } from "../store/items";
import { hashOfPair } from "./pair-order";
import { copyPairs } from "./pairs";

export interface ContactChanges {
  /** The pairs now, and at the call before; two ids each, lower first. They are the tracker's own. */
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

    // An open-addressed table of the previous pairs, at most half full, that holds each one's place plus one.
    const shift = Math.clz32(previous.length | 1);
    const table = new Int32Array(1 << (32 - shift));
    const wrap = table.length - 1;
    const anyRemoved = items.clock !== this.#time;
    for (let at = 0; at < previous.length; at += 2) {
      const a = previous[at];
      const b = previous[at + 1];
      if (anyRemoved && (items.wasRemovedSince(a, this.#time) || items.wasRemovedSince(b, this.#time))) continue;
      let cell = hashOfPair(a, b) >>> shift;
      while (table[cell] !== 0) cell = (cell + 1) & wrap;
      table[cell] = at + 1;
    }

    const stays = new Uint8Array(previous.length / 2);
    const entered: number[] = [];
    for (let at = 0; at < current.length; at += 2) {
      const a = current[at];
      const b = current[at + 1];
      let cell = hashOfPair(a, b) >>> shift;
      while (table[cell] !== 0 && (previous[table[cell] - 1] !== a || previous[table[cell]] !== b)) {
        cell = (cell + 1) & wrap;
      }
      if (table[cell] === 0) entered.push(at);
      else stays[table[cell] >> 1] = 1;
    }
    const exited: number[] = [];
    for (let pair = 0; pair < stays.length; pair++) if (!stays[pair]) exited.push(2 * pair);

    this.#pairs = current;
    this.#time = items.clock;
    return { current, previous, entered, exited };
  }
}
