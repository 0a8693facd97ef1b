// Kernels allocate nothing: bindings/backend hands them addresses. These are the ways they read what is there.

/** A run of numbers in memory. The reference is the address of the first. */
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
