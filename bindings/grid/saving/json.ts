// The stored form of a grid. docs/saving.md describes it.
import { CLOSED_STEPS } from "../../../assembly/grid/constants";
import { checkKind, checkPositive } from "../../cells/costs";
import { forEachUnusual, type Plane } from "../../cells/plane";
import { INITIAL, readPlane, writePlane } from "../../cells/plane-json";
import { checkChoice, checkWhole, rejectType } from "../../common/checks";
import { checkArray, readSaved } from "../../common/saved";
import { readLattice } from "../input/lattice";
import type { Lattice } from "../map/lattice";
import { MAX_LINKS } from "../map/links";
import { RULES, STEP_X, STEP_Y } from "../map/moves";
import type { Contents, Link } from "./contents";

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
