import { checkCount } from "../../common/checks";
import type { Point } from "../../geometry/shapes";
import type { PathPoint, PathResult } from "../../paths/result";
import type { Request } from "../input/request";
import { detachedKernel } from "../kernel/choose";
import type { Layer } from "../map/layer";
import { packedX, packedY } from "../map/points";
import type { Snapshot } from "../map/snapshot";
import type { World } from "../map/world";
import { Context } from "./context";
import { plan, type Result, resultOf } from "./find-path";
import type { Pausable } from "./run";

/**
 * A search spread over frames, of the grid as it was when the search began. Many may be under way; to cancel, drop it.
 */
export interface Search {
  /** Expands at most this many cells. Returns `undefined` until the search has ended, and its result from then on. */
  step(expansions: number): PathResult<PathPoint> | undefined;
  /** The cells expanded so far, in order, for drawing. */
  visited(): Point[];
}

/** Its state is in JavaScript memory on either backend, so that dropping it frees it. */
export class SlicedSearch implements Search {
  readonly #visited: number[] = [];
  /** The snapshots are of the unit's view and, if sight matters and they differ, of the grid's own cells. */
  #running: { context: Context; steps: Pausable; view: Snapshot; own: Snapshot | undefined } | undefined;
  #result: Result | undefined;

  constructor(world: World, request: Request) {
    const context = new Context(world, detachedKernel(), request);
    context.visited = this.#visited;
    const own = request.lineOfSight && context.view !== world.plain ? world.plain.snapshot() : undefined;
    this.#running = { context, steps: plan(context), view: context.view.snapshot(), own };
  }

  step(expansions: number): Result | undefined {
    checkCount("expansions", expansions);
    if (this.#running === undefined) return this.#result;
    const { context, steps, view, own } = this.#running;
    context.pauseAt = context.expanded + expansions;
    const goOn = (layer: Layer, ownLayer: Layer): Result | undefined => {
      context.resumeOn(layer, ownLayer, view.isCurrent);
      return context.overlay.during(layer, () => {
        const outcome = steps.next().value;
        return outcome ? resultOf(context, outcome) : undefined;
      });
    };
    this.#result = view.read((layer) => (own ? own.read((ownLayer) => goOn(layer, ownLayer)) : goOn(layer, layer)));
    if (this.#result) {
      view.release();
      own?.release();
      this.#running = undefined;
    }
    return this.#result;
  }

  visited(): Point[] {
    return this.#visited.map((point) => ({ x: packedX(point), y: packedY(point) }));
  }
}
