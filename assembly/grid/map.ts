// Reads the map. bindings/grid/map/layer.ts describes the layout, and bindings/grid/map/moves.ts the tables.
import { Span, spanAt } from "../common/memory";
import { ANY_MOVE, MOVE_TABLE_BYTES, ROW_SHIFT } from "./constants";
import { MapLayout } from "./records";

const TABLES = memory.data(4 * MOVE_TABLE_BYTES);
const LAYOUT = memory.data(offsetof<MapLayout>(), 16);
export const STEP_X = spanAt<i8>(memory.data<i8>([1, 0, -1, 0, 1, -1, -1, 1]));
export const STEP_Y = spanAt<i8>(memory.data<i8>([0, 1, 0, -1, 1, 1, -1, -1]));

export let base: usize = 0;
export let rows: usize = 0;
export let stride = 0;
export let moveTable: Span<u8> = spanAt<u8>(0);
export let costs: Span<f64> = spanAt<f64>(0);
/** The address of each cell's flags, or 0 if no cell has any. */
let flags: usize = 0;

export function tableAddress(rule: i32): usize {
  return TABLES + rule * MOVE_TABLE_BYTES;
}

export function layoutAddress(): usize {
  return LAYOUT;
}


@inline
export function layout(): MapLayout {
  return changetype<MapLayout>(LAYOUT);
}

/** Takes up the layout that has been written, for the grid whose memory is at `address`. */
export function bindMap(address: usize): void {
  base = address;
  rows = address + layout().boardsAt;
  stride = layout().stride;
  moveTable = spanAt<u8>(tableAddress(layout().rule));
  costs = spanAt<f64>(address + layout().costsAt);
  flags = layout().flagsAt ? address + layout().flagsAt : 0;
}


@inline
export function cellAt(x: i32, y: i32): i32 {
  return (y + 1) * stride + x + 1;
}


@inline
export function yOf(cell: i32): i32 {
  return <i32>(<u32>cell / <u32>stride) - 1;
}


@inline
export function xOf(cell: i32, y: i32): i32 {
  return cell - (y + 1) * stride - 1;
}


@inline
export function pack(x: i32, y: i32): i32 {
  return (y << 16) | x;
}


@inline
export function bitAt(bitmap: usize, cell: i32): i32 {
  return ((<i32>load<u8>(bitmap + (cell >> 3))) >> (cell & 7)) & 1;
}


@inline
export function flagsOf(cell: i32): i32 {
  return flags ? <i32>load<u8>(flags + cell) : 0;
}

/** The 3 × 3 cells round `cell` as nine bits, in reading order. */
@inline
export function neighbourhood(cell: i32): i32 {
  const address = rows + ((cell - 1) >> 3);
  const shift = (cell - 1) & 7;
  const lineBytes = stride >> 3;
  const above = ((<i32>load<u16>(address - lineBytes)) >> shift) & 7;
  const level = ((<i32>load<u16>(address)) >> shift) & 7;
  const below = ((<i32>load<u16>(address + lineBytes)) >> shift) & 7;
  return above | (level << 3) | (below << 6);
}

/** The directions in which the walls let a step leave a cell. It takes no notice of closed steps. */
@inline
export function movesOf(cell: i32): i32 {
  return moveTable[(ANY_MOVE << ROW_SHIFT) | neighbourhood(cell)];
}
