import type { Level, LevelObject, Tile } from "gamestruct/levels";

/** Surest first: beside a layer of collisions, one of walls is usually only their picture. */
const SOUNDS_SOLID = [/solid|colli/, /wall(?! ?paper)|block|obstacle/];
const SOUNDS_OPEN =
  /\b(no|non|not|un|without|ignore) ?(solid|colli|wall|block|obstacle)|\b(free|off|passable|walkable)\b/;

/** The ways in which levels mark what is solid: by layer, by class or IntGrid value, and by a property that is true. */
function marksOf(thing: Tile | LevelObject): string[] {
  const isIntGridValue = "tileset" in thing && thing.tileset === "";
  const kind = thing.type || (isIntGridValue ? `value ${thing.id}` : "");
  const flags = Object.keys(thing.properties).filter((name) => thing.properties[name] === true);
  return [
    `Layer ${thing.layer}`,
    ...(kind ? [`${thing.layer}: ${kind}`] : []),
    ...flags.map((name) => `Property ${name}`),
  ];
}

function nameOf({ layer, tileset, id }: Tile): string {
  return `${layer}: ${tileset || "IntGrid"} tile ${id}`;
}

/** "isNotSolid" and "is_not-solid" both give "is not solid". */
function wordsOf(mark: string): string {
  return mark
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[_\d-]+/g, " ")
    .toLowerCase();
}

/** A first guess. A layer stands for the classes on it. */
function likelySolid(marks: string[]): Set<string> {
  const candidates = marks.filter((mark) => !SOUNDS_OPEN.test(wordsOf(mark)));
  const matches = SOUNDS_SOLID.map((words) => candidates.filter((mark) => words.test(wordsOf(mark))));
  const likely = matches.find(({ length }) => length > 0) ?? [];
  return new Set(likely.filter((mark) => !likely.includes(`Layer ${mark.split(": ")[0]}`)));
}

/** What is solid in one level. */
export class Solids {
  readonly #marks = new Set<string>();
  readonly #tiles = new Set<string>();
  readonly #guess: Set<string>;
  readonly #choices: Map<string, boolean>;

  /** `choices` overrule the guess, by the name of a mark or a tile. They are added to, and may be shared by levels. */
  constructor(level: Level, choices: Map<string, boolean>) {
    // A selector is asked about each kind of tile once, which is far quicker than a visit to every cell.
    level.toShapes((thing) => {
      for (const mark of marksOf(thing)) this.#marks.add(mark);
      if ("tileset" in thing) this.#tiles.add(nameOf(thing));
      return false;
    });
    this.#guess = likelySolid([...this.#marks]);
    this.#choices = choices;
  }

  /** The selector for `toGrid`, `toHexGrid` and `toShapes`. */
  readonly isSolid = (thing: Tile | LevelObject): boolean => {
    const picked = "tileset" in thing ? this.#choices.get(nameOf(thing)) : undefined;
    return picked ?? marksOf(thing).some((mark) => this.#isOn(mark));
  };

  /** Whether each is on: the tiles that were picked, and then every mark. */
  get switches(): Map<string, boolean> {
    const picked = [...this.#tiles].filter((name) => this.#choices.has(name));
    return new Map([...picked, ...this.#marks].map((name) => [name, this.#isOn(name)]));
  }

  set(name: string, isOn: boolean): void {
    this.#choices.set(name, isOn);
  }

  /** Makes a tile solid wherever it lies on its layer, or open if it was solid. */
  flip(tile: Tile): void {
    const wasSolid = this.isSolid(tile);
    this.#choices.delete(nameOf(tile));
    if (this.isSolid(tile) === wasSolid) this.set(nameOf(tile), !wasSolid);
  }

  #isOn(name: string): boolean {
    return this.#choices.get(name) ?? this.#guess.has(name);
  }
}
