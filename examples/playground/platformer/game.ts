import { type Backend, type Circle, type Hit, Quadtree, type Rect, type Shape } from "gamestruct";
import { COINS, LIFT, SHELVES, SOLIDS, START } from "./course";

/** Seconds. With a fixed step, a jump is as high at any frame rate. */
const STEP = 1 / 120;
// In units and seconds.
const RUN_SPEED = 9;
const JUMP_SPEED = 20;
const GRAVITY = 55;
const LIFT_PERIOD = 9;
/** More than a stair, so that he keeps to the ground on the way down. */
const SNAP = 0.6;
const UP = { x: 0, y: -1 };
const LAYERS = { scenery: 1, coins: 2 };

export interface Input {
  /** -1, 0 or 1. */
  run: number;
  jump: boolean;
  /** Falls through a shelf. */
  drop: boolean;
}

export interface Footwork {
  /** The steepest floor, as rise over run. */
  maxSlope: number;
  /** The highest ledge that he walks up without a jump. */
  stepHeight: number;
}

export class Game {
  readonly runner: Rect = { ...START, width: 0.8, height: 1.4 };
  readonly lift: Rect = { x: LIFT.x, y: LIFT.y, width: LIFT.width, height: LIFT.height };
  readonly coins = new Set<Circle>(COINS);
  tree: Quadtree<Shape>;
  floor: Hit<Shape> | undefined;
  readonly #oneWay = new Set<Shape>([...SHELVES, this.lift]);
  /** What he has dropped through. It is not solid until he lands, or a rising lift would catch him again. */
  #passing: Shape | undefined;
  #fallSpeed = 0;
  #time = 0;
  #unspent = 0;

  constructor(backend: Backend) {
    this.tree = this.#makeTree(backend);
  }

  setBackend(backend: Backend): void {
    this.tree = this.#makeTree(backend);
  }

  /** On a fast screen some frames have no step, so input is read only when one is due, and no tap is lost. */
  update(seconds: number, readInput: () => Input, footwork: Footwork): void {
    for (this.#unspent += seconds; this.#unspent >= STEP; this.#unspent -= STEP) {
      const liftFall = this.#moveLift();
      this.#moveRunner(readInput(), footwork, liftFall);
      for (const coin of this.tree.query(this.runner, { mask: LAYERS.coins })) {
        this.tree.remove(coin);
        this.coins.delete(coin as Circle);
      }
    }
  }

  #makeTree(backend: Backend): Quadtree<Shape> {
    const tree = new Quadtree<Shape>({ backend });
    for (const shape of [...SOLIDS, ...SHELVES]) tree.insert(shape, { layer: LAYERS.scenery, static: true });
    for (const coin of this.coins) tree.insert(coin, { layer: LAYERS.coins, static: true });
    tree.insert(this.lift, { layer: LAYERS.scenery });
    return tree;
  }

  /** Up and down, with a rest at each end. Returns how far it sank. */
  #moveLift(): number {
    this.#time = (this.#time + STEP) % LIFT_PERIOD;
    const swing = 1 - Math.abs((2 * this.#time) / LIFT_PERIOD - 1);
    const height = Math.min(Math.max(1.5 * swing - 0.25, 0), 1);
    const y = LIFT.y + (LIFT.top - LIFT.y) * height;
    const fall = Math.max(y - this.lift.y, 0);
    this.lift.y = y;
    this.tree.update(this.lift);
    return fall;
  }

  #moveRunner({ run, jump, drop }: Input, footwork: Footwork, liftFall: number): void {
    const ground = this.floor?.item;
    if (ground) this.#passing = drop && this.#oneWay.has(ground) ? ground : undefined;
    this.#fallSpeed = jump && ground ? -JUMP_SPEED : this.#fallSpeed + GRAVITY * STEP;
    // A lift that rises pushes its rider up. One that sinks would leave him in the air, so he adds its fall to his own.
    const fall = this.#fallSpeed * STEP + (ground === this.lift && !jump ? liftFall : 0);
    const { dx, dy, hits, floor } = this.tree.move(this.runner, run * RUN_SPEED * STEP, fall, {
      ...footwork,
      mask: LAYERS.scenery,
      up: UP,
      snap: SNAP,
      oneWay: (shape) => this.#oneWay.has(shape),
      filter: (shape) => shape !== this.#passing,
    });
    this.runner.x += dx;
    this.runner.y += dy;
    this.floor = floor;
    const isStopped = this.#fallSpeed < 0 ? hits.some((hit) => hit.normalY > 0.5) : floor !== undefined;
    if (isStopped) this.#fallSpeed = 0;
  }
}
