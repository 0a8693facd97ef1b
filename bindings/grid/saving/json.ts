// The stored form of a grid. docs/saving.md describes it.
import { CLOSED_STEPS } from "../../../assembly/grid/constants";
import { checkChoice, checkWhole, rejectNumber, rejectType } from "../../common/checks";
import { checkArray, checkRecord, readSaved } from "../../common/saved";
import { checkPositive, readLattice } from "../input/lattice";
import { checkKind } from "../input/tiles";
import type { Lattice } from "../map/lattice";
import { MAX_LINKS } from "../map/links";
import { RULES, STEP_X, STEP_Y } from "../map/moves";
import { type Contents, INITIAL, type Link } from "./contents";
import { checksumOf, packText, unpackText } from "./packed-text";
import { forEachUnusual, MAX_VALUES, type Plane, pboardBytes } from "./plane";

const VERSION = 1;

/** What `Grid.toJSON` gives. It opens in every later version. */
export interface GridJSON {
  /** What kind of document this is. */
  format: "gamestruct/grid";
  /** Of the format, not of the package. */
  version: number;
  /** The number of columns. */
  width: number;
  /** The number of rows. */
  height: number;
  /** As in `GridOptions`. */
  diagonals: "never" | "noCornerCutting" | "cornerCutting" | "always";
  /** As in `GridOptions`. */
  straightCost: number;
  /** As in `GridOptions`. */
  diagonalCost: number;
  /** For each cell, packed: 1 for a wall, and 0 for open ground. */
  walls: { values: number[] | null; cells: string; checksum: number };
  /** Each cell's cost, which a wall has too. */
  costs: GridJSON["walls"];
  /** Each cell's kind of terrain. */
  terrain: GridJSON["walls"];
  /** The closed steps out of each cell: the sum of 1 for +x, 2 for +y, 4 for -x and 8 for -y. */
  closedSteps: GridJSON["walls"];
  /** By start and then by end, each in reading order. */
  links: [fromX: number, fromY: number, toX: number, toY: number, cost: number][];
}

type PlaneName = keyof typeof INITIAL;
type Check = (name: string, value: number) => number;

function writePlane({ values, bytes }: Plane): GridJSON[PlaneName] {
  const cells = packText(bytes);
  return { values, cells, checksum: checksumOf(cells) };
}

export function writeJSON({ width, height, rules, walls, costs, terrain, closedSteps, links }: Contents): GridJSON {
  return {
    format: "gamestruct/grid",
    version: VERSION,
    width,
    height,
    ...rules,
    walls: writePlane(walls),
    costs: writePlane(costs),
    terrain: writePlane(terrain),
    closedSteps: writePlane(closedSteps),
    links,
  };
}

function readValues(name: string, values: number[], check: Check): number[] {
  checkWhole(`${name}.length`, checkArray(name, values).length, 1, MAX_VALUES);
  return Array.from(values, (value, index) => check(`${name}[${index}]`, value));
}

function readPlane(json: GridJSON, key: PlaneName, lattice: Lattice, check: Check): Plane {
  const name = `json.${key}`;
  const { values: listed, cells, checksum } = checkRecord(name, json[key]);
  const values = listed === null ? null : readValues(`${name}.values`, listed, check);
  if (typeof cells !== "string") rejectType(`${name}.cells`, cells, "a string");
  if (checksum !== checksumOf(cells)) rejectNumber(`${name}.checksum`, checksum, `that of ${name}.cells`);
  const bytes = unpackText(cells, pboardBytes(lattice, values));
  if (!bytes) {
    throw new RangeError(
      `Expected ${name}.cells to unpack to ${lattice.width} × ${lattice.height} cells, but it does not.`,
    );
  }
  const cellName = `each of ${name}.cells`;
  forEachUnusual(lattice, { values, bytes }, INITIAL[key], (_x, _y, value) => check(cellName, value));
  return { values, bytes };
}

function readClosedSteps(json: GridJSON, lattice: Lattice): Plane {
  const plane = readPlane(json, "closedSteps", lattice, (name, value) => checkWhole(name, value, 0, CLOSED_STEPS));
  forEachUnusual(lattice, plane, INITIAL.closedSteps, (x, y, closed) => {
    for (let side = 0; side < 4; side++) {
      if (!(closed & (1 << side)) || lattice.contains(x + STEP_X[side], y + STEP_Y[side])) continue;
      throw new RangeError(`Expected json.closedSteps to stay on the grid, but the step from ${x}, ${y} leaves it.`);
    }
  });
  return plane;
}

function readLinks(links: Link[], lattice: Lattice): Link[] {
  checkWhole("json.links.length", checkArray("json.links", links).length, 0, MAX_LINKS);
  const seen = new Set<number>();
  return Array.from(links, (link, index) => {
    const name = `json.links[${index}]`;
    if (!(Array.isArray(link) && link.length === 5)) rejectType(name, link, "an array of five numbers");
    const [fromX, fromY, toX, toY] = [lattice.width, lattice.height, lattice.width, lattice.height].map(
      (limit, place) => checkWhole(`${name}[${place}]`, link[place], 0, limit - 1),
    );
    const [from, to] = [lattice.cellAt(fromX, fromY), lattice.cellAt(toX, toY)];
    if (from === to || seen.has(from * lattice.cells + to)) {
      const ends = `${fromX}, ${fromY} to ${toX}, ${toY}`;
      throw new RangeError(`Expected ${name} to join two cells as no link before it does, but it leads from ${ends}.`);
    }
    seen.add(from * lattice.cells + to);
    return [fromX, fromY, toX, toY, checkPositive(`${name}[4]`, link[4])];
  });
}

function readContents(json: GridJSON): Contents {
  // Checked here since, unlike options, none may be left out.
  const rules = {
    diagonals: checkChoice("json.diagonals", json.diagonals, RULES),
    straightCost: checkPositive("json.straightCost", json.straightCost),
    diagonalCost: checkPositive("json.diagonalCost", json.diagonalCost),
  };
  const lattice = readLattice(json.width, json.height, rules);
  return {
    width: lattice.width,
    height: lattice.height,
    rules,
    walls: readPlane(json, "walls", lattice, (name, value) => checkWhole(name, value, 0, 1)),
    costs: readPlane(json, "costs", lattice, checkPositive),
    terrain: readPlane(json, "terrain", lattice, checkKind),
    closedSteps: readClosedSteps(json, lattice),
    links: readLinks(json.links, lattice),
  };
}

/** Checks everything, so that no memory is set aside for the grid of a damaged save. */
export function readJSON(json: GridJSON): Contents {
  return readSaved("grid", VERSION, json, readContents);
}
