import type { Point } from "../../geometry/shapes";
import { type Bounds, CROWD_GROUND, type MeshGround } from "../../paths/mesh-ground";
import type { PathResult } from "../../paths/result";
import type { Body, Ground, Terrain, Way } from "./ground";

/** A `NavMesh`, from "gamestruct/navmesh". */
export interface CrowdMesh {
  /** As `NavMesh.findPath`. */
  findPath(start: Point, goal: Point, options: { radius: number; partial: boolean }): PathResult<Point>;
  /** As `NavMesh.nearestPoint`. */
  nearestPoint(point: Point, options: { radius: number }): Point | undefined;
}

/** Radii are rounded up to so many steps in each doubling, since the mesh is built anew for each. */
const CLASSES_PER_OCTAVE = 8;
/** These leave a way too narrow by at most 0.2% of the radius. With the squeeze, that is within what walls allow. */
const HALVINGS = 6;
/** A mesh closes a gap that is just as wide as the body, which a crowd lets it through. */
const SQUEEZED = 0.997;

// A search's effort, in microseconds.
const LEAST_EFFORT = 20;
const EFFORT_PER_TURN = 15;
const FAILURE_EFFORT = 300;

/** The step between the classes round a radius. */
function stepAt(radius: number): number {
  let octave = 1;
  while (octave >= radius) octave /= 2;
  while (2 * octave < radius) octave *= 2;
  return octave / CLASSES_PER_OCTAVE;
}

export function isMesh(map: object): map is CrowdMesh {
  return CROWD_GROUND in map;
}

export class NavMeshGround implements Ground {
  readonly description = "a navigation mesh";
  readonly hasWalls = true;
  readonly grain = 0;
  readonly #mesh: CrowdMesh;
  readonly #inside: MeshGround;

  constructor(mesh: CrowdMesh) {
    this.#mesh = mesh;
    this.#inside = (mesh as CrowdMesh & { [CROWD_GROUND](): MeshGround })[CROWD_GROUND]();
  }

  get version(): number {
    return this.#inside.version;
  }

  classOf(radius: number): number {
    return Math.ceil(radius / stepAt(radius)) * stepAt(radius);
  }

  isEven(): boolean {
    return true;
  }

  costAt({ x, y }: Point): number {
    return this.#inside.isOpen(x, y) ? 1 : Infinity;
  }

  wallsIn(box: Bounds, _terrain: Terrain, each: (ax: number, ay: number, bx: number, by: number) => void): void {
    this.#inside.wallsIn(box.minX, box.minY, box.maxX, box.maxY, each);
  }

  nearestPlace(point: Point, { radius }: Body): Point | undefined {
    return this.#mesh.nearestPoint(point, { radius: SQUEEZED * this.classOf(radius) });
  }

  /** Where the rounding decides whether there is a way, it halves the class until that tells, so that few meshes are made. */
  findWay(from: Point, goal: Point, _range: number, { radius }: Body): Way {
    let tooLarge = this.classOf(radius);
    const failed = this.#search(from, goal, tooLarge);
    if (failed.isFound || tooLarge === radius) return failed;
    let fits = tooLarge - stepAt(radius);
    let way = this.#search(from, goal, fits);
    let effort = failed.effort + way.effort;
    if (!way.isFound) return { ...failed, effort };
    for (let halving = 0; halving < HALVINGS && fits < radius; halving++) {
      const middle = (fits + tooLarge) / 2;
      const tried = this.#search(from, goal, middle);
      effort += tried.effort;
      if (tried.isFound) [fits, way] = [middle, tried];
      else if (middle <= radius) return { ...failed, effort, isOwn: true };
      else tooLarge = middle;
    }
    return { ...way, effort, isOwn: true };
  }

  #search(from: Point, goal: Point, radius: number): Way {
    const { status, path } = this.#mesh.findPath(from, goal, { radius: SQUEEZED * radius, partial: true });
    const isFound = status === "found";
    const effort = LEAST_EFFORT + EFFORT_PER_TURN * path.length + (isFound ? 0 : FAILURE_EFFORT);
    return { points: path.slice(1), isFound, effort };
  }
}
