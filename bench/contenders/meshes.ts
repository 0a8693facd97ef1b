// Navigation meshes. Each takes the level as it likes it best, made beforehand: we polygons, and the peers triangles in 3D.
import type { Point } from "gamestruct";
import { type Contender, TS, trial } from "../harness/types";
import type { MeshLevel, MeshTrip } from "../scenes/meshes";
import { CELL, navcatBaker, recastBaker } from "./baking";

export interface MeshLibrary extends Pick<Contender, "name" | "role"> {
  /** Gives the function that goes from shapes to a mesh that can be asked. */
  load(level: MeshLevel): Promise<() => Finder>;
}

interface Finder {
  find(trip: MeshTrip): unknown;
  /** Not timed. */
  pointsOf(answer: unknown): Point[];
  free?(): void;
}

export async function loadOurs({ faces }: MeshLevel) {
  const [{ Polygon }, { NavMesh }] = [await import("gamestruct"), await import("gamestruct/navmesh")];
  const area = faces.map((face) => new Polygon(face));
  return () => new NavMesh(area);
}

/** With `isWhole` all of the mesh is built before the first query, as the peers' is. */
export function ours(isWhole: boolean, variant = ""): MeshLibrary {
  return {
    name: TS + variant,
    role: "ours",
    async load(level) {
      const make = await loadOurs(level);
      return () => {
        const mesh = make();
        if (isWhole) mesh.prepare();
        return { find: ({ start, goal }) => mesh.findPath(start, goal).path, pointsOf: (path) => path as Point[] };
      };
    },
  };
}

const MAX_PATH = 4096;

export const recast: MeshLibrary = {
  name: "recast-navigation",
  role: "peer",
  async load(level) {
    const { NavMeshQuery } = await import("recast-navigation");
    const bake = await recastBaker(level.faces);
    const options = { maxPathPolys: MAX_PATH / 4, maxStraightPathPoints: 256 };
    return () => {
      const navMesh = bake();
      const query = new NavMeshQuery(navMesh, { maxNodes: MAX_PATH });
      const inSpace = ({ x, y }: Point) => ({ x, y: 0, z: y });
      return {
        find: ({ start, goal }) => query.computePath(inSpace(start), inSpace(goal), options).path,
        pointsOf: (path) => (path as { x: number; z: number }[]).map(({ x, z }) => ({ x, y: z })),
        free() {
          query.destroy();
          navMesh.destroy();
        },
      };
    };
  },
};

export const navcat: MeshLibrary = {
  name: "navcat",
  role: "peer",
  async load(level) {
    const { DEFAULT_QUERY_FILTER, findPath } = await import("navcat");
    const bake = await navcatBaker(level.faces);
    return () => {
      const navMesh = bake();
      return {
        find: ({ start, goal }) =>
          findPath(navMesh, [start.x, 0, start.y], [goal.x, 0, goal.y], [1, 1, 1], DEFAULT_QUERY_FILTER).path,
        pointsOf: (path) => (path as { position: number[] }[]).map(({ position: [x, , y] }) => ({ x, y })),
      };
    };
  },
};

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const lengthOf = (path: Point[]): number => path.reduce((sum, to, i) => sum + distance(path[i - 1] ?? to, to), 0);

/** Ours must be the shortest. A peer's need only arrive, to within a few cells. */
function isRight({ role }: MeshLibrary, path: Point[], { goal, length }: MeshTrip): boolean {
  if (path.length === 0 || distance(path[path.length - 1], goal) > 5 * CELL) return false;
  return role !== "ours" || Math.abs(lengthOf(path) - length) <= 1e-5 * length;
}

/** With `isRenewed`, each pass has a new mesh, so that it is asked no trip twice. The peers keep nothing between queries. */
export function finding(library: MeshLibrary, isRenewed = false): Contender<MeshLevel> {
  const { name, role } = library;
  async function start(level: MeshLevel) {
    const { trips } = level;
    const build = await library.load(level);
    let finder = build();
    const excesses: number[] = [];
    return trial({
      cases: trips.length,
      excesses: role === "ours" ? undefined : excesses,
      renew() {
        if (isRenewed) finder = build();
      },
      run: (index) => finder.find(trips[index]),
      check(answer, index) {
        const path = finder.pointsOf(answer);
        const hasArrived = isRight(library, path, trips[index]);
        if (hasArrived) excesses.push(Math.max(0, lengthOf(path) / trips[index].length - 1));
        return hasArrived;
      },
    });
  }
  return { name, role, start };
}

/** The first answer is to the longest trip, which needs the most of a mesh that is built on demand. */
export function building(library: MeshLibrary): Contender<MeshLevel> {
  const { name, role } = library;
  async function start(level: MeshLevel) {
    const build = await library.load(level);
    const trip = level.trips.reduce((a, b) => (b.length > a.length ? b : a));
    let finder: Finder | undefined;
    return trial({
      cases: 1,
      before: () => finder?.free?.(),
      run() {
        finder = build();
        return finder.find(trip);
      },
      check: (answer) => isRight(library, finder?.pointsOf(answer) ?? [], trip),
    });
  }
  return { name, role, start };
}
