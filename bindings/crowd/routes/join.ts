// Lets an agent take the route that was found for another of its order, if a search of its own would gain it little.
import type { Point } from "../../geometry/shapes";
import type { Body, Ground } from "../ground/ground";
import type { Walls } from "../ground/walls";
import { distance, type Waypoint } from "./waypoint";

// A shared route is at most this much longer than the agent's own would be: a share of its length, and some radii.
const EXTRA_SHARE = 0.15;
const EXTRA_RADII = 8;
/** The line to the route keeps this share of the radius from the walls. */
const CLEARANCE = 0.9;
/** The line to the route may be this much dearer, on average, than the route's own first leg. */
const EXTRA_COST = 1.25;
const COST_SAMPLES = 12;

function meanCost(ground: Ground, from: Point, to: Point, { terrain }: Body): number {
  let sum = 0;
  for (let share = 0.5 / COST_SAMPLES; share < 1; share += 1 / COST_SAMPLES) {
    sum += ground.costAt({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) }, terrain);
  }
  return sum / COST_SAMPLES;
}

/** A route as it was found for an agent at `origin`. */
export class Offer {
  readonly #ground: Ground;
  readonly #walls: Walls;
  readonly #origin: Point;
  readonly #route: Waypoint;
  readonly #length: number;
  readonly #allowance: number;
  readonly #mostCost: number;

  constructor(ground: Ground, walls: Walls, origin: Point, route: Waypoint, body: Body) {
    this.#ground = ground;
    this.#walls = walls;
    this.#origin = origin;
    this.#route = route;
    this.#length = distance(origin, route) + route.rest;
    this.#allowance = EXTRA_SHARE * this.#length + EXTRA_RADII * body.radius;
    this.#mostCost = ground.isEven(body.terrain) ? Infinity : EXTRA_COST * meanCost(ground, origin, route, body);
  }

  isNear(place: Point): boolean {
    return distance(place, this.#origin) <= this.#allowance;
  }

  /** The waypoint at which an agent at a place that is near can join the route. */
  entryFor(place: Point, body: Body): Waypoint | undefined {
    const origin = this.#origin;
    const offset = distance(place, origin);
    let entry = this.#route;
    while (entry.next && !entry.next.viaLink && distance(origin, entry) < 2 * offset) {
      if ((place.x - entry.x) * entry.onwardX + (place.y - entry.y) * entry.onwardY < 0) break;
      entry = entry.next;
    }
    // Its own route could be shorter than the one offered by no more than the way between their starts.
    if (distance(place, entry) + entry.rest > this.#length - offset + this.#allowance) return undefined;
    if (!entry.isFound && !this.#walls.isClear(origin, place, 0, body)) return undefined;
    if (this.#mostCost < Infinity && meanCost(this.#ground, place, entry, body) > this.#mostCost) return undefined;
    return this.#walls.isClear(place, entry, CLEARANCE * body.radius, body) ? entry : undefined;
  }
}
