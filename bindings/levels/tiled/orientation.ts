// Where Tiled's renderers put cells and objects, in each orientation.
import type { Point, Rect } from "../../index";
import { StaggeredTiling } from "../cells/staggered";
import { Lattice, type Size, type Tiling } from "../cells/tiling";
import type { Fields } from "../files/fields";
import { apply, isometric, scaling, type Transform } from "../geometry/transform";
import type { Level } from "../level/types";

export const ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"] as const;

/** How a map comes to the screen. */
export interface View {
  cells: Tiling;
  /** Slants the objects of an isometric or oblique map. It leaves the origin where it is. */
  projection: Transform;
  /** Where an object at 0, 0 lies. */
  origin: Point;
  /** For tile objects whose tileset names no alignment. */
  anchor: Point;
  /** Whether two of the flip bits turn a tile, by 60° and 120°. */
  isHexagonal: boolean;
}

/** `steps` leads from the editor's cells to pixels, and `area` is the part of them that the level has. */
function latticeOf(area: Rect, cell: Size, steps: Transform, picture?: Point): Lattice {
  return new Lattice(area.width, area.height, cell, { ...steps, origin: apply(steps, area) }, picture);
}

function staggeredCells(map: Fields, area: Rect, cell: Size, isHexagonal: boolean): Tiling {
  const runsDown = map.choice("staggeraxis", ["x", "y"], "y") === "x";
  const side = isHexagonal ? Math.min(map.whole("hexsidelength", 0, 0), runsDown ? cell.width : cell.height) : 0;
  // Tiled keeps every corner on a whole pixel, so a cell may be one pixel smaller than the map says.
  const drawn = (length: number, straight: number) => length - ((length - straight) % 2) || length;
  const size = { width: drawn(cell.width, runsDown ? side : 0), height: drawn(cell.height, runsDown ? 0 : side) };
  const origin = {
    x: area.x * (runsDown ? (size.width + side) / 2 : size.width),
    y: area.y * (runsDown ? size.height : (size.height + side) / 2),
  };
  // An infinite map may start on an odd row, which then counts as row 0.
  const startsOdd = (runsDown ? area.x : area.y) % 2 !== 0;
  const isEven = (map.choice("staggerindex", ["odd", "even"], "odd") === "even") !== startsOdd;
  const stagger = { runsDown, isEven, size, side, origin };
  return new StaggeredTiling(area.width, area.height, cell, stagger);
}

/** `area` is in the editor's cells. */
export function viewOf(map: Fields, orientation: Level["orientation"], area: Rect): View {
  const cell = { width: map.whole("tilewidth", 1), height: map.whole("tileheight", 1) };
  const { width, height } = cell;
  const isHexagonal = orientation === "hexagonal";
  const upright = { projection: scaling(1, 1), origin: { x: 0, y: 0 }, anchor: { x: 0, y: 1 }, isHexagonal };
  switch (orientation) {
    case "orthogonal":
      return { ...upright, cells: latticeOf(area, cell, scaling(width, height)) };
    case "isometric": {
      // The map's left corner is at x = 0.
      const origin = { x: (map.whole("height", 0) * width) / 2, y: 0 };
      const steps = { origin, xAxis: { x: width / 2, y: height / 2 }, yAxis: { x: -width / 2, y: height / 2 } };
      const cells = latticeOf(area, cell, steps, { x: -width / 2, y: 0 });
      return { cells, projection: isometric(width, height), origin, anchor: { x: 0.5, y: 1 }, isHexagonal };
    }
    case "oblique": {
      const skew = { x: map.number("skewx", 0), y: map.number("skewy", 0) };
      if (skew.x * skew.y === width * height) map.fail(`its skew of ${skew.x}, ${skew.y} flattens its cells to a line`);
      const { origin } = upright;
      const steps = { origin, xAxis: { x: width, y: skew.y }, yAxis: { x: skew.x, y: height } };
      const projection = { origin, xAxis: { x: 1, y: skew.y / width }, yAxis: { x: skew.x / height, y: 1 } };
      // A picture stays upright, on the bottom left corner of its cell.
      return { ...upright, projection, cells: latticeOf(area, cell, steps, { x: skew.x, y: 0 }) };
    }
    default:
      return { ...upright, cells: staggeredCells(map, area, cell, isHexagonal) };
  }
}
