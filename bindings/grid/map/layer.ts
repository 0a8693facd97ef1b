import {
  ANY_MOVE,
  CLOSED_STEPS,
  EAST,
  EDIT_LOG_LENGTH,
  ENTRIES,
  NEAR_CLOSED_STEP,
  NONE,
  NORTH,
  ROW_SHIFT,
  SOUTH,
  WEST,
} from "../../../assembly/grid/constants";
import { type Box, LINK_BYTES, type MapLayout, writeLink } from "../../generated/grid";
import { entriesNearClosedStep, exitsNearClosedStep } from "./closed-steps";
import { type Lattice, ROWS_AT } from "./lattice";
import { type CellLink, type LinkIndex, NO_LINKS } from "./links";
import type { Memory } from "./memory";
import { pack } from "./points";

/** The count of edits starts again here, to stay a small integer. */
const LAST_EDIT = 0x3fffffff;

let lastId = 0;

/** Each layer has two ids in the cache of jumps: this one, and the next for scans that pass over its stops. */
function newId(): number {
  lastId += 2;
  return lastId;
}

function flipBit(bytes: Uint8Array, at: number, bit: number): void {
  bytes[at + (bit >> 3)] ^= 1 << (bit & 7);
}

/** What every layer needs: four bitboards and the log of edits. */
export function leastBytes(lattice: Lattice): number {
  return 2 * ROWS_AT + 4 * lattice.boardBytes + 4 * EDIT_LOG_LENGTH;
}

/**
 * A map for a unit of one cell, as the kernels read it. It starts as a bitboard of open cells for each straight
 * direction and a log of edits. The other parts are added when first needed, and their offsets are 0 until then: a cost
 * for each cell, a byte of flags for each, four bitboards of stops, and the links.
 */
export class Layer implements MapLayout {
  readonly lattice: Lattice;
  readonly memory: Memory;
  readonly width: number;
  readonly height: number;
  readonly stride: number;
  readonly columnStride: number;
  readonly boardBytes: number;
  readonly rule: number;
  readonly boardsAt = ROWS_AT;
  readonly editLogAt: number;
  stopsAt = 0;
  costsAt = 0;
  flagsAt = 0;
  linksAt = 0;
  linkCount = 0;
  linkIndex: LinkIndex = NO_LINKS;
  /** How many cells have a flag. */
  flagged = 0;
  /** With the count of edits, this tells the cache of jumps which state of which map a list was scanned from. */
  id = newId();
  edits = 0;
  #linkRoom = 0;

  constructor(lattice: Lattice, memory: Memory) {
    this.lattice = lattice;
    this.memory = memory;
    this.width = lattice.width;
    this.height = lattice.height;
    this.stride = lattice.stride;
    this.columnStride = lattice.columnStride;
    this.boardBytes = lattice.boardBytes;
    this.rule = lattice.rule;
    this.editLogAt = ROWS_AT + 4 * lattice.boardBytes;
  }

  get links(): readonly CellLink[] {
    return this.linkIndex.byStart;
  }

  /** Takes the walls, costs, flags and links of a layer of the same lattice. This one must be new. */
  copyFrom(source: Layer): void {
    const { cells } = this.lattice;
    this.memory.open();
    this.setLinks(source.linkIndex);
    this.flagged = source.flagged;
    if (source.flagsAt) this.flagsAt = this.memory.allocate(cells);
    if (source.costsAt) this.addCosts();
    // Making room for either may move the other.
    source.memory.open();
    this.memory.open();
    const copy = (from: number, to: number, length: number): void =>
      this.memory.bytes.set(source.memory.bytes.subarray(from, from + length), to);
    copy(ROWS_AT, ROWS_AT, 4 * this.boardBytes);
    if (source.costsAt) copy(source.costsAt, this.costsAt, 8 * cells);
    if (source.flagsAt) copy(source.flagsAt, this.flagsAt, cells);
  }

  /** For zeroed memory. */
  openAll(): void {
    const { width, height } = this;
    for (const { start, lineBytes, stepX } of this.lattice.bitboards) {
      this.#openLines(ROWS_AT + start, lineBytes, stepX ? width : height, stepX ? height : width);
    }
  }

  /** For a box that is all walls, of at most 24 cells a side. No cache is told. */
  openBox({ left, top, right, bottom }: Box): void {
    const { view } = this.memory;
    for (const board of this.lattice.bitboards) {
      const [length, lines] = board.stepX ? [right - left + 1, bottom - top + 1] : [bottom - top + 1, right - left + 1];
      const first = board.bitAt(board.stepX < 0 ? right : left, board.stepY < 0 ? bottom : top);
      const bits = ((1 << length) - 1) << (first & 7);
      for (let line = 0, at = ROWS_AT + (first >> 3); line < lines; line++, at += board.lineBytes) {
        view.setInt32(at, view.getInt32(at, true) | bits, true);
      }
    }
  }

  openBit(cell: number): number {
    return (this.memory.bytes[ROWS_AT + (cell >> 3)] >> (cell & 7)) & 1;
  }

  /** The same for this cell and those after it. The lowest 25 bits are good. */
  openBitsAt(cell: number): number {
    return this.memory.view.getInt32(ROWS_AT + (cell >> 3), true) >> (cell & 7);
  }

  stopBit(cell: number): number {
    return this.stopsAt && (this.memory.bytes[this.stopsAt + (cell >> 3)] >> (cell & 7)) & 1;
  }

  /** A wall keeps the cost it had. */
  costOf(cell: number): number {
    return this.costsAt ? this.memory.f64[(this.costsAt >> 3) + cell] : 1;
  }

  flagsOf(cell: number): number {
    return this.flagsAt && this.memory.bytes[this.flagsAt + cell];
  }

  /** The 3 × 3 cells round `cell` as nine bits, in reading order. */
  neighbourhood(cell: number): number {
    const { view } = this.memory;
    const address = ROWS_AT + ((cell - 1) >> 3);
    const shift = (cell - 1) & 7;
    const lineBytes = this.stride >> 3;
    const above = (view.getUint16(address - lineBytes, true) >> shift) & 7;
    const level = (view.getUint16(address, true) >> shift) & 7;
    const below = (view.getUint16(address + lineBytes, true) >> shift) & 7;
    return above | (level << 3) | (below << 6);
  }

  /** The directions in which a step may leave, as bits. */
  exits(cell: number): number {
    const exits = this.lattice.moveTable[(ANY_MOVE << ROW_SHIFT) | this.neighbourhood(cell)];
    return this.flagsOf(cell) & NEAR_CLOSED_STEP ? exitsNearClosedStep(this, cell, exits) : exits;
  }

  /** The directions from which a step may come, also out of a wall unless `row` is ANY_MOVE. */
  entries(cell: number, row: number = ENTRIES): number {
    const entries = this.lattice.moveTable[(row << ROW_SHIFT) | this.neighbourhood(cell)];
    return this.flagsOf(cell) & NEAR_CLOSED_STEP ? entriesNearClosedStep(this, cell, entries) : entries;
  }

  /** Turns a wall into open ground, or the reverse. */
  flipOpen(x: number, y: number): void {
    this.#flip(ROWS_AT, x, y);
  }

  /** A stop is a cell that no jump may pass. */
  flipStop(x: number, y: number): void {
    this.stopsAt ||= ROWS_AT + this.memory.allocate(ROWS_AT + 4 * this.boardBytes);
    this.#flip(this.stopsAt, x, y);
  }

  /** Makes room for costs without touching its memory, so each is 0 until it is written. */
  addCosts(): void {
    this.costsAt = this.memory.allocate(8 * this.lattice.cells);
  }

  /** Writes the cost 1 over a box. */
  resetCosts({ left, top, right, bottom }: Box): void {
    for (let y = top; y <= bottom; y++) {
      const first = (this.costsAt >> 3) + this.lattice.cellAt(left, y);
      this.memory.f64.fill(1, first, first + right - left + 1);
    }
  }

  setCost(cell: number, cost: number): void {
    if (this.costsAt === 0) {
      this.addCosts();
      this.memory.f64.fill(1, this.costsAt >> 3, (this.costsAt >> 3) + this.lattice.cells);
    }
    this.memory.f64[(this.costsAt >> 3) + cell] = cost;
  }

  /** Sets the cell's closed steps and link flags. NEAR_CLOSED_STEP follows from them. */
  setFlags(x: number, y: number, flags: number): void {
    const { lattice } = this;
    const cell = lattice.cellAt(x, y);
    this.flagsAt ||= this.memory.allocate(lattice.cells);
    this.writeFlags(cell, flags | (this.flagsOf(cell) & NEAR_CLOSED_STEP));
    for (let nearY = y - 1; nearY <= y + 1; nearY++) {
      for (let nearX = x - 1; nearX <= x + 1; nearX++) {
        if (lattice.contains(nearX, nearY)) this.#noteClosedStepsRound(lattice.cellAt(nearX, nearY));
      }
    }
  }

  /** Writes all the cell's flags as they are given. The layer must have flags. */
  writeFlags(cell: number, flags: number): void {
    this.flagged += +(flags !== 0) - +(this.flagsOf(cell) !== 0);
    this.memory.bytes[this.flagsAt + cell] = flags;
  }

  setLinks(index: LinkIndex): void {
    const count = index.byStart.length;
    if (count > this.#linkRoom) {
      this.linksAt = this.memory.allocate(2 * (2 * count + 1) * LINK_BYTES);
      this.#linkRoom = 2 * count;
    }
    this.linkIndex = index;
    this.linkCount = count;
    if (count === 0) return;
    let at = this.linksAt;
    const add = (cell: number, otherCell: number, cost: number): void => {
      writeLink(this.memory.view, at, { cell, otherCell, cost });
      at += LINK_BYTES;
    };
    for (const { from, to, cost } of index.byStart) add(from, to, cost);
    add(NONE, NONE, 0);
    for (const { from, to, cost } of index.byEnd) add(to, from, cost);
    add(NONE, NONE, 0);
  }

  /** Tells the cache of jumps of a lasting change at this cell. */
  dropJumpsNear(x: number, y: number): void {
    this.memory.view.setInt32(this.editLogAt + 4 * (this.edits & (EDIT_LOG_LENGTH - 1)), pack(x, y), true);
    if (++this.edits === LAST_EDIT) this.dropAllJumps();
  }

  /** Takes a new id, under which nothing is cached. */
  dropAllJumps(): void {
    this.id = newId();
    this.edits = 0;
  }

  /**
   * Shares the cached jumps of a layer with the same walls, flags and stops. After an edit, `dropAllJumps` must follow.
   */
  useJumpsOf({ id, edits, memory, editLogAt }: Layer): void {
    this.id = id;
    this.edits = edits;
    this.memory.bytes.set(memory.bytes.subarray(editLogAt, editLogAt + 4 * EDIT_LOG_LENGTH), editLogAt);
  }

  /**
   * The four bits are those that `Bitboard.bitAt` gives, spelt out since each `blocked` cell is flipped twice a call.
   */
  #flip(boardsAt: number, x: number, y: number): void {
    const { bytes } = this.memory;
    const row = Math.imul(y + 1, this.stride);
    const column = Math.imul(x + 1, this.columnStride);
    flipBit(bytes, boardsAt + EAST * this.boardBytes, row + x + 1);
    flipBit(bytes, boardsAt + SOUTH * this.boardBytes, column + y + 1);
    flipBit(bytes, boardsAt + WEST * this.boardBytes, row + this.width - x);
    flipBit(bytes, boardsAt + NORTH * this.boardBytes, column + this.height - y);
  }

  #noteClosedStepsRound(cell: number): void {
    const flags = this.flagsOf(cell);
    let around = flags;
    for (let direction = 0; direction < 8; direction++) around |= this.flagsOf(this.lattice.neighbour(cell, direction));
    this.writeFlags(cell, around & CLOSED_STEPS ? flags | NEAR_CLOSED_STEP : flags & ~NEAR_CLOSED_STEP);
  }

  /** Writes the first line, then doubles what is written until all are. */
  #openLines(at: number, lineBytes: number, length: number, count: number): void {
    const { bytes } = this.memory;
    const first = at + lineBytes;
    const last = first + ((length + 1) >> 3);
    bytes.fill(255, first, last);
    bytes[last] = (1 << ((length + 1) & 7)) - 1;
    bytes[first] &= ~1;
    for (let done = 1; done < count; done *= 2) {
      bytes.copyWithin(first + done * lineBytes, first, first + Math.min(done, count - done) * lineBytes);
    }
  }
}
