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
/** Of the points that it can reach, it settles for the one whose distance plus this share of the walk is least. */
const WALK_WEIGHT = 0.2;
// The search gives up past these.
const MAX_NODES = 2048;
const MAX_TESTS = 20_000;

interface Node extends Point {
  /** A unit vector from the obstacle's centre; 0, 0 if lines may pass in any direction. */
  readonly outX: number;
  readonly outY: number;
  cost: number;
  before?: Node;
}

export class Detour {
  /** How many lines have been tested. */
  tests = 0;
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

  /** The turns of the way, which ends on the target or else as near it as is worth the walk. */
  find(from: Point): { points: Point[]; isFound: boolean } {
    const nodes = this.#nodes;
    nodes.push({ x: from.x, y: from.y, outX: 0, outY: 0, cost: 0 });
    const target = this.#addNode(this.#target.x, this.#target.y, 0, 0);
    while (this.#lines.length > 0 && target.cost === Infinity && this.tests < MAX_TESTS) {
      const line = this.#lines.pop();
      const index = line % MAX_NODES;
      const [before, node] = [nodes[Math.floor(line / MAX_NODES)], nodes[index]];
      if (node.cost < Infinity || !this.#isClear(before, node)) continue;
      node.before = before;
      node.cost = before.cost + distance(before, node);
      for (let other = 0; other < nodes.length; other++) this.#offer(index, other);
    }
    const merit = (node: Node): number => distance(node, target) + WALK_WEIGHT * node.cost;
    const isFound = target.cost < Infinity;
    const points: Point[] = [];
    let end = isFound ? target : nodes.reduce((best, node) => (merit(node) < merit(best) ? node : best));
    for (; end.before; end = end.before) points.unshift({ x: end.x, y: end.y });
    return { points, isFound };
  }

  #offer(from: number, to: number): void {
    const [a, b] = [this.#nodes[from], this.#nodes[to]];
    if (a.cost === Infinity || b.cost < Infinity) return;
    const length = distance(a, b);
    const passes = (node: Node): boolean =>
      Math.abs((b.x - a.x) * node.outX + (b.y - a.y) * node.outY) <= TANGENT * length;
    // The start and the target may lie inside an octagon.
    if (from > 0 && to > 1 && !(passes(a) && passes(b))) return;
    this.#lines.push(from * MAX_NODES + to, a.cost + length + distance(b, this.#target));
  }

  /** If the line runs into something new, that gets its points. */
  #isClear(from: Node, to: Node): boolean {
    this.tests++;
    const { radius } = this.#body;
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    let first: Circle | undefined;
    let nearest = Infinity;
    for (const post of this.#posts) {
      const [x, y] = [post.x - from.x, post.y - from.y];
      const reach = post.radius + radius - SQUEEZE * Math.min(radius, post.radius);
      if (x * dx + y * dy <= 0 || x * x + y * y >= nearest || squaredGap(x, y, dx, dy) >= reach * reach) continue;
      first = post;
      nearest = x * x + y * y;
    }
    if (first) {
      this.#addObstacle(first);
      return false;
    }
    const ends = this.#walls.across(from, to, (1 - SQUEEZE) * radius, this.#body);
    for (const end of ends ?? []) this.#addObstacle({ ...end, radius: 0 });
    return ends === undefined;
  }

  #addObstacle(obstacle: Circle): void {
    const key = `${obstacle.x} ${obstacle.y} ${obstacle.radius}`;
    if (this.#obstacles.has(key)) return;
    const reach = OCTAGON * (obstacle.radius + this.#body.radius);
    for (const [x, y] of [
      [1, 0],
      [Math.SQRT1_2, Math.SQRT1_2],
      [0, 1],
      [-Math.SQRT1_2, Math.SQRT1_2],
    ]) {
      for (const sign of [1, -1]) this.#addNode(obstacle.x + sign * reach * x, obstacle.y + sign * reach * y, x, y);
    }
    for (const other of this.#obstacles.values()) this.#addGap(obstacle, other);
    this.#obstacles.set(key, obstacle);
  }

  /** The octagons would close a gap that is only just wide enough, so it gets a point in the middle and one each side. */
  #addGap(a: Circle, b: Circle): void {
    const { radius } = this.#body;
    const between = distance(a, b);
    const gap = between - a.radius - b.radius;
    if (gap < 2 * (1 - SQUEEZE) * radius || between > OCTAGON * (a.radius + b.radius + 2 * radius)) return;
    const [dx, dy] = [(b.x - a.x) / between, (b.y - a.y) / between];
    const [x, y] = [a.x + (a.radius + gap / 2) * dx, a.y + (a.radius + gap / 2) * dy];
    const reach = Math.min(a.radius, b.radius) + radius;
    for (const side of [-reach, 0, reach]) this.#addNode(x - side * dy, y + side * dx, 0, 0);
  }

  #addNode(x: number, y: number, outX: number, outY: number): Node {
    const node = { x, y, outX, outY, cost: Infinity };
    if (this.#nodes.length === MAX_NODES) return node;
    const index = this.#nodes.push(node) - 1;
    for (let other = 0; other < index; other++) this.#offer(other, index);
    return node;
  }
}
