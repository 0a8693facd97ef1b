import { Grid } from "gamestruct";
import { seededRandom, shuffledIds } from "../../bench/support/random";
import { drawGrid } from "./draw";
import { compare, heading, onBothBackends } from "./terminal";

const SIDE = 20;
const START = { x: 0, y: 0 };
const GOAL = { x: SIDE - 1, y: SIDE - 1 };

export function crossMap(): boolean {
  heading("1. Pathfinding", `The shortest way from S to G on a ${SIDE}×${SIDE} map with one wall in five.`);

  // The first and the last cell stay open.
  const tiles = new Uint8Array(SIDE * SIDE);
  for (const cell of shuffledIds(tiles.length - 2, seededRandom(3)).subarray(0, tiles.length / 5)) tiles[cell + 1] = 1;

  const runs = onBothBackends((backend) => {
    const grid = Grid.fromFlat(tiles, SIDE, { backend });
    return () => grid.findPath(START, GOAL);
  }, 2000);

  console.log(`${drawGrid(Grid.fromFlat(tiles, SIDE), runs[0].answer.path)}\n`);
  return compare(runs, ({ status, path, cost }) => `${status}: ${path.length - 1} steps, cost ${cost.toFixed(3)}`);
}
