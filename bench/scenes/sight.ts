// Places to look from, and what is seen by the manual's rules. It shares no code with the library.
import type { Point } from "gamestruct";
import { seededRandom } from "../support/random";
import { cellAt, type GridMap, isOpen, pointAt, randomOpenCell } from "./maps";

export interface Viewpoints {
  map: GridMap;
  radius: number;
  eyes: Point[];
  /** For the first few eyes: the cells in view, in order. */
  views: number[][];
}

const CHECKED_EYES = 10;

/** With no corner cutting, a line is blocked by any wall between its ends that it touches. */
function isInSight(map: GridMap, eye: Point, target: Point): boolean {
  const [dx, dy] = [target.x - eye.x, target.y - eye.y];
  for (let down = 0; down <= Math.abs(dy); down++) {
    for (let across = 0; across <= Math.abs(dx); across++) {
      const isTouched = 2 * Math.abs(across * Math.abs(dy) - down * Math.abs(dx)) <= Math.abs(dx) + Math.abs(dy);
      const [x, y] = [eye.x + across * Math.sign(dx), eye.y + down * Math.sign(dy)];
      if (isTouched && !isOpen(map, x, y) && (x !== target.x || y !== target.y)) return false;
    }
  }
  return true;
}

function view(map: GridMap, eye: Point, radius: number): number[] {
  const near = [...map.walls.keys()].filter((cell) => {
    const { x, y } = pointAt(map, cell);
    return (x - eye.x) ** 2 + (y - eye.y) ** 2 <= radius ** 2;
  });
  const inSight = new Set(near.filter((cell) => isInSight(map, eye, pointAt(map, cell))));
  const touchesLitFloor = ({ x, y }: Point) =>
    [-1, 0, 1].some((dy) =>
      [-1, 0, 1].some((dx) => isOpen(map, x + dx, y + dy) && inSight.has(cellAt(map, { x: x + dx, y: y + dy }))),
    );
  return near.filter((cell) => inSight.has(cell) || (map.walls[cell] && touchesLitFloor(pointAt(map, cell))));
}

export function viewpoints(map: GridMap, radius: number, count: number): Viewpoints {
  const random = seededRandom(81);
  const cells = new Set<number>();
  while (cells.size < count) cells.add(cellAt(map, randomOpenCell(map, random)));
  const eyes = [...cells].map((cell) => pointAt(map, cell));
  return { map, radius, eyes, views: eyes.slice(0, CHECKED_EYES).map((eye) => view(map, eye, radius)) };
}
