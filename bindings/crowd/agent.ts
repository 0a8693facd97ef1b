import { AWAKE, MASS, ROW_LENGTH, SPEED, VELOCITY_X, VELOCITY_Y, X, Y } from "../../assembly/crowd/constants";
import { checkAboveZero, checkSpeed } from "./options";
import type { Simulation } from "./simulation";
import type { AgentStatus, Walker } from "./walkers/walker";

/** One body of a `Crowd`. Once it is removed, it keeps the values that it had. */
export interface Agent {
  /** The least that was free when it was added. A save keeps it. */
  readonly id: number;
  /** Its centre. */
  readonly x: number;
  /** Its centre. */
  readonly y: number;
  /** Its velocity at the end of the last step, shoves included. */
  readonly vx: number;
  /** Its velocity at the end of the last step, shoves included. */
  readonly vy: number;
  /** As it was added. */
  readonly radius: number;
  /** One that is steered is "moving". */
  readonly status: AgentStatus;
  /** The most that it walks in a second. */
  speed: number;
  /** The lighter gives way more, and Infinity is never pushed. */
  mass: number;
}

export class AgentHandle implements Agent {
  readonly #walker: Walker;
  /** Its crowd's, or else a copy of its last row. */
  #home: Simulation | Float64Array;

  constructor(simulation: Simulation, walker: Walker) {
    this.#walker = walker;
    this.#home = simulation;
  }

  get id(): number {
    return this.#walker.id;
  }

  get radius(): number {
    return this.#walker.radius;
  }

  get x(): number {
    return this.#read(X);
  }

  get y(): number {
    return this.#read(Y);
  }

  get vx(): number {
    return this.#read(VELOCITY_X);
  }

  get vy(): number {
    return this.#read(VELOCITY_Y);
  }

  get status(): AgentStatus {
    return this.#walker.status;
  }

  get speed(): number {
    return this.#read(SPEED);
  }

  set speed(speed: number) {
    const checked = checkSpeed(speed, this.radius);
    if (this.#home instanceof Float64Array) this.#home[SPEED] = checked;
    else this.#wake(this.#home).roster.setSpeed(this.#walker, checked);
  }

  get mass(): number {
    return this.#read(MASS);
  }

  set mass(mass: number) {
    checkAboveZero("mass", mass);
    if (this.#home instanceof Float64Array) this.#home[MASS] = mass;
    else this.#wake(this.#home).roster.setMass(this.#walker, mass);
  }

  /** `JSON.stringify` would leave out the getters. */
  toJSON(): Agent {
    const { id, x, y, vx, vy, radius, status, speed, mass } = this;
    return { id, x, y, vx, vy, radius, status, speed, mass };
  }

  static detach(agent: AgentHandle, rows: Float64Array): void {
    agent.#home = rows.slice(agent.#walker.row, agent.#walker.row + ROW_LENGTH);
  }

  #read(field: number): number {
    const home = this.#home;
    return home instanceof Float64Array ? home[field] : home.scene.store.kernel.open().rows[this.#walker.row + field];
  }

  #wake(simulation: Simulation): Simulation {
    simulation.open().scene.mark(this.#walker, AWAKE, true);
    return simulation;
  }
}
