// A field's search, which goes on only as far as its reads need. The totals that it ends with do not depend on the
// order of its work, so it is free to head for whatever is read.

import { EXHAUSTED, PAUSED } from "../../../assembly/grid/constants";
import { FIELD_ROUNDING } from "../../paths/tolerances";
import type { Kernel } from "../kernel/kernel";
import { tileBox } from "../kernel/tile-run";
import { wholeOf } from "../map/boxes";
import { evenCostOf } from "../map/ground";
import type { Layer } from "../map/layer";
import { Window } from "../map/window";
import { Aim } from "../search/tiles/aim";
import { TileSearch } from "../search/tiles/tile-search";
import type { FieldMap } from "./field-map";
import type { Seeds } from "./seeds";

/** A read this many steps from what the search is heading for does not turn it. */
const NEARBY = 32;
/** Once it has been turned this often, reads are taken to be all over the map, and it spreads evenly. */
const MAX_TURNS = 6;
/** A flood of the whole map takes about as long as one visit to a tile for each this many cells. */
const CELLS_PER_VISIT = 160;
/**
 * A stretch first makes walls of all blocked positions. So that this is never most of its work, it makes at least one
 * visit for each this many of them.
 */
const BLOCKED_PER_VISIT = 64;
/** Past this many visits to each tile the map counts as a maze, in which a flood is quicker. */
const MAZE_VISITS_PER_TILE = 1.9;
/** In a maze, the search gives way to a flood once it has taken this share of a flood's time. */
const FLOOD_SHARE = 1 / 16;

/** What a stretch of the search has shown: each total that is below `level`, with its estimate added, is final. */
interface Proof {
  readonly aim: Aim;
  level: number;
}

export class Totals {
  readonly #map: FieldMap;
  readonly #kernel: Kernel;
  readonly #seeds: Seeds;
  readonly #maxCost: number;
  readonly #search: TileSearch;
  /** The last is that of the present aim. */
  readonly #proofs: Proof[];
  /** Every total below this is final, wherever it is. Infinity once the search has ended. */
  #floor = -Infinity;
  #flooded: { window: Window; totals: Float64Array } | undefined;

  constructor(map: FieldMap, kernel: Kernel, seeds: Seeds, maxCost: number) {
    this.#map = map;
    this.#kernel = kernel;
    this.#seeds = seeds;
    this.#maxCost = maxCost;
    const { lattice, ground, view } = map;
    this.#proofs = [{ aim: new Aim(lattice, 0, 0, 0, []), level: -Infinity }];
    const costs = {
      straightCost: lattice.straightCost,
      diagonalCost: lattice.diagonalCost,
      evenCost: evenCostOf(ground),
    };
    const input = { size: lattice, costs, maxCost, seeds: seeds.totals, isBorrowed: false };
    this.#search = new TileSearch(kernel, input, (column, row, work) => {
      const box = tileBox(lattice, column, row);
      return view.readIn(box, (layer) => map.withBlocked(layer, box, () => work(layer)));
    });
  }

  /**
   * The final total of a position at which the unit fits. Afterward `peek` is right too for each neighbour that is no
   * dearer, and for all that lies on a cheapest way from there.
   */
  at(x: number, y: number): number {
    let total = this.peek(x, y);
    if (total >= this.#floor && this.#floor < Infinity && !this.#isProven(x, y, Math.min(total, this.#maxCost))) {
      this.#searchFor(x, y, total);
      total = this.peek(x, y);
    }
    return total <= this.#maxCost ? total : Infinity;
  }

  /** The least total found so far, which may be over `maxCost`, for a position at which the unit fits. */
  peek(x: number, y: number): number {
    const flooded = this.#flooded;
    return flooded ? flooded.totals[flooded.window.origin + y * flooded.window.pitch + x] : this.#search.totalAt(x, y);
  }

  /** True for most totals that `at` would give unchanged, and for no other. */
  isSurelyFinal(total: number): boolean {
    return total < this.#floor && total <= this.#maxCost;
  }

  /** Those of the tile from which `peek` reads a position, if it reads from tiles. */
  totalsRound(x: number, y: number): Float64Array | undefined {
    return this.#flooded === undefined ? this.#search.totalsRound(x, y) : undefined;
  }

  #isProven(x: number, y: number, total: number): boolean {
    for (let index = this.#proofs.length - 1; index >= 0; index--) {
      const { aim, level } = this.#proofs[index];
      if (total + aim.estimate(x, y) < level) return true;
    }
    return false;
  }

  #searchFor(x: number, y: number, total: number): void {
    const map = this.#map;
    const proof = this.#turnTo(x, y);
    const { aim } = proof;
    // A neighbour's estimate is at most a diagonal step more.
    const slack = 2 * aim.perLong + FIELD_ROUNDING * Math.abs(this.#seeds.leastTotal);
    const mazeVisits = (FLOOD_SHARE * map.lattice.cells) / CELLS_PER_VISIT;
    const stretch = {
      aim,
      x,
      y,
      lead: aim.estimate(x, y) + slack,
      rounding: FIELD_ROUNDING,
      fewestVisits: Math.floor(map.blocked.length / BLOCKED_PER_VISIT),
      mazeVisits,
      mazeVisitsPerTile: MAZE_VISITS_PER_TILE,
    };
    map.view.read((layer) => {
      const end = map.withBlocked(layer, undefined, () => this.#search.advance(layer, stretch, total));
      const { leastKey } = this.#search.run;
      proof.level = leastKey - FIELD_ROUNDING * Math.abs(leastKey) - slack;
      if (end === PAUSED) this.#flood(layer);
      else if (end === EXHAUSTED) this.#floor = Infinity;
      else if (aim.perLong === 0) this.#floor = proof.level;
    });
  }

  #turnTo(x: number, y: number): Proof {
    const { lattice, ground, links } = this.#map;
    const turns = this.#proofs.length - 1;
    const last = this.#proofs[turns];
    if (turns > MAX_TURNS || (turns > 0 && last.aim.estimate(x, y) <= NEARBY * last.aim.perLong)) return last;
    const aim = turns < MAX_TURNS ? new Aim(lattice, ground.least, x, y, links.groups) : this.#proofs[0].aim;
    this.#proofs.push({ aim, level: -Infinity });
    return this.#proofs[turns + 1];
  }

  #flood(layer: Layer): void {
    const { lattice, ground, links } = this.#map;
    const { leastTotal, mostTotal, totals } = this.#seeds;
    const window = new Window(wholeOf(lattice));
    const limits = { leastTotal, mostTotal, maxCost: this.#maxCost, followsLinks: links.byEnd.length > 0 };
    const params = { ...window.floodParams(lattice, ground, limits), followsPassages: layer.flagged === 0 };
    const input = { params, seeds: [...totals.keys()], seedTotals: [...totals.values()], isBorrowed: true };
    const flood = this.#map.withBlocked(layer, undefined, () => this.#kernel.flood(layer, input));
    // Unlike `slice`, this does not clear the new memory first.
    this.#flooded = { window, totals: new Float64Array(flood.totals) };
    this.#floor = Infinity;
  }
}
