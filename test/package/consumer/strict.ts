import {
  type Backend,
  collide,
  Graph,
  Grid,
  type Hit,
  LinkedList,
  MinHeap,
  PackedQuadtree,
  type PathResult,
  type Point,
  PriorityQueue,
  Quadtree,
} from "gamestruct";
import { NavMesh } from "gamestruct/navmesh";

const grid = Grid.from([[{ solid: false }]], { cost: (tile) => (tile.solid ? Infinity : 1) });
export const route: PathResult<Point> = grid.findPath({ x: 0, y: 0 }, [{ x: 0, y: 0 }]);
export const backend: Backend = grid.backend;
// @ts-expect-error: no such rule
new Grid(1, 1, { diagonals: "sometimes" });

const ship = { name: "ship", body: { x: 0, y: 0, radius: 1 } };
const ships = new Quadtree<typeof ship>({ shapeOf: (item) => item.body });
export const hit: Hit<typeof ship> | undefined = ships.sweep(ship, 1, 0, { filter: (item) => item.name !== "" });
export const pairs: Uint32Array = new PackedQuadtree().pairs();
collide([ship.body], (a, b) => a.radius + b.radius);
collide([ship], (a, b) => a.name + b.name, { shapeOf: (item) => item.body });
// @ts-expect-error: an item that is no shape needs shapeOf
collide([ship], () => {});

// @ts-expect-error: the queue may be empty
export const id: number = new PriorityQueue().pop();
export const names: string[] = [...MinHeap.from([ship], (a, b) => a.body.x - b.body.x)].map((item) => item.name);
export const waypoints: PathResult<number> = new Graph<Point>().findPath(0, 1, { heuristic: (a, b) => b.x - a.x });

const mesh = new NavMesh({ x: 0, y: 0, width: 9, height: 9 }, [ship.body]);
export const walk: PathResult<Point> = mesh.findPath(ship.body, { x: 5, y: 5 }, { radius: 1 });
// @ts-expect-error: the body may fit nowhere
export const place: Point = mesh.nearestPoint(ship.body);

const cursor = new LinkedList([1]).getIterator();
export const first: number = cursor.hasNext() ? cursor.node.data : 0;
