import { checkBoolean, checkIterable, show } from "../common/checks";
import { checkOptions } from "../common/options";
import type { Point, Shape } from "../geometry/shapes";
import { readMaxCost } from "../paths/limits";
import { CROWD_GROUND } from "../paths/mesh-ground";
import { checkPoints } from "../paths/points";
import type { PathResult } from "../paths/result";
import type { Layer } from "./build/layer";
import { Ground } from "./ground";
import { type NavMeshJSON, readJSON, writeJSON } from "./json";
import { locate } from "./locate/locate";
import { WallPoints } from "./locate/nearest";
import { type BodyOptions, type MeshPathOptions, readPoint, readRadius } from "./options";
import { isClearForBody, isClearForPoint } from "./search/clear";
import { findPath, isReachable } from "./search/find-path";
import { prepare } from "./search/prepare";
import { comparePieces } from "./shapes/piece";
import { type Held, readShape } from "./shapes/read-shape";
import { MIN_RADIUS } from "./tolerances";

const MAX_CORNERS = 1_000_000;

/**
 * Finds the shortest way among shapes, at any angle, for a round body of any size. There is nothing to bake: the parts of
 * the mesh that a query needs are built then, and an edit drops only those that it touches.
 *
 * @example
 * const mesh = new NavMesh({ x: 0, y: 0, width: 800, height: 600 }, walls);
 * const { path } = mesh.findPath(guard, player, { radius: 12 });
 */
export class NavMesh {
  readonly #area: Held[] = [];
  readonly #obstacles = new Map<Shape, Held>();
  readonly #ground: Ground;
  #corners = 0;
  #listed: readonly Shape[] | undefined;

  /** `area` is where one may walk: one shape, or several that may touch and overlap. At most 1,000,000 corners in all. */
  constructor(area: Shape | Iterable<Shape>, obstacles: Iterable<Shape> = []) {
    const isList = typeof area === "object" && area !== null && Symbol.iterator in area;
    for (const shape of isList ? area : [area]) {
      this.#area.push(this.#count(readShape(isList ? `area[${this.#area.length}]` : "area", shape, true)));
    }
    let index = 0;
    for (const shape of checkIterable("obstacles", obstacles)) {
      const held = readShape(`obstacles[${index++}]`, shape, false);
      this.#obstacles.set(shape, this.#count(held, this.#obstacles.get(shape)));
    }
    const piecesOf = (shapes: Iterable<Held>) => Array.from(shapes, ({ piece }) => piece);
    this.#ground = new Ground(piecesOf(this.#area), piecesOf(this.#obstacles.values()));
    Object.defineProperty(this, CROWD_GROUND, { value: () => this.#ground });
  }

  /** The mesh that `toJSON` saved, with new shapes. It throws if `json` is damaged, or from a later version of the format. */
  static fromJSON(json: unknown): NavMesh {
    return readJSON(json, (area, obstacles) => new NavMesh(area, obstacles));
  }

  /** The obstacles, in the order they were inserted. */
  get obstacles(): readonly Shape[] {
    this.#listed ??= Object.freeze([...this.#obstacles.keys()]);
    return this.#listed;
  }

  /** Adds an obstacle. One that is already held is updated. */
  insert(shape: Shape): void {
    const held = readShape("shape", shape, false);
    const old = this.#obstacles.get(shape);
    this.#obstacles.set(shape, this.#count(held, old));
    if (!old) this.#listed = undefined;
    const isSame = old && comparePieces(old.piece, held.piece) === 0 && old.piece.radius === held.piece.radius;
    if (isSame) this.#obstacles.set(shape, { fields: held.fields, piece: old.piece });
    else this.#ground.replace(old?.piece, held.piece);
  }

  /** Reads a held obstacle again, after it has moved, turned or changed its size. */
  update(shape: Shape): void {
    if (!this.has(shape)) {
      throw new RangeError(`Expected shape to be in the mesh, but it is ${show(shape)} that is not. Insert it first.`);
    }
    this.insert(shape);
  }

  /** Removes an obstacle, wherever it has moved since. False if it was not held. */
  remove(shape: Shape): boolean {
    const old = this.#obstacles.get(shape);
    if (!old) return false;
    this.#obstacles.delete(shape);
    this.#listed = undefined;
    this.#corners -= cornersOf(old);
    this.#ground.replace(old.piece, undefined);
    return true;
  }

  /** Whether the obstacle is held. */
  has(shape: Shape): boolean {
    return this.#obstacles.has(shape);
  }

  /**
   * The shortest path: its start, each turn and its end. `cost` is its length. A start where the body does not fit leads
   * first to the nearest place where it does. A goal too near a wall gives way to such a place within two radii.
   */
  findPath(start: Point, goal: Point, options: MeshPathOptions = {}): PathResult<Point> {
    const { partial = false, maxCost } = checkOptions("NavMesh.findPath", options);
    const trip = {
      start: readPoint("start", start),
      goal: readPoint("goal", goal),
      partial: checkBoolean("partial", partial),
      maxCost: readMaxCost(maxCost),
    };
    return findPath(this.#layerFor(options), trip);
  }

  /** Whether `findPath` would find a path. Without `maxCost` it needs no search. */
  isReachable(start: Point, goal: Point, options: BodyOptions & { maxCost?: number } = {}): boolean {
    const { radius, maxCost } = checkOptions("NavMesh.isReachable", options);
    if (maxCost !== undefined) return this.findPath(start, goal, { radius, maxCost }).status === "found";
    const [from, to] = [readPoint("start", start), readPoint("goal", goal)];
    return isReachable(this.#layerFor(options), from, to);
  }

  /** Whether the body fits all along the straight legs from point to point. It may touch a wall. */
  isPathClear(path: readonly Point[], options: BodyOptions = {}): boolean {
    const radius = readRadius(checkOptions("NavMesh.isPathClear", options));
    const points = Array.from(checkPoints("path", path), (point, i) => readPoint("path", point, i));
    const { base } = this.#ground;
    if (points.length === 0) return true;
    if (radius === 0) return isClearForPoint(base, points);
    return isClearForBody(base, points, Math.max(radius, MIN_RADIUS * base.tolerance));
  }

  /** The nearest place where the body fits, which may be the point itself; undefined if it fits nowhere. */
  nearestPoint(point: Point, options: BodyOptions = {}): Point | undefined {
    const from = readPoint("point", point);
    const layer = this.#layerFor(checkOptions("NavMesh.nearestPoint", options));
    const place = locate(layer, from).spots.length > 0 ? from : new WallPoints(layer, from).next();
    return place && { x: place.x, y: place.y };
  }

  /** Convex polygons that cover where the body's centre may be, for drawing. */
  polygons(options: BodyOptions = {}): Point[][] {
    const layer = this.#layerFor(checkOptions("NavMesh.polygons", options));
    return layer.allTiles().flatMap(({ firstEdges, points }) =>
      Array.from(firstEdges.subarray(1), (end, polygon) => {
        const corners: Point[] = [];
        for (let at = 2 * firstEdges[polygon]; at < 2 * end; at += 2)
          corners.push({ x: points[at], y: points[at + 1] });
        return corners;
      }),
    );
  }

  /**
   * Builds the whole mesh for a radius now, as on a loading screen, so that no query has to. Until the next edit, long
   * searches are also quicker. It changes no result.
   */
  prepare(options: BodyOptions = {}): void {
    prepare(this.#layerFor(checkOptions("NavMesh.prepare", options)));
  }

  /** The shapes as they were last read, as plain JSON values, for `NavMesh.fromJSON`. `JSON.stringify` calls it. */
  toJSON(): NavMeshJSON {
    return writeJSON(this.#area, this.#obstacles.values());
  }

  #layerFor(options: BodyOptions): Layer {
    return this.#ground.layerFor(readRadius(options));
  }

  /** Counts the corners of a shape in place of those of `old`, unless that makes too many. */
  #count(held: Held, old?: Held): Held {
    const corners = this.#corners + cornersOf(held) - (old ? cornersOf(old) : 0);
    if (corners > MAX_CORNERS) {
      throw new RangeError(
        `Expected the shapes of a mesh to have at most ${MAX_CORNERS} corners, but they have ${corners}.`,
      );
    }
    this.#corners = corners;
    return held;
  }
}

function cornersOf({ piece }: Held): number {
  return piece.ring.length / 2;
}
