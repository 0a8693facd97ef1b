import type { Backend, Grid } from "gamestruct";
import type { Level, LevelObject, Tile } from "gamestruct/levels";

/** Surest first: beside a layer of collisions, one of walls is usually only their picture. */
const SOUNDS_SOLID = [/solid|colli/i, /wall|block|obstacle/i];

function isIsometric(level: Level): boolean {
  return level.cellCenter({ x: 1, y: 0 }).y !== level.cellCenter({ x: 0, y: 0 }).y;
}

/** The ways in which levels mark what is solid: by layer, by class or IntGrid value, and by a property that is true. */
function marksOf(thing: Tile | LevelObject, level: Level): string[] {
  if ("shapes" in thing && isIsometric(level)) return []; // There, only tiles can make walls.
  const isIntGridValue = "tileset" in thing && thing.tileset === "";
  const kind = thing.type || (isIntGridValue ? `value ${thing.id}` : "");
  const flags = Object.keys(thing.properties).filter((name) => thing.properties[name] === true);
  return [
    `Layer ${thing.layer}`,
    ...(kind ? [`${thing.layer}: ${kind}`] : []),
    ...flags.map((name) => `Property ${name}`),
  ];
}

/** Every mark that a tile or object of the level has. */
export function marksIn(level: Level): string[] {
  const marks = new Set<string>();
  // A selector is asked about each kind of tile once, which is far quicker than a visit to every cell.
  level.toGrid({
    solid(thing) {
      for (const mark of marksOf(thing, level)) marks.add(mark);
      return false;
    },
  });
  return [...marks];
}

/** A first guess. A layer stands for the classes on it. */
export function likelySolid(marks: string[]): Set<string> {
  const words = SOUNDS_SOLID.find((pattern) => marks.some((mark) => pattern.test(mark)));
  const likely = marks.filter((mark) => words?.test(mark));
  return new Set(likely.filter((mark) => !likely.includes(`Layer ${mark.split(": ")[0]}`)));
}

export function toGrid(level: Level, solid: ReadonlySet<string>, backend: Backend): Grid {
  return level.toGrid({ backend, solid: (thing) => marksOf(thing, level).some((mark) => solid.has(mark)) });
}
