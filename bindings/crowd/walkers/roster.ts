import {
  ACCELERATION,
  AHEAD,
  ATTENDED,
  AWAKE,
  BLOCKER,
  EXISTS,
  FLAGS,
  LEADER,
  MASS,
  NOBODY,
  RADIUS,
  ROW_LENGTH,
  SPEED,
  TAG_LENGTH,
  X,
  Y,
} from "../../../assembly/crowd/constants";
import { rejectNumber } from "../../common/checks";
import { OpenList } from "../../paths/open-list";
import type { Terrain } from "../ground/ground";
import { MAX_AGENTS } from "../kernel/store";
import { rerank } from "./ranks";
import type { Scene } from "./scene";
import { Walker } from "./walker";

/** A hundred, and room for rounding. The levels of the neighbour grid span this. */
const MAX_RADIUS_RATIO = 100.000001;

/** An agent's options, checked, with their defaults. */
export interface Traits {
  x: number;
  y: number;
  radius: number;
  speed: number;
  acceleration: number;
  mass: number;
  terrain: Terrain;
}

/** The walkers by id, and their extremes. */
export class Roster {
  /** It ends with one that exists. */
  readonly walkers: (Walker | undefined)[] = [];
  size = 0;
  /** These are exact after `measure`, and bounds until then. `haste` is the most radii that any walks in a second. */
  smallestRadius = Infinity;
  largestRadius = 0;
  topSpeed = 0;
  haste = 0;
  readonly #scene: Scene;
  /** It may also hold ids past the last walker's. */
  readonly #freeIds = new OpenList();
  #isMeasured = true;

  constructor(scene: Scene) {
    this.#scene = scene;
  }

  checkRoomFor(radius: number): void {
    if (this.size === MAX_AGENTS) {
      throw new RangeError(`Expected a crowd to have at most ${MAX_AGENTS} agents, but this would be one more.`);
    }
    if (this.#suits(radius)) return;
    this.measure();
    if (this.#suits(radius)) return;
    const radii = `${this.smallestRadius} to ${this.largestRadius}`;
    rejectNumber("radius", radius, `within a hundred times of the crowd's other radii, which are from ${radii}`);
  }

  /** It takes the least id that is free, unless a save gives it one past the last. */
  add(traits: Traits, savedId?: number): Walker {
    const { store } = this.#scene;
    const { walkers } = this;
    const reuses = savedId === undefined && this.#freeIds.leastKey < walkers.length;
    if (!reuses) store.reserveAgents((savedId ?? walkers.length) + 1);
    if (this.#freeIds.leastKey >= walkers.length) this.#freeIds.length = 0;
    const id = reuses ? this.#freeIds.pop() : (savedId ?? walkers.length);
    while (walkers.length < id) this.#freeIds.push(walkers.length, walkers.push(undefined) - 1);
    const walker = new Walker(id, traits.radius, traits.terrain);
    const { rows, tags } = store;
    const { row, tag } = walker;
    rows.fill(0, row, row + ROW_LENGTH);
    tags.fill(0, tag, tag + TAG_LENGTH);
    rows[row + X] = traits.x;
    rows[row + Y] = traits.y;
    rows[row + RADIUS] = traits.radius;
    rows[row + SPEED] = traits.speed;
    rows[row + ACCELERATION] = traits.acceleration;
    rows[row + AHEAD] = Infinity;
    tags[tag + FLAGS] = EXISTS | AWAKE | ATTENDED;
    tags[tag + LEADER] = tags[tag + BLOCKER] = NOBODY;
    walkers[id] = walker;
    this.size++;
    this.setMass(walker, traits.mass);
    this.#include(walker);
    return walker;
  }

  remove(walker: Walker): void {
    const { walkers } = this;
    this.#scene.store.tags[walker.tag + FLAGS] = 0;
    this.#scene.immovables.delete(walker);
    walkers[walker.id] = undefined;
    this.#freeIds.push(walker.id, walker.id);
    while (walkers.length > 0 && !walkers[walkers.length - 1]) walkers.pop();
    this.size--;
    this.#isMeasured = false;
  }

  setSpeed(walker: Walker, speed: number): void {
    const scene = this.#scene;
    const startsOrStops = (speed === 0) !== (scene.store.rows[walker.row + SPEED] === 0);
    if (startsOrStops) scene.noteLeaving(walker);
    scene.store.rows[walker.row + SPEED] = speed;
    if (!walker.order) scene.dropWish(walker);
    if (startsOrStops) rerank(scene, walker);
    this.#isMeasured = false;
  }

  setMass(walker: Walker, mass: number): void {
    const scene = this.#scene;
    if (mass < Infinity) scene.noteLeaving(walker);
    scene.store.rows[walker.row + MASS] = mass;
    if (mass === Infinity) scene.immovables.add(walker);
    else scene.immovables.delete(walker);
  }

  measure(): void {
    if (this.#isMeasured) return;
    this.smallestRadius = Infinity;
    this.largestRadius = this.topSpeed = this.haste = 0;
    for (let id = 0; id < this.walkers.length; id++) {
      const walker = this.walkers[id];
      if (walker) this.#include(walker);
    }
    this.#isMeasured = true;
  }

  #suits(radius: number): boolean {
    return radius <= MAX_RADIUS_RATIO * this.smallestRadius && MAX_RADIUS_RATIO * radius >= this.largestRadius;
  }

  #include({ radius, row }: Walker): void {
    const speed = this.#scene.store.rows[row + SPEED];
    if (radius < this.smallestRadius) this.smallestRadius = radius;
    if (radius > this.largestRadius) this.largestRadius = radius;
    if (speed > this.topSpeed) this.topSpeed = speed;
    if (speed / radius > this.haste) this.haste = speed / radius;
  }
}
