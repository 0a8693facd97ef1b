// Seeded scenes of boxes, as rows of minX, minY, maxX, maxY, with their right answers.
import { readFileSync } from "node:fs";
import { seededRandom, shuffledIds } from "../support/random";
import { idDigest, idsInWindow, nearestDistances, overlappingPairs, type PairDigest } from "./pair-oracle";
import { roundsFor } from "./priorities";

export interface BoxFrames {
  frames: { boxes: Float64Array; pairs: PairDigest }[];
  /** The ids below it never move, and do not pair with each other. */
  staticCount: number;
}

/** Brute force is too slow for every query, so only every `stride`-th has its answer. */
export interface Sampled<Answer> {
  stride: number;
  answers: Answer[];
}

export interface WindowQueries {
  boxes: Float64Array;
  rounds: {
    windows: Float64Array;
    /** Before query i, id `ids[i]` moves to row i of `to`. */
    moves?: { ids: Uint32Array; to: Float64Array };
    digests: Sampled<number>;
  }[];
}

export interface NearestQueries {
  boxes: Float64Array;
  count: number;
  /** x, y of each query. */
  rounds: { points: Float64Array; distances: Sampled<number[]> }[];
}

type Random = () => number;
/** Gives x, y, width and height of one box, in a world of the given side. */
export type Layout = (random: Random, side: number, id: number) => [number, number, number, number];

/** At this spacing, a box of the usual size overlaps one other on average. */
const worldSide = (count: number) => 20 * Math.sqrt(count);
const usualSize = (random: Random) => 4 + 12 * random();

export const scattered: Layout = (random, side) => [
  random() * side,
  random() * side,
  usualSize(random),
  usualSize(random),
];

/** The layouts that break simple spatial indexes. */
export const HARD_LAYOUTS: Record<string, Layout> = {
  "one outlier at 1e15": (random, side, id) => (id === 0 ? [1e15, 1e15, 8, 8] : scattered(random, side, id)),
  "all moved out to 1e10": (random, side, id) => {
    const [x, y, width, height] = scattered(random, side, id);
    return [x + 1e10, y + 1e10, width, height];
  },
  "tight clusters": (random, side, id) => {
    const place = seededRandom(id % 50);
    const around = () => place() * side * 100 + ((random() + random()) * side) / 15;
    return [around(), around(), usualSize(random), usualSize(random)];
  },
  "1% huge": (random, side, id) =>
    id % 100 === 0 ? [random() * side, random() * side, side / 10, side / 10] : scattered(random, side, id),
  "long and thin": (random, side, id) => {
    const [long, thin] = [50 + 150 * random(), 0.5 + random()];
    return [random() * side, random() * side, id % 2 ? long : thin, id % 2 ? thin : long];
  },
  "all on one line": (random, side) => [(random() * side * side) / 20, 0, usualSize(random), 8],
};

function laidOut(count: number, layout: Layout, random: Random, side = worldSide(count)): Float64Array {
  const boxes = new Float64Array(4 * count);
  for (let id = 0; id < count; id++) {
    const [x, y, width, height] = layout(random, side, id);
    boxes.set([x, y, x + width, y + height], 4 * id);
  }
  return boxes;
}

function withPairs(frames: Float64Array[], staticCount = 0): BoxFrames {
  return { frames: frames.map((boxes) => ({ boxes, pairs: overlappingPairs(boxes, staticCount) })), staticCount };
}

/** Frames that have nothing to do with each other. */
export function freshFrames(count: number, layout: Layout, frameCount = roundsFor(count)): BoxFrames {
  const random = seededRandom(51);
  return withPairs(Array.from({ length: frameCount }, () => laidOut(count, layout, random)));
}

/** Each moving box goes round a circle of its own, about 3 units a frame, so the last frame leads into the first. */
function circling(home: Float64Array, frameCount: number, staticCount: number, random: Random): Float64Array[] {
  const phases = Float64Array.from({ length: home.length / 4 }, () => random() * 2 * Math.PI);
  const radius = 1.5 / Math.sin(Math.PI / frameCount);
  return Array.from({ length: frameCount }, (_, frame) =>
    home.map((value, at) => {
      const id = at >> 2;
      const angle = phases[id] + (2 * Math.PI * frame) / frameCount;
      return id < staticCount ? value : value + radius * (at % 2 ? Math.sin(angle) : Math.cos(angle));
    }),
  );
}

export function movingFrames(movingCount: number, staticCount = 0): BoxFrames {
  const random = seededRandom(52);
  const home = laidOut(staticCount + movingCount, scattered, random);
  return withPairs(
    circling(home, Math.min(roundsFor(movingCount), staticCount ? 8 : 32), staticCount, random),
    staticCount,
  );
}

/** A JSON array of boxes. The second frame has x and y swapped: another input with the same pairs. */
export function readFrames(file: string): BoxFrames {
  const boxes = Float64Array.from((JSON.parse(readFileSync(file, "utf8")) as number[][]).flat());
  return withPairs([boxes, boxes.map((_, at) => boxes[at ^ 1])]);
}

/** Asks for the answers of about a hundred rows, in rising order. */
function sampled<Answer>(queryCount: number, answerTo: (row: number) => Answer): Sampled<Answer> {
  const stride = Math.ceil(queryCount / 100);
  return { stride, answers: Array.from({ length: Math.ceil(queryCount / stride) }, (_, at) => answerTo(at * stride)) };
}

export function shareRight<Answer>(
  { stride, answers }: Sampled<Answer>,
  isRight: (expected: Answer, row: number) => boolean,
): number {
  return answers.filter((expected, at) => isRight(expected, at * stride)).length / answers.length;
}

/** Windows of 40×40, which hold about six boxes. */
export function windowQueries(count: number, queryCount: number): WindowQueries {
  const random = seededRandom(53);
  const boxes = laidOut(count, scattered, random);
  const window: Layout = (_, side) => [random() * side, random() * side, 40, 40];
  const rounds = [0, 1].map(() => {
    const windows = laidOut(queryCount, window, random, worldSide(count));
    const digests = sampled(queryCount, (row) => idDigest(idsInWindow(boxes, windows, row)));
    return { windows, digests };
  });
  return { boxes, rounds };
}

/** Every box in turn takes a step, and its surroundings are queried. The second round brings them all back. */
export function moveAndQuery(count: number): WindowQueries {
  const random = seededRandom(54);
  const [boxes, stepped] = circling(laidOut(count, scattered, random), 2, 0, random);
  const rounds = [
    [boxes, stepped],
    [stepped, boxes],
  ].map(([before, frame]) => {
    const ids = shuffledIds(count, random);
    const to = frame.map((_, at) => frame[4 * ids[at >> 2] + (at & 3)]);
    const windows = to.map((value, at) => value + (at & 2 ? 15 : -15));
    const current = before.slice();
    let moved = 0;
    const digests = sampled(count, (row) => {
      for (; moved <= row; moved++) current.set(to.subarray(4 * moved, 4 * moved + 4), 4 * ids[moved]);
      return idDigest(idsInWindow(current, windows, row));
    });
    return { windows, moves: { ids, to }, digests };
  });
  return { boxes, rounds };
}

/** Each query follows `movesPerQuery` moves. A tenth of the boxes leap to new places, and then leap back. */
export function fewMoves(count: number, movesPerQuery: number): WindowQueries {
  const random = seededRandom(56);
  const side = worldSide(count);
  const boxes = laidOut(count, scattered, random);
  const leaps = count / 10;
  const leapers = shuffledIds(count, random);
  const away = laidOut(leaps, scattered, random, side);
  const ids = Uint32Array.from({ length: 2 * leaps }, (_, row) => leapers[row % leaps]);
  const to = Float64Array.from({ length: 8 * leaps }, (_, at) => away[at] ?? boxes[4 * ids[at >> 2] + (at & 3)]);
  const queryCount = ids.length / movesPerQuery;
  const windows = laidOut(queryCount, () => [random() * side, random() * side, 400, 400], random);
  const current = boxes.slice();
  let moved = 0;
  const digests = sampled(queryCount, (row) => {
    for (; moved < (row + 1) * movesPerQuery; moved++)
      current.set(to.subarray(4 * moved, 4 * moved + 4), 4 * ids[moved]);
    return idDigest(idsInWindow(current, windows, row));
  });
  return { boxes, rounds: [{ windows, moves: { ids, to }, digests }] };
}

export function nearestQueries(boxCount: number, queryCount: number, count: number): NearestQueries {
  const random = seededRandom(55);
  const boxes = laidOut(boxCount, scattered, random);
  const rounds = [0, 1].map(() => {
    const points = Float64Array.from({ length: 2 * queryCount }, () => random() * worldSide(boxCount));
    const distances = sampled(queryCount, (row) =>
      nearestDistances(boxes, points[2 * row], points[2 * row + 1], count),
    );
    return { points, distances };
  });
  return { boxes, count, rounds };
}
