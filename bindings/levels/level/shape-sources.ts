// Remembers what each shape came from, in a private field that is added to the shape. Users can neither see nor copy it,
// and it goes when the shape does. A WeakMap would do the same, but takes several times as long as making the shapes.
import type { Shape } from "../../index";
import type { ShapeSource } from "./types";

/** What a constructor returns becomes `this` for its subclass, which then puts its fields on that object. */
class Existing {
  constructor(shape: Shape) {
    // biome-ignore lint/correctness/noConstructorReturn: see above
    return shape;
  }
}

class Label extends Existing {
  readonly #owner: ShapeSources;
  readonly #source: ShapeSource;

  constructor(shape: Shape, owner: ShapeSources, source: ShapeSource) {
    super(shape);
    this.#owner = owner;
    this.#source = source;
  }

  static read(shape: object, owner: ShapeSources): ShapeSource | undefined {
    return #owner in shape && shape.#owner === owner ? shape.#source : undefined;
  }
}

/** Those of one level's shapes. */
export class ShapeSources {
  /** Once for each shape. */
  set(shape: Shape, source: ShapeSource): void {
    new Label(shape, this, source);
  }

  get(shape: Shape): ShapeSource | undefined {
    return Label.read(shape, this);
  }
}
