// Seeded scenes of turning polygons, piercing rays and sparse entity columns, with their right answers.
import type { Point } from "gamestruct";
import { seededRandom, shuffledIds } from "../support/random";
import { movingFrames } from "./boxes";
import { addPair, type PairDigest } from "./pair-oracle";

export interface PolygonFrames {
  outlines: Point[][];
  /** x, y and rotation of each polygon. */
  frames: { poses: Float64Array; pairs: PairDigest }[];
}

export interface PiercingRays {
  /** x, y and radius of each enemy. */
  circles: Float64Array;
  /** x0, y0, x1, y1, and the ids that it hits, nearest first. */
  rays: { ends: number[]; ids: number[] }[];
}

export interface EntityFrames {
  /** The live slots. Without it, all are. */
  ids: Uint32Array | undefined;
  /** `rowOf` gives each slot's id in `pairs`. */
  rowOf: Uint32Array;
  frames: { columns: Record<"x" | "y" | "width" | "height", Float64Array>; pairs: PairDigest }[];
}

const FRAMES = 8;
const MAX_REACH = 12;

/** Whether an edge of `a` has all of `b` outside it. */
function separates(a: Point[], b: Point[]): boolean {
  return a.some((from, i) => {
    const to = a[(i + 1) % a.length];
    return b.every(({ x, y }) => (to.x - from.x) * (y - from.y) < (to.y - from.y) * (x - from.x));
  });
}

function overlappingPolygons(outlines: Point[][], poses: Float64Array): PairDigest {
  const placed = outlines.map((outline, id) => {
    const [x, y, rotation] = poses.subarray(3 * id, 3 * id + 3);
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    return { id, x, y, corners: outline.map((p) => ({ x: x + p.x * cos - p.y * sin, y: y + p.x * sin + p.y * cos })) };
  });
  const digest = { count: 0, hash: 0 };
  placed.sort((a, b) => a.x - b.x);
  for (const [i, a] of placed.entries()) {
    for (let j = i + 1; j < placed.length && placed[j].x - a.x <= 2 * MAX_REACH; j++) {
      const b = placed[j];
      if (Math.abs(a.y - b.y) > 2 * MAX_REACH || separates(a.corners, b.corners) || separates(b.corners, a.corners))
        continue;
      addPair(digest, a.id, b.id);
    }
  }
  return digest;
}

/** Of three to eight corners. Each overlaps about one other. */
export function turningPolygons(count: number): PolygonFrames {
  const random = seededRandom(31);
  const side = 22 * Math.sqrt(count);
  const outlines = Array.from({ length: count }, () => {
    const [length, across, down] = [3 + Math.floor(6 * random()), MAX_REACH * (0.5 + random() / 2), 4 + 6 * random()];
    return Array.from({ length }, (_, i) => {
      const angle = (2 * Math.PI * (i + random() / 2)) / length;
      return { x: across * Math.cos(angle), y: down * Math.sin(angle) };
    });
  });
  const starts = Float64Array.from({ length: 3 * count }, () => side * random());
  const speeds = starts.map((_, at) => (random() - 0.5) * (at % 3 === 2 ? 0.2 : 4));
  const frames = Array.from({ length: FRAMES }, (_, frame) => {
    const poses = starts.map((start, at) => start + frame * speeds[at]);
    return { poses, pairs: overlappingPolygons(outlines, poses) };
  });
  return { outlines, frames };
}

/** Rays from end to end of a field so narrow that each goes through about `hits` of the enemies. */
export function piercingRays(count: number, hits: number): PiercingRays {
  const random = seededRandom(32);
  const radius = 8;
  const height = (2 * radius * count) / hits;
  const width = (400 * count) / height;
  const enemies = Array.from({ length: count }, (_, id) => ({ id, x: width * random(), y: height * random() }));
  const rays = Array.from({ length: 200 }, () => {
    const [x0, y0, x1, y1] = [-2 * radius, height * random(), width + 2 * radius, height * random()];
    const angle = Math.atan2(y1 - y0, x1 - x0);
    const entries = enemies.flatMap(({ id, x, y }) => {
      const [distance, bearing] = [Math.hypot(x - x0, y - y0), Math.atan2(y - y0, x - x0) - angle];
      const depth = Math.sqrt(radius ** 2 - (distance * Math.sin(bearing)) ** 2);
      return depth > 0 ? { id, at: distance * Math.cos(bearing) - depth } : [];
    });
    return { ends: [x0, y0, x1, y1], ids: entries.sort((a, b) => a.at - b.at).map(({ id }) => id) };
  });
  return { circles: Float64Array.from(enemies.flatMap(({ x, y }) => [x, y, radius])), rays };
}

/** `count` moving boxes, scattered over `slots` rows in no order. The other rows hold NaN. */
export function entityFrames(count: number, slots = count): EntityFrames {
  const ids = slots > count ? shuffledIds(slots, seededRandom(33)).slice(0, count) : undefined;
  const rowOf = new Uint32Array(slots);
  for (let row = 0; row < count; row++) rowOf[ids?.[row] ?? row] = row;
  const frames = movingFrames(count).frames.map(({ boxes, pairs }) => {
    const [x, y, width, height] = [0, 1, 2, 3].map((field) => {
      const column = new Float64Array(slots).fill(Number.NaN);
      for (let row = 0; row < count; row++) {
        column[ids?.[row] ?? row] = boxes[4 * row + field] - (field < 2 ? 0 : boxes[4 * row + field - 2]);
      }
      return column;
    });
    return { columns: { x, y, width, height }, pairs };
  });
  return { ids, rowOf, frames };
}
