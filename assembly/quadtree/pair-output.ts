// The list of pairs that a call writes, a batch at a time. It comes last in memory, which grows with it.
import { growTo } from "../common/memory";
import { HAS_CIRCLES, HAS_LAYERS, MAX_BATCH, MAX_PAIRS, NO_TREE, OUT_OF_MEMORY, STRICT } from "./constants";
import { layersAgree, shapesOverlap } from "./overlap";
import { rules, treeOf } from "./state";


@unmanaged
export class Pair {
  lower: i32;
  higher: i32;


  @inline assign(id: i32, otherId: i32): void {
    this.lower = min(id, otherId);
    this.higher = max(id, otherId);
  }
}

export const PAIR_BYTES = offsetof<Pair>();
const BATCH_BYTES = <usize>MAX_BATCH * PAIR_BYTES;

let output: usize;
/** Where the next batch goes. */
export let cursor: usize;
/** While the cursor is below this, there is room for another batch. */
let safeEnd: usize;
/** There are too many pairs for the limit, or for the memory. */
export let stopped: bool;
/** The static tree being joined, if it may hold stale entries. */
let staleTree: i32;

export function startOutput(address: usize): void {
  output = cursor = safeEnd = address;
  stopped = false;
  staleTree = NO_TREE;
}

export function dropStaleEntriesOf(tree: i32): void {
  staleTree = tree;
}

/** Returns the number of pairs, which is past MAX_PAIRS if it gave up there, or else OUT_OF_MEMORY. */
export function finishOutput(): i32 {
  const count = <i32>((cursor - output) / PAIR_BYTES);
  return stopped && count <= MAX_PAIRS ? OUT_OF_MEMORY : count;
}


@inline
export function hasRoom(): bool {
  return cursor < safeEnd || makeRoom();
}

/** Grows the output by an eighth. */
function makeRoom(): bool {
  const wanted = cursor + ((cursor - output) >> 3) + BATCH_BYTES;
  stopped = cursor - output > <usize>MAX_PAIRS * PAIR_BYTES || !growTo(wanted + BATCH_BYTES);
  if (!stopped) safeEnd = min(wanted, output + <usize>(MAX_PAIRS + 1) * PAIR_BYTES);
  return !stopped;
}

/** Takes the pairs from the cursor up to `end`, whose bounds overlap, and keeps those that the rules let pair. */
@inline
export function endBatch(end: usize): void {
  cursor = rules & ~STRICT ? keepTruePairs(cursor, end) : end;
}

function keepTruePairs(start: usize, end: usize): usize {
  let kept = start;
  for (let next = start; next < end; next += PAIR_BYTES) {
    const pair = changetype<Pair>(next);
    if (staleTree != NO_TREE && treeOf(pair.lower) != staleTree && treeOf(pair.higher) != staleTree) continue;
    if (rules & HAS_LAYERS && !layersAgree(pair.lower, pair.higher)) continue;
    const overlaps = !(rules & HAS_CIRCLES) || shapesOverlap(pair.lower, pair.higher);
    store<u64>(kept, load<u64>(next));
    kept += <usize>overlaps * PAIR_BYTES;
  }
  return kept;
}
