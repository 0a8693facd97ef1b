import { NOT_HELD, ROOT, SPARE_PLACES } from "../../../../assembly/heap/constants";
import { lengthened } from "../../../common/arrays";
import type { HeapKernel } from "../kernel";
import { firstChildOf, type Heap } from "./heap";
import { heapify, removeAt, replace, siftUp } from "./sift";
import { dropFirst, sort } from "./sort";

export class TsKernel implements HeapKernel, Heap {
  keys = new Float64Array(0);
  ids = new Int32Array(0);
  places: Int32Array | undefined;

  reserve(capacity: number, idCapacity: number): void {
    this.keys = lengthened(this.keys, capacity + SPARE_PLACES);
    this.ids = lengthened(this.ids, capacity + SPARE_PLACES);
    if (idCapacity > 0) this.places = lengthened(this.places ?? new Int32Array(0), idCapacity);
  }

  push(length: number, id: number, priority: number): void {
    siftUp(this, ROOT + length, id | 0, priority);
  }

  removeRoot(length: number): number {
    removeAt(this, length, ROOT);
    return this.idAt(ROOT);
  }

  replaceRoot(length: number, id: number, priority: number): void {
    replace(this, length, ROOT, id | 0, priority);
  }

  runnerUp(length: number): number {
    const { keys } = this;
    const last = ROOT + length - 1;
    let best = last;
    for (let child = ROOT + 1; child < Math.min(last, firstChildOf(ROOT + 1)); child++) {
      if (keys[child] < keys[best]) best = child;
    }
    return best;
  }

  set(length: number, id: number, priority: number): number {
    const place = this.placeOf(id);
    if (place === NOT_HELD) siftUp(this, ROOT + length, id, priority);
    else replace(this, length, place, id, priority);
    return place === NOT_HELD ? length + 1 : length;
  }

  remove(length: number, place: number): number {
    return removeAt(this, length, place);
  }

  placeOf(id: number): number {
    return (this.places as Int32Array)[id];
  }

  idAt(place: number): number {
    return this.ids[place] >>> 0;
  }

  priorityAt(place: number): number {
    return this.keys[place];
  }

  pushMany(length: number, ids: ArrayLike<number>, priorities: ArrayLike<number>, sign: number): number {
    const count = ids.length;
    if (this.places) {
      for (let i = 0; i < count; i++) length = this.set(length, ids[i], sign * priorities[i]);
      return length;
    }
    if (count > length) {
      const { keys } = this;
      for (let i = 0; i < count; i++) keys[ROOT + length + i] = sign * priorities[i];
      this.ids.set(ids, ROOT + length);
      heapify(this, length + count);
    } else {
      for (let i = 0; i < count; i++) this.push(length + i, ids[i], sign * priorities[i]);
    }
    return length + count;
  }

  popMany(length: number, ids: Uint32Array): void {
    for (let i = 0; i < ids.length; i++) ids[i] = removeAt(this, length - i, ROOT);
  }

  sort(length: number): void {
    sort(this, length);
  }

  takeSorted(length: number, ids: Uint32Array): void {
    ids.set(this.ids.subarray(ROOT, ROOT + ids.length));
    dropFirst(this, length, ids.length);
  }

  forget(length: number): void {
    for (let place = ROOT; place < ROOT + length; place++) (this.places as Int32Array)[this.ids[place]] = NOT_HELD;
  }

  free(): void {}
}
