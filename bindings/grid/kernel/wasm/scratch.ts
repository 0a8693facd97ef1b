import {
  JUMP_CACHE_BYTES,
  JUMP_INDEX_BYTES,
  LAST_STAMP,
  OPEN_LIST_BYTES,
  STAMP_STEP,
} from "../../../../assembly/grid/constants";
import { aligned, type Instance } from "../../../backend/instance";

/**
 * The working space of one instance: cached jumps, search nodes or a flood's window, then a run's lists, then the open
 * list.
 */
export class Scratch {
  jumpCache = 0;
  /** Of the nodes or the window. */
  address = 0;
  stamp = 0;
  readonly #instance: Instance<unknown>;
  /**
   * The bytes kept for nodes. The first `#soiled` of them hold what a flood or a move of the scratch left there, and
   * are cleared before a search. The rest hold no mark above `stamp`.
   */
  #nodeBytes = 0;
  #soiled = 0;

  constructor(instance: Instance<unknown>) {
    this.#instance = instance;
  }

  /** Where a run's lists go. */
  get rest(): number {
    return this.address + this.#nodeBytes;
  }

  prepareSearch(nodeBytes: number, listBytes: number): void {
    this.#reserve(nodeBytes, listBytes);
    if (this.stamp === LAST_STAMP) {
      this.#soiled = this.#nodeBytes;
      this.stamp = 0;
    }
    if (this.#soiled > 0) this.#instance.u8.fill(0, this.address, this.address + this.#soiled);
    this.#soiled = 0;
    this.stamp += STAMP_STEP;
  }

  prepareFlood(bytes: number, listBytes: number): void {
    this.#reserve(bytes, listBytes);
    this.#soiled = Math.max(this.#soiled, bytes);
  }

  prepareLists(listBytes: number): void {
    this.#reserve(0, listBytes);
  }

  #reserve(bytes: number, extraBytes: number): void {
    const instance = this.#instance;
    // Memory that nothing has used is zero already, and costs nothing for as long as it is left alone.
    const used = this.address === 0 ? 0 : instance.u8.length;
    const nodeBytes = Math.max(this.#nodeBytes, aligned(bytes));
    const jumpCache = instance.scratch(JUMP_CACHE_BYTES + nodeBytes + extraBytes + OPEN_LIST_BYTES);
    const address = jumpCache + JUMP_CACHE_BYTES;
    if (address !== this.address) instance.u8.fill(0, jumpCache, Math.min(jumpCache + JUMP_INDEX_BYTES, used));
    this.jumpCache = jumpCache;
    if (address !== this.address || nodeBytes > this.#nodeBytes) this.#soiled = Math.min(nodeBytes, used - address);
    this.address = address;
    this.#nodeBytes = nodeBytes;
  }
}
