// The stored form of a grid of hexagons. docs/saving.md describes it.
import { checkKind, checkPositive } from "../cells/costs";
import { checkSides } from "../cells/input";
import { evenPlane, forEachUnusual, type Plane, packPlane } from "../cells/plane";
import { INITIAL, type PlaneName, readPlane, writePlane } from "../cells/plane-json";
import { checkChoice, checkSize, checkWhole } from "../common/checks";
import { readSaved } from "../common/saved";
import type { Point } from "../geometry/shapes";
import { ALL_STEPS, LAYOUTS, Lattice } from "./lattice";
import type { HexMap } from "./map";
import { type Pixels, readOrigin, readSizes, type TileSizes } from "./pixels";

const VERSION = 1;

/** What `HexGrid.toJSON` gives. It opens in every later version. */
export interface HexGridJSON {
  /** What kind of document this is. */
  format: "gamestruct/hex-grid";
  /** Of the format, not of the package. */
  version: number;
  /** The number of columns. */
  width: number;
  /** The number of rows. */
  height: number;
  /** As in `HexGridOptions`. */
  layout: "odd-r" | "even-r" | "odd-q" | "even-q";
  /** As in `HexGridOptions`. */
  tileWidth: number;
  /** As in `HexGridOptions`. */
  tileHeight: number;
  /** As in `HexGridOptions`. */
  sideLength: number;
  /** As in `HexGridOptions`. Left out if it is 0, 0. */
  origin?: Point;
  /** For each cell, packed: 1 for a wall, and 0 for open ground. */
  walls: { values: number[] | null; cells: string; checksum: number };
  /** Each cell's cost, which a wall has too. */
  costs: HexGridJSON["walls"];
  /** Each cell's kind of terrain. */
  terrain: HexGridJSON["walls"];
  /**
   * The closed steps out of each cell, as bits from the lowest: clockwise from the right under pointed tops, and
   * anticlockwise from below under flat ones.
   */
  closedSteps: HexGridJSON["walls"];
}

export function writeJSON(map: HexMap, { sizes, origin }: Pixels): HexGridJSON {
  const { lattice, kinds, closedSteps } = map;
  const planeOf = (valueAt: (cell: number) => number): Plane =>
    packPlane(lattice, (x, y) => valueAt(lattice.cellAt(x, y)));
  return {
    format: "gamestruct/hex-grid",
    version: VERSION,
    width: lattice.width,
    height: lattice.height,
    layout: lattice.layout,
    ...sizes,
    ...(origin.x !== 0 || origin.y !== 0 ? { origin: { ...origin } } : {}),
    walls: writePlane(planeOf((cell) => +(map.costs[cell] === Infinity))),
    costs: writePlane(planeOf((cell) => map.ownCost(cell))),
    terrain: writePlane(kinds ? planeOf((cell) => kinds[cell]) : evenPlane(INITIAL.terrain)),
    closedSteps: writePlane(closedSteps ? planeOf((cell) => closedSteps[cell]) : evenPlane(INITIAL.closedSteps)),
  };
}

interface Contents extends Record<PlaneName, Plane> {
  lattice: Lattice;
  sizes: TileSizes;
  origin: Point;
}

function readClosedSteps(json: HexGridJSON, lattice: Lattice): Plane {
  const plane = readPlane(json, "closedSteps", lattice, (name, value) => checkWhole(name, value, 0, ALL_STEPS));
  forEachUnusual(lattice, plane, INITIAL.closedSteps, (x, y, closed) => {
    for (let side = 0; side < 6; side++) {
      if (!(closed & (1 << side)) || lattice.isOnGrid(lattice.cellAt(x, y) + lattice.steps[side])) continue;
      throw new RangeError(`Expected json.closedSteps to stay on the grid, but the step from ${x}, ${y} leaves it.`);
    }
  });
  return plane;
}

/** Checks everything, so that no memory is set aside for the grid of a damaged save. */
export function readJSON(json: HexGridJSON): Contents {
  return readSaved("hex-grid", VERSION, json, ({ width, height, layout, tileWidth, tileHeight, sideLength }) => {
    checkSides(width, height);
    const lattice = new Lattice(width, height, checkChoice("json.layout", layout, LAYOUTS));
    return {
      lattice,
      // Checked here since, unlike options, none may be left out.
      sizes: readSizes(lattice.hasFlatTops, {
        tileWidth: checkPositive("json.tileWidth", tileWidth),
        tileHeight: checkPositive("json.tileHeight", tileHeight),
        sideLength: checkSize("json.sideLength", sideLength),
      }),
      origin: readOrigin("json.origin", json.origin),
      walls: readPlane(json, "walls", lattice, (name, value) => checkWhole(name, value, 0, 1)),
      costs: readPlane(json, "costs", lattice, checkPositive),
      terrain: readPlane(json, "terrain", lattice, checkKind),
      closedSteps: readClosedSteps(json, lattice),
    };
  });
}

/** `map` is new, and has the same size and layout. */
export function restore(map: HexMap, contents: Contents): void {
  const { lattice } = map;
  const forEachIn = (name: PlaneName, visit: (cell: number, value: number) => void): void =>
    forEachUnusual(lattice, contents[name], INITIAL[name], (x, y, value) => visit(lattice.cellAt(x, y), value));
  // Costs come before walls, since setting a cost opens its cell.
  forEachIn("costs", (cell, cost) => map.setCost(cell, cost));
  forEachIn("walls", (cell) => map.setCost(cell, Infinity));
  forEachIn("terrain", (cell, kind) => map.setKind(cell, kind));
  forEachIn("closedSteps", (cell, closed) => {
    for (let side = 0; side < 6; side++) if (closed & (1 << side)) map.setStep(cell, side, false);
  });
}
