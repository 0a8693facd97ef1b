import { checkCount } from "../common/checks";
import type { PathResult } from "../common/path-result";
import type { Point } from "../common/shapes";
import { goalsWorthSeeking, isOverLimit } from "./find-path";
import { PAUSED, TRACE_LENGTH } from "./kernel";
import { overlay, undo } from "./overlay";
import { pack, packedX, packedY } from "./points";
import { type Ground, type Method, Query } from "./query";
import { noPath, readPath } from "./read-path";
import { checkAlgorithm, type Route } from "./request";
import type { Terrain } from "./terrain";
import { TsSearcher } from "./ts-kernel/astar";
import type { Snapshot, World } from "./world";

/** A search spread over frames, of the grid as it was when the search began. Many may be under way; to cancel, drop it. */
export interface Search {
  /** Expands at most this many cells. Returns `undefined` until the search has ended, and its result from then on. */
  step(expansions: number): PathResult<Point> | undefined;
  /** The cells expanded so far, in order, for drawing. */
  visited(): Point[];
}

/** It runs in JavaScript memory on either backend, so that dropping it frees it. */
export class SlicedSearch implements Search {
  readonly #route: Route;
  readonly #ground: Ground;
  readonly #visited: number[] = [];
  #snapshot: Snapshot | undefined;
  #running: { searcher: TsSearcher; query: Query } | undefined;
  #result: PathResult<Point> | undefined;

  constructor(world: World, route: Route) {
    this.#route = route;
    this.#ground = world.ground(route.unitSize);
    checkAlgorithm(route, this.#ground.even);
    this.#snapshot = world.snapshot();
    this.#snapshot.searches++;
  }

  step(expansions: number): PathResult<Point> | undefined {
    checkCount("expansions", expansions);
    const snapshot = this.#snapshot;
    if (snapshot === undefined) return this.#result;
    const terrain = snapshot.source.open();
    const flipped = overlay(terrain, this.#route, this.#route.start);
    try {
      this.#result = this.#advance(terrain, this.#visited.length + expansions, "astar");
    } finally {
      undo(terrain, flipped);
    }
    if (this.#result) {
      snapshot.searches--;
      this.#snapshot = this.#running = undefined;
    }
    return this.#result;
  }

  visited(): Point[] {
    return this.#visited.map((point) => ({ x: packedX(point), y: packedY(point) }));
  }

  /** Goes on until `total` cells have been expanded, starting a search by `method` if none is running. */
  #advance(terrain: Terrain, total: number, method: Method): PathResult<Point> | undefined {
    const route = this.#route;
    const visited = this.#visited;
    if (this.#running === undefined) {
      const goals = goalsWorthSeeking(terrain, route);
      if (goals.length === 0) return noPath("unreachable", 0);
      this.#running = { searcher: new TsSearcher(true), query: new Query(terrain, this.#ground, route, goals, method) };
      this.#running.searcher.begin(terrain, this.#running.query);
    }
    const { searcher, query } = this.#running;
    const stop = Math.min(total, route.maxExpansions);
    let outcome: number;
    do {
      outcome = searcher.advance(terrain, query, Math.min(stop - visited.length, TRACE_LENGTH) | 0);
      for (let i = 0; i < searcher.expanded; i++) {
        visited.push(pack(terrain.xOf(searcher.traced(i)), terrain.yOf(searcher.traced(i))));
      }
    } while (outcome === PAUSED && visited.length < stop);
    if (outcome === PAUSED && visited.length < route.maxExpansions) return undefined;

    const result = readPath(searcher, terrain, query, outcome, visited.length);
    if (!isOverLimit(result, route)) return result;
    this.#running = undefined;
    return this.#advance(terrain, total, "exact");
  }
}
