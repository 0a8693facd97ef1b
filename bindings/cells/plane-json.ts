// The stored form of a plane. docs/saving.md describes it.
import { checkWhole, rejectNumber, rejectType } from "../common/checks";
import { checkArray, checkRecord } from "../common/saved";
import { checksumOf, packText, unpackText } from "./packed-text";
import { forEachUnusual, MAX_VALUES, type Plane, planeBytes } from "./plane";
import type { Size } from "./points";

type PlaneJSON = { values: number[] | null; cells: string; checksum: number };
type Check = (name: string, value: number) => number;

/** What each cell of a new grid has. */
export const INITIAL = { walls: 0, costs: 1, terrain: 0, closedSteps: 0 };

export type PlaneName = keyof typeof INITIAL;

export function writePlane({ values, bytes }: Plane): PlaneJSON {
  const cells = packText(bytes);
  return { values, cells, checksum: checksumOf(cells) };
}

function readValues(name: string, values: number[], check: Check): number[] {
  checkWhole(`${name}.length`, checkArray(name, values).length, 1, MAX_VALUES);
  return Array.from(values, (value, index) => check(`${name}[${index}]`, value));
}

export function readPlane(json: Record<PlaneName, PlaneJSON>, key: PlaneName, size: Size, check: Check): Plane {
  const name = `json.${key}`;
  const { values: listed, cells, checksum } = checkRecord(name, json[key]);
  const values = listed === null ? null : readValues(`${name}.values`, listed, check);
  if (typeof cells !== "string") rejectType(`${name}.cells`, cells, "a string");
  if (checksum !== checksumOf(cells)) rejectNumber(`${name}.checksum`, checksum, `that of ${name}.cells`);
  const bytes = unpackText(cells, planeBytes(size, values));
  if (!bytes) {
    throw new RangeError(`Expected ${name}.cells to unpack to ${size.width} × ${size.height} cells, but it does not.`);
  }
  const cellName = `each of ${name}.cells`;
  forEachUnusual(size, { values, bytes }, INITIAL[key], (_x, _y, value) => check(cellName, value));
  return { values, bytes };
}
