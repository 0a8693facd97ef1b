import { type Trial, trial } from "../harness/types";
import { arePairs, type PairDigest } from "../scenes/pair-oracle";

interface PairFrames {
  frames: { pairs: PairDigest }[];
}

/** Where a contender with callbacks puts its pairs. It has room from the start, so that they cost next to nothing. */
export class PairList {
  readonly ids: Uint32Array;
  length = 0;

  constructor({ frames }: PairFrames) {
    this.ids = new Uint32Array(2 * Math.max(...frames.map(({ pairs }) => pairs.count)) + 2);
  }

  add(a: number, b: number): void {
    this.ids[this.length++] = a;
    this.ids[this.length++] = b;
  }
}

/** Times `findPairs`, which adds the pairs of a frame to `list`. */
export function listTrial(input: PairFrames, list: PairList, findPairs: (frame: number) => void): Trial {
  return trial({
    cases: input.frames.length,
    run(frame) {
      list.length = 0;
      findPairs(frame);
    },
    check: (_, frame) => arePairs(list.ids.subarray(0, list.length), input.frames[frame].pairs),
  });
}
