/**
 * The latest edits, for whatever is worked out from a map. Nothing is told of an edit: each reader keeps the `count`
 * that it has read up to, and catches up when it is next used.
 */
export class EditLog<Edit> {
  /** How many edits there have ever been. */
  count = 0;
  readonly #capacity: number;
  readonly #ring: Edit[] = [];

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  add(edit: Edit): void {
    this.#ring[this.count++ % this.#capacity] = edit;
  }

  /**
   * The edits after the first `count`, oldest first. Undefined if some are forgotten, so the reader must start afresh.
   */
  since(count: number): Edit[] | undefined {
    if (this.count - count > this.#capacity) return undefined;
    const edits: Edit[] = [];
    for (let edit = count; edit < this.count; edit++) edits.push(this.#ring[edit % this.#capacity]);
    return edits;
  }
}
