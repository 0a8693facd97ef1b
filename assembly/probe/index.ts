// The smallest module that needs all that the kernels need: SIMD and a memory.

export function probe(address: usize): i32 {
  return i8x16.bitmask(v128.load(address));
}
