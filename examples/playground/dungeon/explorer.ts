import { type Backend, Grid, PathFollower, type PathPoint, type Point } from "gamestruct";
import { build, buildDungeon, cellsMarked, HEIGHT, WIDTH } from "./plan";

/** She sees by the real dungeon, but plans on a map of her own, on which all that she has not seen is open floor. */
export class Explorer {
  dungeon: Grid;
  map: Grid;
  /** The cell that she is on, or stepping into. */
  cell: Point = cellsMarked("@")[0];
  goal = this.cell;
  /** From `cell` on. */
  path: PathPoint[] = [this.cell];
  readonly follower = new PathFollower(this.path);
  /** 1 for each cell that she has ever seen, row after row. */
  readonly seen = new Uint8Array(WIDTH * HEIGHT);
  inSight: Point[] = [];
  gems = cellsMarked("*");
  /** How often something came into sight that barred her way. */
  surprises = 0;
  #torch: number;

  constructor(torch: number, backend: Backend) {
    this.dungeon = buildDungeon(backend);
    this.map = new Grid(WIDTH, HEIGHT, { backend });
    this.#torch = torch;
    this.#look();
  }

  get isWalking(): boolean {
    return this.path.length > 1 || !this.follower.done;
  }

  setBackend(backend: Backend): void {
    this.dungeon = buildDungeon(backend);
    this.map = new Grid(WIDTH, HEIGHT, { backend });
    this.seen.forEach((seen, i) => {
      if (seen) build(this.map, { x: i % WIDTH, y: Math.floor(i / WIDTH) });
    });
  }

  /** How far she sees, in cells. */
  setTorch(radius: number): void {
    this.#torch = radius;
    this.#look();
  }

  walkTo(goal: Point): void {
    this.goal = goal;
    this.path = this.map.findPath(this.cell, goal, { partial: true, straight: true }).path;
  }

  advance(distance: number): void {
    if (this.follower.done && this.path.length > 1) this.#step();
    this.follower.advance(distance);
  }

  #step(): void {
    const [from, to] = this.path;
    this.path.shift();
    // `to` keeps its `viaLink`, so the follower takes a stair in one jump.
    this.follower.follow([{ x: from.x, y: from.y }, to]);
    this.cell = { x: to.x, y: to.y };
    this.gems = this.gems.filter(({ x, y }) => x !== to.x || y !== to.y);
    this.#look();
  }

  #look(): void {
    this.inSight = this.dungeon.fieldOfView(this.cell, this.#torch);
    for (const cell of this.inSight) {
      if (!this.seen[cell.y * WIDTH + cell.x]) build(this.map, cell);
      this.seen[cell.y * WIDTH + cell.x] = 1;
    }
    if (!this.map.isPathClear(this.path)) this.surprises++;
    // Even a path that is still clear may no longer be the best, once a stair has come into sight.
    this.walkTo(this.goal);
  }
}
