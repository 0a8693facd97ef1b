// Levels of convex floors, with trips whose shortest lengths are known.
import { readFileSync } from "node:fs";
import type { Point } from "gamestruct";
import { parseMesh, parseMeshScenario } from "../support/mesh-file";
import { seededRandom } from "../support/random";

export interface MeshTrip {
  start: Point;
  goal: Point;
  length: number;
}

export interface MeshLevel {
  faces: Point[][];
  trips: MeshTrip[];
}

/** The file's queries are in order of length, so those taken are spread over it, and then mixed. */
export function readMeshLevel(file: string, count: number): MeshLevel {
  const all = parseMeshScenario(readFileSync(`${file}.scen`, "utf8"), `${file}.scen`);
  const random = seededRandom(5);
  const trips = Array.from({ length: count }, (_, i) => ({
    trip: all[Math.floor(((i + 0.5) * all.length) / count)],
    place: random(),
  }));
  return {
    faces: parseMesh(readFileSync(file, "utf8"), file),
    trips: trips.sort((a, b) => a.place - b.place).map(({ trip }) => trip),
  };
}

const BLOCK = 10;
const STREET = 4;

/**
 * Square blocks between streets. A trip runs from the middle of a crossing to another that is as many blocks along as
 * down, so it goes round one corner of each block on the diagonal, and its length follows from that.
 */
export function generatedTown(side: number, count: number): MeshLevel {
  const pitch = BLOCK + STREET;
  const faces: Point[][] = [];
  const edgeAt = (index: number): number => Math.floor(index / 2) * pitch + (index % 2) * STREET;
  for (let row = 0; row <= 2 * side; row++) {
    for (let column = 0; column <= 2 * side; column++) {
      if (row % 2 === 1 && column % 2 === 1) continue;
      const corner = (right: number, down: number): Point => ({ x: edgeAt(column + right), y: edgeAt(row + down) });
      faces.push([corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)]);
    }
  }
  const random = seededRandom(6);
  const below = (limit: number): number => Math.floor(random() * limit);
  const crossing = (x: number, y: number): Point => ({ x: x * pitch + STREET / 2, y: y * pitch + STREET / 2 });
  const trips = Array.from({ length: count }, () => {
    const blocks = 1 + below(side);
    const [x, y] = [below(side - blocks + 1), below(side - blocks + 1)];
    const ends = 2 * Math.hypot(BLOCK + STREET / 2, STREET / 2);
    const length = ends + 2 * (blocks - 1) * Math.hypot(BLOCK, STREET);
    return { start: crossing(x, y), goal: crossing(x + blocks, y + blocks), length };
  });
  return { faces, trips };
}

/** Copies of a level in rows of four, a little apart. The trips stay in the first. */
export function repeated({ faces, trips }: MeshLevel, copies: number): MeshLevel {
  const coordinates = faces.flat().flatMap(({ x, y }) => [x, y]);
  const pitch = 1.01 * (coordinates.reduce((a, b) => Math.max(a, b)) - coordinates.reduce((a, b) => Math.min(a, b)));
  const copy = (index: number): Point[][] =>
    faces.map((face) => face.map(({ x, y }) => ({ x: x + (index % 4) * pitch, y: y + Math.floor(index / 4) * pitch })));
  return { faces: Array.from({ length: copies }, (_, index) => copy(index)).flat(), trips };
}
