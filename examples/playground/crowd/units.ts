import type { Point } from "gamestruct";
import { seededRandom } from "../../../bench/support/random";
import { COSTS, type Terrain } from "../terrain";
import { entrances, startingCells } from "./entrances";
import type { Guide } from "./guide";

/** In cells a second. */
const SPEED = 9;
/** How quickly a unit takes up a new heading, per second. */
const AGILITY = 7;
/** A unit with no more than this left to pay has arrived. */
const ARRIVAL_COST = 2;

export interface Unit {
  x: number;
  y: number;
  speedX: number;
  speedY: number;
  pace: number;
  /** One that is waiting is off the map, for want of an entrance. */
  state: "walking" | "cutOff" | "waiting";
}

/** Units that steer by a guide and shy away from crushes. One that arrives sets out again from the edge. */
export class Crowd {
  readonly units: Unit[] = [];
  arrived = 0;
  cutOff = 0;
  readonly #guide: Guide;
  readonly #terrain: Terrain;
  readonly #random = seededRandom(3);
  /** How many units are in each cell. */
  readonly #density: Uint16Array;
  #entrances: Point[] = [];

  /** They start all over the map. */
  constructor(count: number, guide: Guide) {
    this.#guide = guide;
    this.#terrain = guide.terrain;
    this.#density = new Uint16Array(guide.terrain.costs.length);
    const starts = startingCells(guide);
    for (let i = 0; i < count; i++) {
      const unit: Unit = { x: 0, y: 0, speedX: 0, speedY: 0, pace: 0.7 + 0.6 * this.#random(), state: "waiting" };
      this.#place(unit, starts);
      this.units.push(unit);
    }
    this.noteNewField();
  }

  /** Call after the map or the goal has changed. */
  noteNewField(): void {
    this.#entrances = entrances(this.#guide);
  }

  update(seconds: number): void {
    this.#density.fill(0);
    for (const { x, y, state } of this.units) if (state !== "waiting") this.#density[this.#cellAt(x, y)]++;
    this.cutOff = 0;
    for (const unit of this.units) {
      if (unit.state === "waiting") this.#place(unit, this.#entrances);
      else this.#advance(unit, seconds);
      if (unit.state !== "walking") this.cutOff++;
    }
  }

  #advance(unit: Unit, seconds: number): void {
    const cost = this.#guide.costToGoal(unit.x, unit.y);
    unit.state = cost === Number.POSITIVE_INFINITY ? "cutOff" : "walking";
    if (cost <= ARRIVAL_COST) {
      this.arrived++;
      this.#place(unit, this.#entrances);
    } else if (unit.state === "walking") this.#steer(unit, seconds);
    // The field leads out of a wall's edge, but not out of its depths.
    else if (this.#costAt(unit.x, unit.y) === COSTS.wall) this.#place(unit, this.#entrances);
  }

  #steer(unit: Unit, seconds: number): void {
    const { x, y } = unit;
    const next = this.#guide.nextCell(x, y);
    if (!next) return;
    const toX = next.x + 0.5 - x;
    const toY = next.y + 0.5 - y;
    const distance = Math.sqrt(toX * toX + toY * toY);
    const ground = this.#costAt(x, y);
    const isBuried = ground === COSTS.wall;
    const speed = (SPEED * unit.pace) / (isBuried ? 1 : ground);
    const wantedX = toX / distance + this.#shove(x, y, 1, 0);
    const wantedY = toY / distance + this.#shove(x, y, 0, 1);
    unit.speedX += (speed * wantedX - unit.speedX) * AGILITY * seconds;
    unit.speedY += (speed * wantedY - unit.speedY) * AGILITY * seconds;

    // One axis at a time, so that it slides along walls.
    if (this.#canEnter(x + unit.speedX * seconds, y, isBuried)) unit.x += unit.speedX * seconds;
    if (this.#canEnter(unit.x, y + unit.speedY * seconds, isBuried)) unit.y += unit.speedY * seconds;
  }

  /** A push along one axis: toward the emptier neighbour, and a little at random. */
  #shove(x: number, y: number, dx: number, dy: number): number {
    const here = this.#density[this.#cellAt(x, y)];
    const behind = this.#canEnter(x - dx, y - dy, false) ? this.#density[this.#cellAt(x - dx, y - dy)] : here;
    const ahead = this.#canEnter(x + dx, y + dy, false) ? this.#density[this.#cellAt(x + dx, y + dy)] : here;
    return (1.3 * (behind - ahead)) / (behind + ahead + 2) + 2 * (this.#random() - 0.5);
  }

  /** Puts it somewhere in one of `cells`. With none, it waits. */
  #place(unit: Unit, cells: Point[]): void {
    const cell = cells.at(this.#random() * cells.length);
    unit.state = cell ? "walking" : "waiting";
    if (cell) Object.assign(unit, { x: cell.x + this.#random(), y: cell.y + this.#random(), speedX: 0, speedY: 0 });
  }

  #canEnter(x: number, y: number, throughWalls: boolean): boolean {
    const isInside = x >= 0 && y >= 0 && x < this.#terrain.width && y < this.#terrain.height;
    return isInside && (throughWalls || this.#costAt(x, y) !== COSTS.wall);
  }

  #costAt(x: number, y: number): number {
    return this.#terrain.costs[this.#cellAt(x, y)];
  }

  #cellAt(x: number, y: number): number {
    return (y | 0) * this.#terrain.width + (x | 0);
  }
}
