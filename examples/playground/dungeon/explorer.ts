import { type Backend, Grid, PathFollower, type PathPoint, type Point } from "gamestruct";
import { build, buildDungeon, cellsMarked, HEIGHT, stairFrom, WIDTH } from "./plan";

function isSameCell(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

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
  /** The far end of the stair that she was sent to, until she takes it. */
  #landing: Point | undefined;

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

  /** Sent to a stair, she takes it. */
  walkTo(goal: Point): void {
    this.goal = goal;
    this.#landing = stairFrom(goal);
    this.#plan();
  }

  advance(distance: number): void {
    if (this.follower.done && this.path.length > 1) this.#step();
    this.follower.advance(distance);
  }

  #plan(): void {
    if (this.#landing && isSameCell(this.cell, this.goal)) [this.goal, this.#landing] = [this.#landing, undefined];
    this.path = this.map.findPath(this.cell, this.goal, { partial: true, straight: true }).path;
  }

  #step(): void {
    const [from, to] = this.path;
    this.path.shift();
    // `to` keeps its `viaLink`, so the follower takes a stair in one jump.
    this.follower.follow([{ x: from.x, y: from.y }, to]);
    this.cell = { x: to.x, y: to.y };
    this.gems = this.gems.filter((gem) => !isSameCell(gem, to));
    // She has come by that very stair.
    if (to.viaLink && isSameCell(to, this.goal)) this.#landing = undefined;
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
    this.#plan();
  }
}
