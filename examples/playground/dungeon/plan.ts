import { type Backend, Grid, type Point } from "gamestruct";

// Two floors lie side by side in one grid. "#" is rock, "@" the way in and "*" a gem. Equal digits are the two ends of
// a stair. "|" has a thin wall on its right, "_" has one below, and from "v" one can jump down but not climb back.
const ROWS = [
  "###################################",
  "#.....####......###...|...|...|..*#",
  "#..#...........*###.1.|.*.|...|...#",
  "#.....####......###...|...|...|...#",
  "#.....####..1...###_._#_._#_._#_._#",
  "##.#######......###...............#",
  "##.#########.######...............#",
  "#...............#######.#######.###",
  "#...#...@...#...#######.#######.###",
  "#...............###.........###.###",
  "#vvvvvvvvvvvv#..###..#...#..##...##",
  "#............#..###....*....##.*.##",
  "#..#......#..#..###..#...#..##...##",
  "#...............###.........##vvv##",
  "####.######.#######vvvvvv#..##...##",
  "#......|......#####......#........#",
  "#......|......#####...............#",
  "#___...|...___#####..___.._____...#",
  "#..............*###....|......|...#",
  "#.*....|..2...#####..2.|...*..|...#",
  "#......|......#####....|......|...#",
  "###################################",
];
const STAIR_COST = 2;

export const WIDTH = ROWS[0].length;
export const HEIGHT = ROWS.length;

export function cellsMarked(letters: string): Point[] {
  return ROWS.flatMap((row, y) => [...row].flatMap((letter, x) => (letters.includes(letter) ? [{ x, y }] : [])));
}

/** The other end, if there is a stair on this cell. */
export function stairFrom({ x, y }: Point): Point | undefined {
  const letter = ROWS[y][x];
  return /\d/.test(letter) ? cellsMarked(letter).find((end) => end.x !== x || end.y !== y) : undefined;
}

/** Puts one cell of the plan into a grid, with what lies along its four sides. */
export function build(grid: Grid, cell: Point): void {
  const { x, y } = cell;
  grid.setWall(x, y, ROWS[y][x] === "#");
  for (const owner of [cell, { x: x - 1, y }, { x, y: y - 1 }]) {
    const letter = ROWS[owner.y]?.[owner.x];
    if (letter !== "|" && letter !== "_" && letter !== "v") continue;
    const beyond = letter === "|" ? { x: owner.x + 1, y: owner.y } : { x: owner.x, y: owner.y + 1 };
    // A step closed one way is a ledge. Closed both ways it is a thin wall, which also blocks sight.
    grid.setStep(beyond, owner, false);
    grid.setStep(owner, beyond, letter === "v");
  }
  const otherEnd = stairFrom(cell);
  if (otherEnd) grid.addLink(cell, otherEnd, STAIR_COST);
}

export function buildDungeon(backend: Backend): Grid {
  const grid = new Grid(WIDTH, HEIGHT, { backend });
  for (let y = 0; y < HEIGHT; y++) for (let x = 0; x < WIDTH; x++) build(grid, { x, y });
  return grid;
}
