import type { PathPoint, Point } from "gamestruct";
import { dashedLine, disc, drawEnd, polygon, polyline, tile } from "../drawing/marks";
import { faded, palette } from "../drawing/palette";
import type { Pen, Stage } from "../drawing/stage";
import { allCells } from "../terrain";
import type { Explorer } from "./explorer";
import { cellsMarked, stairFrom, WIDTH } from "./plan";

const GEM = [
  [0, -0.32],
  [0.24, 0],
  [0, 0.32],
  [-0.24, 0],
];
const STAIRS = cellsMarked("123456789");
/** Each mark of the plan that stands for an edge: its cells, and the way to the cell beyond. */
const EDGES = [
  { cells: cellsMarked("|"), dx: 1, dy: 0, draw: drawThinWall },
  { cells: cellsMarked("_"), dx: 0, dy: 1, draw: drawThinWall },
  { cells: cellsMarked("v"), dx: 0, dy: 1, draw: drawLedge },
];

export function drawDungeon(stage: Stage, explorer: Explorer, hasFog: boolean): void {
  const pen = stage.begin();
  stage.drawBackdrop((backdrop) => drawFloors(backdrop, explorer, hasFog));

  pen.translate(0.5, 0.5);
  const { follower, path, goal } = explorer;
  drawPath(pen, [follower, ...path], 3 * stage.pixel);
  drawEnd(pen, path[path.length - 1], goal, 0.26);
  disc(pen, follower, 0.6, faded(palette.amber, 0.22));
  disc(pen, follower, 0.34, palette.amber);
}

function drawPath(pen: Pen, path: PathPoint[], width: number): void {
  for (let i = 1; i < path.length; i++) {
    (path[i].viaLink ? dashedLine : polyline)(pen, [path[i - 1], path[i]], width, palette.teal);
  }
}

function drawFloors(pen: Pen, { dungeon, seen, inSight, cell, gems }: Explorer, hasFog: boolean): void {
  const isShown = ({ x, y }: Point): boolean => !hasFog || seen[y * WIDTH + x] === 1;
  pen.fillStyle = palette.page;
  pen.fillRect(0, 0, dungeon.width, dungeon.height);
  for (const shown of allCells(dungeon).filter(isShown)) {
    tile(pen, shown, 0.03, dungeon.isWall(shown.x, shown.y) ? faded(palette.wall, 0.7) : palette.remembered);
  }
  for (const lit of inSight) {
    const glow = 0.14 + 0.3 * Math.exp(-Math.hypot(lit.x - cell.x, lit.y - cell.y) / 3);
    tile(pen, lit, 0.03, dungeon.isWall(lit.x, lit.y) ? palette.wall : faded(palette.amber, glow));
  }

  pen.translate(0.5, 0.5);
  for (const { cells, dx, dy, draw } of EDGES) {
    for (const { x, y } of cells) {
      const middle = { x: x + dx / 2, y: y + dy / 2 };
      if (isShown({ x, y }) || isShown({ x: x + dx, y: y + dy })) draw(pen, middle, dx, dy);
    }
  }
  for (const stair of STAIRS.filter(isShown)) drawStair(pen, stair);
  for (const { x, y } of gems.filter(isShown)) {
    const corners = GEM.map(([dx, dy]) => ({ x: x + dx, y: y + dy }));
    polygon(pen, corners, palette.violet);
  }
}

function drawThinWall(pen: Pen, { x, y }: Point, dx: number, dy: number): void {
  const ends = [-0.5, 0.5].map((along) => ({ x: x + along * dy, y: y + along * dx }));
  polyline(pen, ends, 0.14, palette.text);
}

function drawLedge(pen: Pen, { x, y }: Point): void {
  const teeth = [-0.5, -0.25, 0, 0.25, 0.5].map((along, i) => ({ x: x + along, y: y + (i % 2 ? 0.2 : -0.06) }));
  polygon(pen, teeth, palette.green);
}

/** The steps rise toward the side on which the other floor lies. */
function drawStair(pen: Pen, stair: Point): void {
  const side = Math.sign((stairFrom(stair) ?? stair).x - stair.x);
  pen.fillStyle = palette.blue;
  for (let step = -1; step <= 1; step++) {
    const rise = 0.48 + 0.24 * step;
    pen.fillRect(stair.x + 0.25 * step * side - 0.125, stair.y + 0.36 - rise, 0.25, rise);
  }
}
