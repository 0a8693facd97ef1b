// The polygons among a quadtree's items. A kernel knows only their bounds.
import { STATIC } from "../../../assembly/quadtree/constants";
import { lengthened } from "../../common/arrays";
import { type Outline, POSE_SIZE, type PolygonGeometry, ROTATION, Solid, UNSURE } from "../../geometry/solid";
import type { Rows } from "../input/rows";
import { polygonRow } from "../input/shape-encoding";
import type { ItemColumns } from "../kernel/columns";
import { recordMotion, shiftOf } from "../kernel/motion";

export class Polygons {
  /** By id. It is no longer than it needs to be, so it is empty in a quadtree that has held no polygon. */
  readonly #outlines: (Outline | undefined)[] = [];
  /** That of any outline. With it, the pairs that their poses settle never wait for an outline to come from memory. */
  #geometry: PolygonGeometry | undefined = undefined;
  #poses: Float64Array = new Float64Array(0);
  /** By id. Most turning polygons never need a solid, so one is made, or placed again, only when it is asked for. */
  readonly #solids: (Solid | undefined)[] = [];
  #isPlaced: Uint8Array = new Uint8Array(0);

  get mayHoldAny(): boolean {
    return this.#outlines.length > 0;
  }

  outlineOf(id: number): Outline | undefined {
    return id < this.#outlines.length ? this.#outlines[id] : undefined;
  }

  /** The item as an obstacle, if it is a polygon. It is good until the item is next written. */
  solidOf(id: number): Solid | undefined {
    const outline = this.outlineOf(id);
    if (!outline) return undefined;
    if (this.#isPlaced[id]) return this.#solids[id];
    const poses = this.#poses;
    const at = POSE_SIZE * id;
    const solid = this.#solids[id] ?? new Solid();
    this.#solids[id] = outline.geometry.place(solid, outline, poses[at], poses[at + 1], poses[at + ROTATION]);
    this.#isPlaced[id] = 1;
    return solid;
  }

  /** APART or OVERLAPPING if both are polygons and that is quickly seen; otherwise UNSURE. */
  compare(a: number, b: number): number {
    const one = this.outlineOf(a);
    const other = this.outlineOf(b);
    if (one === undefined || other === undefined || this.#geometry === undefined) return UNSURE;
    return this.#geometry.compare(one, POSE_SIZE * a, other, POSE_SIZE * b, this.#poses);
  }

  /** The polygon as it was given. */
  rowOf(id: number, outline: Outline): Rows {
    const at = POSE_SIZE * id;
    return polygonRow(outline, this.#poses[at], this.#poses[at + 1], this.#poses[at + ROTATION]);
  }

  /** Whether the polygon has the x, y and rotation that start at `from`. */
  isAt(id: number, values: Float64Array, from: number): boolean {
    for (let i = 0; i <= ROTATION; i++) if (this.#poses[POSE_SIZE * id + i] !== values[from + i]) return false;
    return true;
  }

  /** Its x, y and rotation start at `from`. An update records the motion. */
  write(
    columns: ItemColumns,
    id: number,
    outline: Outline,
    values: Float64Array,
    from: number,
    isUpdate: boolean,
  ): void {
    if (id >= this.#outlines.length) this.#makeRoom(id);
    const { bounds, flags } = columns;
    const poses = this.#poses;
    const at = POSE_SIZE * id;
    const box = 4 * id;
    const oldFlags = flags[id];
    const minX = bounds[box];
    const minY = bounds[box + 1];
    const maxX = bounds[box + 2];
    const maxY = bounds[box + 3];
    let dx = values[from] - poses[at];
    let dy = values[from + 1] - poses[at + 1];

    poses[at] = values[from];
    poses[at + 1] = values[from + 1];
    poses[at + ROTATION] = values[from + ROTATION];
    outline.geometry.enclose(outline, poses, at, bounds, box);
    flags[id] = oldFlags & STATIC;
    this.#isPlaced[id] = 0;
    // Turning swells and shrinks the bounds, so they tell the motion only when there is nothing better.
    if (this.#outlines[id] !== outline) {
      this.#outlines[id] = outline;
      this.#geometry = outline.geometry;
      dx = shiftOf(minX, maxX, bounds[box], bounds[box + 2]);
      dy = shiftOf(minY, maxY, bounds[box + 1], bounds[box + 3]);
    }
    if (isUpdate) recordMotion(columns, id, oldFlags, dx, dy);
  }

  /** To a lower id that is not held. */
  copy(from: number, to: number): void {
    const outline = this.outlineOf(from);
    if (!outline) return;
    this.#outlines[to] = outline;
    this.#poses.copyWithin(POSE_SIZE * to, POSE_SIZE * from, POSE_SIZE * (from + 1));
    this.#isPlaced[to] = 0;
  }

  forget(id: number): void {
    if (id < this.#outlines.length) this.#outlines[id] = this.#solids[id] = undefined;
  }

  forgetFrom(idLimit: number): void {
    if (idLimit < this.#outlines.length) this.#outlines.length = this.#solids.length = idLimit;
  }

  #makeRoom(id: number): void {
    if (id >= this.#isPlaced.length) {
      const room = id + 1 + (id >> 1);
      this.#poses = lengthened(this.#poses, POSE_SIZE * room);
      this.#isPlaced = lengthened(this.#isPlaced, room);
    }
    while (this.#outlines.length <= id) {
      this.#outlines.push(undefined);
      this.#solids.push(undefined);
    }
  }
}
