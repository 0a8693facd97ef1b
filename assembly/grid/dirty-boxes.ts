// A dirty box holds cells that differ for one run alone: its goals, its blocked cells, or the walls under its start.
// This tells in four loads whether a list of jumps may touch one. Each box has a bit, which those past 64 share. The
// map is cut into strips, and for each strip four masks hold the boxes that start or end on either side of it.
import { spanAt } from "../common/memory";
import { JumpList } from "./jump-cache";
import { layout } from "./map";
import { space } from "./params";
import { Box } from "./records";

const STRIPS = 128;
const MASKS = memory.data(4 * STRIPS * 8, 16);
const leftOf = spanAt<u64>(MASKS);
const rightOf = spanAt<u64>(MASKS + STRIPS * 8);
const above = spanAt<u64>(MASKS + 2 * STRIPS * 8);
const below = spanAt<u64>(MASKS + 3 * STRIPS * 8);
let stripShift = 0;

/** Lists reach one cell past the map, so strips count from there. */
@inline
function stripOf(coordinate: i32): i32 {
  return min(max(coordinate + 1, 0) >> stripShift, STRIPS - 1);
}

export function indexDirtyBoxes(): void {
  const count = space().dirtyBoxCount;
  if (count == 0) return;
  stripShift = 32 - clz((max(layout().width, layout().height) - 1) / STRIPS);
  memory.fill(MASKS, 0, 4 * STRIPS * 8);
  for (let index = 0; index < count; index++) {
    const box = changetype<Box>(space().dirtyBoxes + index * offsetof<Box>());
    const bit = (<u64>1) << (<u64>index);
    // A list depends on the cells next to those that it scanned.
    leftOf[stripOf(box.left - 1)] |= bit;
    rightOf[stripOf(box.right + 1)] |= bit;
    above[stripOf(box.top - 1)] |= bit;
    below[stripOf(box.bottom + 1)] |= bit;
  }
  for (let strip = 1, mirrored = STRIPS - 2; strip < STRIPS; strip++, mirrored--) {
    leftOf[strip] |= leftOf[strip - 1];
    above[strip] |= above[strip - 1];
    rightOf[mirrored] |= rightOf[mirrored + 1];
    below[mirrored] |= below[mirrored + 1];
  }
}


@inline
export function isNearDirtyBox(list: JumpList): bool {
  if (space().dirtyBoxCount == 0) return false;
  const across = leftOf[stripOf(list.right)] & rightOf[stripOf(list.left)];
  return (across & above[stripOf(list.bottom)] & below[stripOf(list.top)]) != 0;
}
