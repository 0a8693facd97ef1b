// Reads from a tile's triangles which are open, where its walls and seams run, and which corners a path may turn at.
import { norm } from "../shapes/bounds";
import { ANGLE_SLACK } from "../tolerances";
import type { Drawing } from "./noding";
import { nextInTriangle, previousInTriangle, type Triangles } from "./triangulate";

// What lies across an edge, where that is no polygon of the same tile.
export const WALL = -1;
export const SEAM = -2;
/** The half-edge is not on open ground within the tile. */
export const UNUSED = -3;

export const NO_CORNER = -1;
/** A corner's numbers: the unit directions from it along each of its two walls. */
export const CORNER_SIZE = 4;
/** A wall's numbers: its start, its end, and the unit direction of the wall that follows it. */
export const WALL_SIZE = 6;

export interface Outline {
  /** For each half-edge: its twin, WALL, SEAM or UNUSED. */
  readonly across: number[];
  /** For each half-edge: the corner that it starts at. Where open ground touches itself, each side has its own. */
  readonly cornerOf: number[];
  readonly corners: number[];
  /** With open ground on their left. Those that follow each other come in that order. */
  readonly walls: number[];
}

export function outlineOf(drawing: Drawing, triangles: Triangles): Outline {
  const { points } = drawing;
  const { starts, twins } = triangles;
  const { isOpen, isInBox, isSegment } = fill(drawing, triangles);
  const isWall = (edge: number): boolean => isSegment[edge] === 1 || !isOpen(twins[edge]);
  const across: number[] = [];
  const cornerOf: number[] = [];
  for (let edge = 0; edge < starts.length; edge++) {
    const isUsed = isOpen(edge) && isInBox(edge);
    across.push(!isUsed ? UNUSED : isWall(edge) ? WALL : isInBox(twins[edge]) ? twins[edge] : SEAM);
    cornerOf.push(NO_CORNER);
  }

  // Walls in the margin count here, which is how a corner on a seam comes to know both of its walls.
  const corners: number[] = [];
  const following = new Int32Array(starts.length);
  const isFollower = new Uint8Array(starts.length);
  const xOf = (edge: number): number => points[2 * starts[edge]];
  const yOf = (edge: number): number => points[2 * starts[edge] + 1];
  const addDirection = (list: number[], from: number, to: number): void => {
    const length = norm(xOf(to) - xOf(from), yOf(to) - yOf(from));
    list.push((xOf(to) - xOf(from)) / length, (yOf(to) - yOf(from)) / length);
  };
  for (let leaving = 0; leaving < starts.length; leaving++) {
    if (!(isOpen(leaving) && isWall(leaving))) continue;
    let arriving = previousInTriangle(leaving);
    while (!isWall(arriving)) arriving = previousInTriangle(twins[arriving]);
    following[arriving] = leaving;
    isFollower[leaving] = +(across[arriving] === WALL);
    const at = corners.length;
    addDirection(corners, leaving, arriving);
    addDirection(corners, leaving, twins[leaving]);
    // No path turns where the open ground spans less than half a turn.
    if (corners[at + 2] * corners[at + 1] - corners[at + 3] * corners[at] > ANGLE_SLACK) {
      corners.length = at;
      continue;
    }
    cornerOf[leaving] = at / CORNER_SIZE;
    for (let edge = previousInTriangle(leaving); edge !== arriving; edge = previousInTriangle(twins[edge])) {
      cornerOf[twins[edge]] = at / CORNER_SIZE;
    }
  }

  const walls: number[] = [];
  const isListed = new Uint8Array(starts.length);
  // Runs of walls that start at a seam come first, and then the loops.
  for (let skipped = 1; skipped >= 0; skipped--) {
    for (let first = 0; first < starts.length; first++) {
      if (isFollower[first] & skipped) continue;
      for (let edge = first; across[edge] === WALL && !isListed[edge]; edge = following[edge]) {
        isListed[edge] = 1;
        const next = following[edge];
        walls.push(xOf(edge), yOf(edge), xOf(next), yOf(next));
        addDirection(walls, next, twins[next]);
      }
    }
  }
  return { across, cornerOf, corners, walls };
}

/** Counts the rings round each triangle, working in from the frame. The tests take any of its half-edges. */
function fill({ edges }: Drawing, { starts, twins, ofEdges }: Triangles) {
  const groundSteps = new Int32Array(starts.length);
  const boxSteps = new Int32Array(starts.length);
  const isSegment = new Uint8Array(starts.length);
  for (let i = 0; i < edges.length; i++) {
    const edge = ofEdges[i];
    groundSteps[edge] = edges[i].ground;
    groundSteps[twins[edge]] = -edges[i].ground;
    boxSteps[edge] = edges[i].box;
    boxSteps[twins[edge]] = -edges[i].box;
    isSegment[edge] = isSegment[twins[edge]] = +edges[i].isSegment;
  }
  const ground: number[] = new Array(starts.length).fill(0);
  const box: number[] = new Array(starts.length).fill(0);
  const isSeen = new Uint8Array(starts.length);
  const waiting: number[] = [];
  const enter = (edge: number, inGround: number, inBox: number): void => {
    for (let side = edge; !isSeen[side]; side = nextInTriangle(side)) {
      isSeen[side] = 1;
      ground[side] = inGround;
      box[side] = inBox;
      waiting.push(side);
    }
  };
  enter(twins.indexOf(-1), 0, 0);
  for (let edge = waiting.pop(); edge !== undefined; edge = waiting.pop()) {
    if (twins[edge] >= 0) enter(twins[edge], ground[edge] - groundSteps[edge], box[edge] - boxSteps[edge]);
  }
  return { isOpen: (edge: number) => ground[edge] > 0, isInBox: (edge: number) => box[edge] > 0, isSegment };
}
