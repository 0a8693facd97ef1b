import { seededRandom } from "../../../bench/support/random";
import { COSTS, type Terrain } from "../terrain";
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
  isCutOff: boolean;
}

/** Units that steer by a guide and shy away from crushes. One that arrives sets out again from the edge. */
export class Crowd {
  readonly units: Unit[] = [];
  arrived = 0;
  cutOff = 0;
  readonly #terrain: Terrain;
  readonly #random = seededRandom(3);
  /** How many units are in each cell. */
  readonly #density: Uint16Array;

  constructor(count: number, terrain: Terrain) {
    this.#terrain = terrain;
    this.#density = new Uint16Array(terrain.costs.length);
    for (let i = 0; i < count; i++) {
      const unit = { x: 0.5, y: 0.5, speedX: 0, speedY: 0, pace: 0.7 + 0.6 * this.#random(), isCutOff: false };
      this.#place(unit, false);
      this.units.push(unit);
    }
  }

  update(guide: Guide, seconds: number): void {
    this.#density.fill(0);
    for (const unit of this.units) this.#density[this.#cellAt(unit.x, unit.y)]++;
    this.cutOff = 0;
    for (const unit of this.units) {
      const cost = guide.costToGoal(unit.x, unit.y);
      unit.isCutOff = cost === Number.POSITIVE_INFINITY;
      // The field leads out of a wall's edge, but not out of its depths.
      if (unit.isCutOff && this.#costAt(unit.x, unit.y) === COSTS.wall) this.#place(unit, true);
      else if (unit.isCutOff) this.cutOff++;
      else if (cost > ARRIVAL_COST) this.#steer(unit, guide, seconds);
      else {
        this.arrived++;
        this.#place(unit, true);
      }
    }
  }

  #steer(unit: Unit, guide: Guide, seconds: number): void {
    const { x, y } = unit;
    const next = guide.nextCell(x, y);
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

  /** Tries a few random spots, and leaves the unit where it is if all are walls. */
  #place(unit: Unit, atEdge: boolean): void {
    const { width, height } = this.#terrain;
    for (let tries = 0; tries < 20; tries++) {
      let x = this.#random() * width;
      let y = this.#random() * height;
      if (atEdge && this.#random() < 0.5) x = x < width / 2 ? 0.1 : width - 0.1;
      else if (atEdge) y = y < height / 2 ? 0.1 : height - 0.1;
      if (!this.#canEnter(x, y, false)) continue;
      Object.assign(unit, { x, y, speedX: 0, speedY: 0 });
      return;
    }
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
