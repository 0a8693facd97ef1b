/** The start of a block: where its arrays lie, in bytes from there. */
@unmanaged
export class HeapLayout {
  idsOffset: usize;
  placesOffset: usize;
}
