/** What occupies a stretch of an arena. */
export interface Resident {
  /** Whether it has gone unused for long enough to make way for another. */
  isIdle(): boolean;
  /** Copies its contents out, as its room is about to be taken. */
  evict(): void;
}

/** A resident's stretch of memory, in a list that is ordered by address. */
export interface Slot {
  readonly resident: Resident | undefined;
  readonly address: number;
  end: number;
  previous: Slot | undefined;
  next: Slot | undefined;
}

/**
 * Decides where blocks go, by next fit: the search for room goes on from where the last one ended, and wraps round.
 * Idle residents count as room, and only those in the way are evicted, so no one call pays for many earlier ones.
 */
export class Arena {
  /** An empty slot at the lowest address, so that every gap follows a slot. */
  readonly #first: Slot;
  #last: Slot;
  /** The next search starts after this slot. */
  #cursor: Slot;

  constructor(address: number) {
    this.#first = { resident: undefined, address, end: address, previous: undefined, next: undefined };
    this.#last = this.#cursor = this.#first;
  }

  /** The slot after which `bytes` fit below `limit` once idle residents have gone; failing that, the topmost. */
  findRoom(bytes: number, limit: number): Slot {
    return roomFrom(this.#cursor, bytes, limit) ?? roomFrom(this.#first, bytes, limit) ?? this.#last;
  }

  /** Puts a resident directly after `previous`, evicting whatever is in the way. */
  insertAfter(previous: Slot, resident: Resident, bytes: number): Slot {
    const end = previous.end + bytes;
    while (previous.next && previous.next.address < end) this.#evict(previous.next);
    const slot = { resident, address: previous.end, end, previous, next: previous.next };
    if (slot.next) slot.next.previous = slot;
    else this.#last = slot;
    previous.next = this.#cursor = slot;
    return slot;
  }

  remove(slot: Slot): void {
    const previous = slot.previous as Slot;
    previous.next = slot.next;
    if (slot.next) slot.next.previous = previous;
    else this.#last = previous;
    if (this.#cursor === slot) this.#cursor = previous;
  }

  /** Returns the slot that all room now follows. */
  evictAll(): Slot {
    while (this.#first.next) this.#evict(this.#first.next);
    return this.#first;
  }

  #evict(slot: Slot): void {
    slot.resident?.evict();
    this.remove(slot);
  }
}

function roomFrom(start: Slot, bytes: number, limit: number): Slot | undefined {
  let lastKept = start;
  for (let slot = start.next; slot; slot = slot.next) {
    if (slot.address - lastKept.end >= bytes) return lastKept;
    if (!slot.resident?.isIdle()) lastKept = slot;
  }
  return limit - lastKept.end >= bytes ? lastKept : undefined;
}
