// The layouts in memory that TypeScript also reads or writes. The build generates its side from these classes.

@unmanaged
export class Box {
  minX: f64;
  minY: f64;
  maxX: f64;
  maxY: f64;


  @inline get low(): v128 {
    return v128.load(changetype<usize>(this));
  }


  @inline get high(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Box>("maxX"));
  }


  @inline assign(low: v128, high: v128): void {
    v128.store(changetype<usize>(this), low);
    v128.store(changetype<usize>(this), high, offsetof<Box>("maxX"));
  }
}

/** A node of the hierarchy. Its box is the tight bounds of all that it holds. */
@unmanaged
export class Node extends Box {
  /** Of a leaf: steps of its quantised bounds per unit of length. */
  scaleX: f64;
  scaleY: f64;
  /** A leaf's first slot, or the first of a branch's two children. */
  first: i32;
  /** 0 for a branch. */
  count: i32;
  /** The unions over all that it holds. */
  layers: i32;
  masks: i32;


  @inline get scale(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Node>("scaleX"));
  }


  @inline get halfPerimeter(): f64 {
    return this.maxX - this.minX + (this.maxY - this.minY);
  }
}

/** An item's entry in the column `measures`. A SIZED box keeps its width and height in `x` and `y`. */
@unmanaged
export class Measures {
  x: f64;
  y: f64;
  radius: f64;
}

/** The start of a quadtree's block: where each column lies in it, in bytes. See bindings/quadtree/kernel/columns.ts. */
@unmanaged
export class Layout {
  bounds: usize;
  slotBounds: usize;
  measures: usize;
  motions: usize;
  updateTimes: usize;
  layers: usize;
  masks: usize;
  slots: usize;
  quantizedBounds: usize;
  roots: usize;
  flags: usize;
  treeOfItem: usize;
  nodes: usize;
  probe: i32;
  slotCount: i32;
}


@unmanaged
export class RowBatch {
  /** The address of the rows. */
  values: usize;
  /** The address of each row's id; 0 if row i is id i. */
  ids: usize;
  /** The rows at `values` are this many, from this one on. */
  count: i32;
  firstRow: i32;
  format: i32;
  /** An update passes over static items, and records motions. */
  isUpdate: bool;
}


@unmanaged
export class BuildParams {
  /** The user's `bounds`, which the first sort divides. */
  worldX: f64;
  worldY: f64;
  worldWidth: f64;
  worldHeight: f64;
  hasWorld: bool;
  rules: i32;
  /** The run of slots that holds the ids. */
  first: i32;
  count: i32;
  /** The tree takes the nodes from this one on. */
  root: i32;
  nodeCapacity: i32;
  slotsPerLeaf: i32;
}


@unmanaged
export class ClosestParams {
  /** No item with a greater key is wanted. */
  maxKey: f64;
  /** The probe's motion. With none the key is a distance, and otherwise a time. */
  dx: f64;
  dy: f64;
  rules: i32;
  treeCount: i32;
  /** How many items at most; 1 or more. */
  maxCount: i32;
}
