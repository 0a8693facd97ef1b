// The nearest edge in each direction from the origin: the lower envelope of the edges, by a merge sort (Hershberger,
// 1989). Edges may cross and overlap in any way.
import { doubled, lengthened } from "../../../common/arrays";
import { bearingOf, WHOLE_TURN, xAt, yAt } from "./bearings";

// The numbers of an edge: its ends in order of bearing, their bearings, and the n of its line n · p = 1. So n · d is
// the inverse of how far the edge is in direction d.
export const FROM_X = 0;
export const FROM_Y = 1;
export const TO_X = 2;
export const TO_Y = 3;
export const FROM_BEARING = 4;
export const TO_BEARING = 5;
const LINE_X = 6;
const LINE_Y = 7;
const EDGE_SIZE = 8;

// An edge is known by the place of its numbers, or is one of these.
/** No edge lies this way. */
export const OPEN = -1;
/** No light goes this way, since a shape touches the origin there. */
export const SHUT = -2;

const FIRST_CAPACITY = 1024;

/** Runs of pieces. A piece is the edge that shows from its bearing to the next, and a run ends at Infinity. */
export class Pieces {
  bearings = new Float64Array(FIRST_CAPACITY);
  edges = new Int32Array(FIRST_CAPACITY);
  length = 0;
  /** Where each run starts. */
  readonly runs: number[] = [];

  clear(): void {
    this.length = this.runs.length = 0;
  }

  makeRoom(count: number): void {
    if (this.length + count <= this.edges.length) return;
    this.bearings = lengthened(this.bearings, 2 * (this.length + count));
    this.edges = lengthened(this.edges, this.bearings.length);
  }
}

export class Horizon {
  edges = new Float64Array(EDGE_SIZE * FIRST_CAPACITY);
  #edgesEnd = 0;
  #pieces = new Pieces();
  #spare = new Pieces();
  #span = 0;
  /** The bearing at which the last run stops. */
  #reached = 0;

  /** Forgets all edges. From now on, only bearings up to `span` count. */
  begin(span: number): void {
    this.#edgesEnd = 0;
    this.#pieces.clear();
    this.#span = span;
    this.#reached = Infinity;
  }

  /** Adds an edge, unless it is seen from behind or end on. Those that come in order of bearing need no merging. */
  addEdge(fromX: number, fromY: number, toX: number, toY: number): void {
    const area = fromX * (toY - fromY) - fromY * (toX - fromX);
    if (!(area > 0)) return;
    const edge = this.#edgesEnd;
    if (edge === this.edges.length) this.edges = doubled(this.edges);
    this.#edgesEnd += EDGE_SIZE;
    const { edges } = this;
    edges[edge + FROM_X] = fromX;
    edges[edge + FROM_Y] = fromY;
    edges[edge + TO_X] = toX;
    edges[edge + TO_Y] = toY;
    edges[edge + FROM_BEARING] = bearingOf(fromX, fromY);
    edges[edge + TO_BEARING] = bearingOf(toX, toY);
    edges[edge + LINE_X] = (toY - fromY) / area;
    edges[edge + LINE_Y] = (fromX - toX) / area;
    this.#cover(edge, edges[edge + FROM_BEARING], edges[edge + TO_BEARING]);
  }

  /** Shuts out all between two directions that are at most half a turn apart. */
  addWedge(fromX: number, fromY: number, toX: number, toY: number): void {
    this.#cover(SHUT, bearingOf(fromX, fromY), bearingOf(toX, toY));
  }

  /** Merges the runs two by two, until there is one. */
  finish(): Pieces {
    while (this.#pieces.runs.length > 1) {
      const [from, into] = [this.#pieces, this.#spare];
      const { runs } = from;
      into.clear();
      // Each piece may be crossed once by another.
      into.makeRoom(2 * from.length);
      // The end of the last run serves as an empty one.
      for (let run = 0; run < runs.length; run += 2)
        this.#merge(from, runs[run], runs[run + 1] ?? from.length - 1, into);
      [this.#pieces, this.#spare] = [into, from];
    }
    return this.#pieces;
  }

  #cover(edge: number, from: number, to: number): void {
    // Nothing spans over half a turn, so ends that are otherwise out of order are so only by rounding.
    const passesZero = from - to > 1;
    if (passesZero) this.#append(edge, from, WHOLE_TURN);
    if (to - from < 3) this.#append(edge, passesZero ? 0 : from, to);
  }

  #append(edge: number, from: number, end: number): void {
    const to = Math.min(end, this.#span);
    if (!(from < to)) return;
    const pieces = this.#pieces;
    pieces.makeRoom(3);
    let at = pieces.length;
    if (from < this.#reached) pieces.runs.push(at);
    else at -= from === this.#reached ? 2 : 1;
    pieces.bearings[at] = from;
    pieces.bearings[at + 1] = to;
    pieces.bearings[at + 2] = Infinity;
    pieces.edges[at] = edge;
    pieces.edges[at + 1] = OPEN;
    pieces.length = at + 3;
    this.#reached = to;
  }

  #merge({ bearings, edges: shown }: Pieces, firstRun: number, secondRun: number, into: Pieces): void {
    const { edges } = this;
    const { bearings: newBearings, edges: newShown } = into;
    let { length } = into;
    into.runs.push(length);
    let one = OPEN;
    let other = OPEN;
    let last = OPEN;
    for (let i = firstRun, j = secondRun, from = Math.min(bearings[i], bearings[j]); from < Infinity; ) {
      if (bearings[i] === from) one = shown[i++];
      if (bearings[j] === from) other = shown[j++];
      const to = bearings[bearings[i] < bearings[j] ? i : j];
      let nearest = one === OPEN || other === SHUT ? other : one;
      if ((one | other) >= 0) {
        // Both are edges. The "lead" is above 0 in the directions in which `one` is the nearer.
        const lineX = edges[one + LINE_X] - edges[other + LINE_X];
        const lineY = edges[one + LINE_Y] - edges[other + LINE_Y];
        const leadAtFrom = lineX * xAt(from) + lineY * yAt(from);
        const leadAtTo = lineX * xAt(to) + lineY * yAt(to);
        if (leadAtFrom * leadAtTo < 0) {
          const crossing = crossingOf(from, to, Math.abs(leadAtFrom), Math.abs(leadAtTo));
          const before = leadAtFrom > 0 ? one : other;
          if (crossing > from && before !== last) {
            newBearings[length] = from;
            newShown[length++] = last = before;
          }
          nearest = crossing < to ? one + other - before : before;
          if (crossing > from) from = crossing;
        } else if (leadAtFrom + leadAtTo < 0) nearest = other;
      }
      newBearings[length] = from;
      newShown[length] = nearest;
      length += +(nearest !== last);
      last = nearest;
      from = to;
    }
    newBearings[length] = Infinity;
    into.length = length + 1;
  }
}

/** Where a lead that changes sides between two bearings is 0. */
function crossingOf(from: number, to: number, leadAtFrom: number, leadAtTo: number): number {
  const bearing = bearingOf(xAt(from) * leadAtTo + xAt(to) * leadAtFrom, yAt(from) * leadAtTo + yAt(to) * leadAtFrom);
  return bearing < from - 1 ? to : bearing;
}
