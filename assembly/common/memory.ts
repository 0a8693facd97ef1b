// Kernels allocate nothing: bindings/backend hands them addresses. These are the ways they read what is there.

/** A run of numbers in memory. The reference is the address of the first. */
@global
@unmanaged
export class Span<T> {

  @inline @operator("[]")
  get(index: i32): T {
    return load<T>(this.addressOf(index));
  }


  @inline @operator("[]=")
  set(index: i32, value: T): void {
    store<T>(this.addressOf(index), value);
  }


  @inline
  addressOf(index: i32): usize {
    return changetype<usize>(this) + ((<usize>index) << alignof<T>());
  }
}


@inline
export function spanAt<T>(address: usize): Span<T> {
  return changetype<Span<T>>(address);
}

/** Grows memory to reach `end`, for output whose size is not known beforehand. False if the host refuses. */
export function growTo(end: usize): bool {
  const missingPages = <i32>((end + 0xffff) >> 16) - memory.size();
  return missingPages <= 0 || memory.grow(missingPages) >= 0;
}

const HOIST_SLOT = memory.data(16, 16);

/**
 * The same vector, for use in a hot loop. V8 moves the sums that make a value down into the loop that uses it, even a
 * constant or a division, and so repeats them each time round. A value that comes from memory stays where it is.
 */
@inline
export function hoisted(value: v128): v128 {
  v128.store(HOIST_SLOT, value);
  return v128.load(HOIST_SLOT);
}

/**
 * The same vector, worked out here. V8 puts off each sum until its result is stored or tested, and in a long run of code
 * without a loop it then runs out of registers for the operands.
 */
@inline
export function pinned(value: v128): v128 {
  v128.store(HOIST_SLOT, value);
  return value;
}
