import type { Agent, Crowd, Point, Quadtree, Shape } from "gamestruct";

const SIGHT = 22;
/** The whole opening of the cone, in radians. */
const FIELD_OF_VIEW = 1.1;
/** Radians a second. */
const TURN_RATE = 4;

/** Walks a beat, chases the thief on sight, and looks where the thief was last seen before going on. */
export class Guard {
  body: Agent;
  facing = 0;
  seesThief = false;
  readonly #beat: Point[];
  #stop = 0;

  constructor(body: Agent, beat: Point[]) {
    this.body = body;
    this.#beat = beat;
  }

  think(crowd: Crowd, scenery: Quadtree<Shape>, thief: Agent, seconds: number): void {
    const { body } = this;
    const sawThief = this.seesThief;
    const [dx, dy] = [thief.x - body.x, thief.y - body.y];
    const isInCone = Math.hypot(dx, dy) < SIGHT && Math.abs(this.#turnTo(dx, dy)) < FIELD_OF_VIEW / 2;
    this.seesThief = isInCone && !scenery.raycast(body, thief);

    if (this.seesThief) crowd.moveTo(body, thief);
    else if (sawThief) crowd.moveTo(body, { x: thief.x, y: thief.y });
    else if (body.status !== "moving") this.#walkOn(crowd);

    const turn = this.seesThief ? this.#turnTo(dx, dy) : body.vx || body.vy ? this.#turnTo(body.vx, body.vy) : 0;
    this.facing += Math.sign(turn) * Math.min(Math.abs(turn), TURN_RATE * seconds);
  }

  returnToPost(crowd: Crowd): void {
    this.seesThief = false;
    this.#stop = 0;
    crowd.stop(this.body);
    crowd.place(this.body, this.#beat[0]);
  }

  /** The outline of what he sees. */
  view(scenery: Quadtree<Shape>): Point[] {
    const cone = { x: Math.cos(this.facing), y: Math.sin(this.facing), angle: FIELD_OF_VIEW };
    return scenery.visibility(this.body, SIGHT, { cone });
  }

  #walkOn(crowd: Crowd): void {
    this.#stop = (this.#stop + 1) % this.#beat.length;
    crowd.moveTo(this.body, this.#beat[this.#stop]);
  }

  /** The shorter way round, in radians. */
  #turnTo(dx: number, dy: number): number {
    const turn = Math.atan2(dy, dx) - this.facing;
    return Math.atan2(Math.sin(turn), Math.cos(turn));
  }
}
