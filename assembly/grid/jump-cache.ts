// Remembers the jumps found from each cell and direction of arrival, for all grids of an instance. A list is used only
// where scanning again would give the very same one, so the cache saves time and changes no result.
import { Span, spanAt } from "../common/memory";
import { EDIT_LOG_LENGTH, JUMP_CACHE_BYTES, JUMP_INDEX_BYTES } from "./constants";
import { base, layout } from "./map";
import { params, space } from "./params";

/** More than the longest list: four sweeps with two jumps at every step. */
const MAX_LIST_BYTES = 4096;
/** Primes that set the slots of different arrivals, and of different maps, apart. */
const ARRIVAL_SPACING = 61261;
const MAP_SPACING = 7919;


@unmanaged
export class Jump {
  point: i32;
  /** From the low bits up: 8 for the arrival as a node marks it, 6 for sweeping steps, and 18 for straight ones. */
  way: u32;


  @inline get arrival(): i32 {
    return this.way & 255;
  }


  @inline get sweepSteps(): i32 {
    return (this.way >> 8) & 63;
  }


  @inline get straightSteps(): i32 {
    return this.way >> 14;
  }
}

/** Its jumps follow it in memory. */
@unmanaged
export class JumpList {
  /** The bounds of the cells scanned. Those, and the cells next to them, are all that the list depends on. */
  left: i32;
  top: i32;
  right: i32;
  bottom: i32;
  key: i32;
  cacheId: i32;
  /** The map's count of edits when the list was last known to be good. */
  edits: i32;
  end: usize;


  @inline get start(): usize {
    return changetype<usize>(this) + offsetof<JumpList>();
  }


  @inline cover(x: i32, y: i32): void {
    this.left = min(this.left, x);
    this.top = min(this.top, y);
    this.right = max(this.right, x);
    this.bottom = max(this.bottom, y);
  }


  @inline isNear(x: i32, y: i32): bool {
    return ((x + 1 - this.left) | (y + 1 - this.top) | (this.right + 1 - x) | (this.bottom + 1 - y)) >= 0;
  }


  @inline add(point: i32, arrival: i32, steps: i32, distance: i32): void {
    const jump = changetype<Jump>(this.end);
    jump.point = point;
    jump.way = arrival | (steps << 8) | (distance << 14);
    this.end += offsetof<Jump>();
  }
}

/** By slot, the address of a list, or 0. Slot 0 instead counts the bytes of all the lists, which follow the index. */
let index: Span<usize> = spanAt<usize>(0);
let cacheId = 0;
let edits = 0;
/** The points of the latest edits, in a ring. */
let editLog: Span<i32> = spanAt<i32>(0);

export function bindJumpCache(): void {
  index = spanAt<usize>(space().jumpCache);
  cacheId = params().cacheId;
  edits = layout().edits;
  editLog = spanAt<i32>(base + layout().editLogAt);
}

/** A key is a cell and a direction of arrival. Neighbouring cells get neighbouring slots, to share cache lines. */
@inline
function slotOf(key: i32): i32 {
  return max(((key >> 4) + (key & 15) * ARRIVAL_SPACING + cacheId * MAP_SPACING) & (JUMP_INDEX_BYTES / 4 - 1), 1);
}

const PREFETCHED = memory.data(4, 4);

/** Wasm has no prefetch, so this reads the key's slot, and stores what it read lest the read be dropped. */
@inline
export function prefetch(key: i32): void {
  store<usize>(PREFETCHED, index[slotOf(key)]);
}

/** A list that no edit has touched since it was made, or null. */
@inline
export function recall(key: i32): JumpList | null {
  const list = changetype<JumpList>(index[slotOf(key)]);
  if (changetype<usize>(list) == 0 || list.key != key || list.cacheId != cacheId) return null;
  // Layers may share an id, and one of them may be ahead in edits. Compared unsigned, its newer lists are refused too.
  if (<u32>(edits - list.edits) > <u32>EDIT_LOG_LENGTH) return null;
  for (; list.edits < edits; list.edits++) {
    const point = editLog[list.edits & (EDIT_LOG_LENGTH - 1)];
    if (list.isNear(point & 0xffff, point >>> 16)) return null;
  }
  return list;
}

/** An empty list, which the next one overwrites unless it is kept. A full cache starts again. */
export function startList(key: i32, x: i32, y: i32): JumpList {
  if (index[0] > <usize>(JUMP_CACHE_BYTES - JUMP_INDEX_BYTES - MAX_LIST_BYTES))
    memory.fill(index.addressOf(0), 0, JUMP_INDEX_BYTES);
  const list = changetype<JumpList>(index.addressOf(0) + JUMP_INDEX_BYTES + index[0]);
  list.left = list.right = x;
  list.top = list.bottom = y;
  list.key = key;
  list.cacheId = cacheId;
  list.edits = edits;
  list.end = list.start;
  return list;
}

export function keep(list: JumpList): void {
  index[slotOf(list.key)] = changetype<usize>(list);
  index[0] += list.end - changetype<usize>(list);
}
