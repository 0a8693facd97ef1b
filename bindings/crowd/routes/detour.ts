// The way round posts: agents that stand and cannot be pushed, of which the map knows nothing. It is A* over points
// that lie round posts and the ends of walls. Each of those gets its points only once a line has run into it.
import type { Circle, Point } from "../../geometry/shapes";
import { OpenList } from "../../paths/open-list";
import type { Body } from "../ground/ground";
import { squaredGap, type Walls } from "../ground/walls";
import { distance } from "./waypoint";

/** The corners of an octagon round a circle are this many radii from its centre. */
const OCTAGON = 1.0824;
/** A line passes a corner of the octagon if its cosine with the radius there is at most this. */
const TANGENT = 0.4;
/** Lines may come nearer than the radius by this share of it, as a body may. */
const SQUEEZE = 0.1;
/** In radii. Where the target is out of reach, it settles at most this much further off than it could, to save a walk. */
export const NEAR_ENOUGH = 2;
/** Of the points that are near enough, it takes the one whose distance plus this share of the walk is least. */
const WALK_WEIGHT = 0.2;
/** The distance that is left counts so many times. An exact search of a wood would try each line between its trees. */
const GREED = 1.5;
// Efforts, in microseconds: of a line that is tested, of each post that it is tested with, and of a line that is offered.
const TEST_EFFORT = 1;
const POST_EFFORT = 0.005;
const OFFER_EFFORT = 0.02;
// The search gives up past these.
const MAX_NODES = 2048;
const MAX_EFFORT = 40_000;

/** How a point lies to its obstacle. */
interface Mooring {
  /** A unit vector from the obstacle's centre; 0, 0 if lines may pass in any direction. */
  readonly outX: number;
  readonly outY: number;
  /** The first of the obstacles that its own is joined to, with no way between. */
  readonly clump: Circle | undefined;
  /** From the obstacle's centre. */
  readonly reach: number;
}

const FREE: Mooring = { outX: 0, outY: 0, clump: undefined, reach: 0 };

interface Node extends Point, Mooring {
  cost: number;
  before: Node | undefined;
}

function isTangent(node: Node, other: Node, length: number): boolean {
  return Math.abs((other.x - node.x) * node.outX + (other.y - node.y) * node.outY) <= TANGENT * length;
}

export class Detour {
  effort = 0;
  readonly #walls: Walls;
  readonly #body: Body;
  readonly #posts: readonly Circle[];
  readonly #target: Point;
  readonly #nodes: Node[] = [];
  readonly #obstacles = new Map<string, Circle>();
  /** Lines from a node that is reached to one that is not, each as one number. */
  readonly #lines = new OpenList();

  constructor(walls: Walls, body: Body, posts: readonly Circle[], target: Point) {
    this.#walls = walls;
    this.#body = body;
    this.#posts = posts;
    this.#target = target;
  }

  /** Whether it stopped for its limits, and so may have missed a way. */
  get hasGivenUp(): boolean {
    return this.#nodes.length === MAX_NODES || this.effort >= MAX_EFFORT;
  }

  /** Whether a way that it found runs into any of some posts. */
  runsInto(posts: readonly Circle[], from: Point, points: readonly Point[]): boolean {
    this.effort += POST_EFFORT * posts.length * points.length;
    return points.some((to, index) => this.#firstPostOn(points[index - 1] ?? from, to, posts) !== undefined);
  }

  /** The turns of the way, which ends on the target or else about as near it as any does. */
  find(from: Point): { points: Point[]; isFound: boolean } {
    const nodes = this.#nodes;
    this.#addNode(from).cost = 0;
    const target = this.#addNode(this.#target);
    while (this.#lines.length > 0 && target.cost === Infinity && this.effort < MAX_EFFORT) {
      const line = this.#lines.pop();
      const index = line % MAX_NODES;
      const [before, node] = [nodes[Math.floor(line / MAX_NODES)], nodes[index]];
      if (node.cost < Infinity || !this.#isClear(before, node)) continue;
      node.before = before;
      node.cost = before.cost + distance(before, node);
      for (let other = 0; other < nodes.length; other++) this.#offer(index, other);
    }
    const isFound = target.cost < Infinity;
    const points: Point[] = [];
    let end = isFound ? target : this.#bestStop();
    while (end.before) {
      points.unshift({ x: end.x, y: end.y });
      let turn = end.before;
      // The search hugs a clump, into each of its bays.
      while (turn.before && !this.#obstaclesOn(turn.before, end)) turn = turn.before;
      end = turn;
    }
    return { points, isFound };
  }

  #bestStop(): Node {
    const gapOf = (node: Node): number => distance(node, this.#target);
    const merit = (node: Node): number => gapOf(node) + WALK_WEIGHT * node.cost;
    const reached = this.#nodes.filter(({ cost }) => cost < Infinity);
    const widestGap = Math.min(...reached.map(gapOf)) + NEAR_ENOUGH * this.#body.radius;
    return reached
      .filter((node) => gapOf(node) <= widestGap)
      .reduce((best, node) => (merit(node) < merit(best) ? node : best));
  }

  #offer(from: number, to: number): void {
    const a = this.#nodes[from];
    const b = this.#nodes[to];
    if (a.cost === Infinity || b.cost < Infinity) return;
    const length = distance(a, b);
    this.effort += OFFER_EFFORT;
    // Within a clump it goes by short lines, or each point before a long row would be tried with each behind it.
    const isInClump = a.clump !== undefined && a.clump === b.clump;
    if (isInClump && length > 2 * (a.reach + b.reach)) return;
    // The start and the target may lie inside an octagon.
    if (!isInClump && from > 0 && to > 1 && !(isTangent(a, b, length) && isTangent(b, a, length))) return;
    this.#lines.push(from * MAX_NODES + to, a.cost + length + GREED * distance(b, this.#target));
  }

  /** If the line runs into something new, that gets its points. */
  #isClear(from: Node, to: Node): boolean {
    const obstacles = this.#obstaclesOn(from, to);
    for (const obstacle of obstacles ?? []) this.#addObstacle(obstacle, obstacle);
    return obstacles === undefined;
  }

  /** The first post that a line runs into, or else the ends of a wall that it does. */
  #obstaclesOn(from: Point, to: Point): Circle[] | undefined {
    this.effort += TEST_EFFORT + POST_EFFORT * this.#posts.length;
    const post = this.#firstPostOn(from, to, this.#posts);
    if (post) return [post];
    const clearance = (1 - SQUEEZE) * this.#body.radius;
    return this.#walls.across(from, to, clearance, this.#body)?.map((end) => ({ ...end, radius: 0 }));
  }

  #firstPostOn(from: Point, to: Point, posts: readonly Circle[]): Circle | undefined {
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    let first: Circle | undefined;
    let nearest = Infinity;
    for (const post of posts) {
      const x = post.x - from.x;
      const y = post.y - from.y;
      const reach = this.#reachOf(post);
      if (x * dx + y * dy <= 0 || x * x + y * y >= nearest || squaredGap(x, y, dx, dy) >= reach * reach) continue;
      first = post;
      nearest = x * x + y * y;
    }
    return first;
  }

  #addObstacle(obstacle: Circle, clump: Circle): void {
    const key = `${obstacle.x} ${obstacle.y} ${obstacle.radius}`;
    if (this.#obstacles.has(key)) return;
    for (const other of this.#obstacles.values()) this.#addGap(obstacle, other);
    this.effort += POST_EFFORT * (this.#obstacles.size + 8 * this.#posts.length);
    this.#obstacles.set(key, obstacle);
    const reach = OCTAGON * (obstacle.radius + this.#body.radius);
    for (const [x, y] of [
      [1, 0],
      [Math.SQRT1_2, Math.SQRT1_2],
      [0, 1],
      [-Math.SQRT1_2, Math.SQRT1_2],
    ]) {
      for (const sign of [1, -1]) {
        const corner = { x: obstacle.x + sign * reach * x, y: obstacle.y + sign * reach * y };
        // Most corners in a row of posts are inside the next post, and each line to them would be tested in vain.
        const cover = this.#postOn(corner);
        if (cover) this.#addObstacle(cover, clump);
        else this.#addNode(corner, { outX: x, outY: y, clump, reach });
      }
    }
  }

  #postOn(point: Point): Circle | undefined {
    return this.#posts.find((post) => distance(post, point) < this.#reachOf(post));
  }

  /** How near the body's centre may come to a post's. */
  #reachOf({ radius }: Circle): number {
    return radius + this.#body.radius - SQUEEZE * Math.min(this.#body.radius, radius);
  }

  /** The octagons would close a gap that is only just wide enough, so it gets a point in the middle and one each side. */
  #addGap(a: Circle, b: Circle): void {
    const { radius } = this.#body;
    const between = distance(a, b);
    const gap = between - a.radius - b.radius;
    if (gap < 2 * (1 - SQUEEZE) * radius || between > OCTAGON * (a.radius + b.radius + 2 * radius)) return;
    const [dx, dy] = [(b.x - a.x) / between, (b.y - a.y) / between];
    const [x, y] = [a.x + (a.radius + gap / 2) * dx, a.y + (a.radius + gap / 2) * dy];
    if (this.#postOn({ x, y })) return;
    const reach = Math.min(a.radius, b.radius) + radius;
    for (const side of [-reach, 0, reach]) this.#addNode({ x: x - side * dy, y: y + side * dx });
  }

  #addNode({ x, y }: Point, { outX, outY, clump, reach }: Mooring = FREE): Node {
    const node = { x, y, outX, outY, clump, reach, cost: Infinity, before: undefined };
    if (this.#nodes.length === MAX_NODES) return node;
    const index = this.#nodes.push(node) - 1;
    for (let other = 0; other < index; other++) this.#offer(other, index);
    return node;
  }
}
