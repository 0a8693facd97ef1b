// Making a Solid boxes each of its seven numbers, which would be much of a move's time. So they are used again.
import { Solid } from "../../../geometry/solid";

/** More than this many are left to the garbage collector. */
const MAX_KEPT = 256;

/** A stack, since a filter may make a move of its own. */
export class SpareSolids {
  /** Setting this back to an earlier value gives back all that were taken since. */
  taken = 0;
  readonly #solids: Solid[] = [];

  /** At 0, 0 and with no hull. Its core is left as it was. */
  take(): Solid {
    if (this.taken >= MAX_KEPT) return new Solid();
    if (this.taken === this.#solids.length) this.#solids.push(new Solid());
    const solid = this.#solids[this.taken++];
    solid.hull = undefined;
    return solid.moveTo(0, 0);
  }
}

export const spareSolids = /* @__PURE__ */ new SpareSolids();
