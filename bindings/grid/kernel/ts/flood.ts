// The twin of assembly/grid/flood.ts.
import { ANY_MOVE, ARRIVED_BY_LINK, LINK_IN, NONE, STRAIGHTS } from "../../../../assembly/grid/constants";
import { lowestBit } from "../../../common/bits";
import type { FloodParams } from "../../../generated/grid";
import type { Layer } from "../../map/layer";
import { firstLinkAt } from "../../map/links";
import { STEP_X, STEP_Y } from "../../map/moves";
import { packedX, packedY } from "../../map/points";
import type { FloodInput, FloodResult } from "../kernel";
import type { OpenList } from "./open-list";

function emptyWindow(places: number, pitch: number): Float64Array {
  const totals = new Float64Array(places).fill(-Infinity);
  for (let row = pitch; row < places - pitch; row += pitch) totals.fill(Infinity, row + 1, row + pitch - 1);
  return totals;
}

class Flood {
  readonly totals: Float64Array;
  readonly arrivals: Uint8Array;
  readonly #layer: Layer;
  readonly #params: FloodParams;
  readonly #open: OpenList;
  /** For waves: the packed points of the cells that are met and not yet expanded. */
  readonly #frontier: number[] = [];
  #frontierSize = 0;

  constructor(layer: Layer, { params, seeds, seedTotals }: FloodInput, open: OpenList) {
    this.totals = emptyWindow(params.places, params.pitch);
    this.arrivals = new Uint8Array(params.places);
    this.#layer = layer;
    this.#params = params;
    this.#open = open;
    open.reset(params.bucketsPerCost, params.leastTotal);
    for (let i = 0; i < seeds.length; i++) this.#reach(seeds[i], seedTotals[i], 0);
  }

  run(): FloodResult {
    if (this.#params.waveHeight > 0) this.#floodInWaves();
    else this.#floodInOrder();
    return { totals: this.totals, arrivals: this.arrivals };
  }

  #floodInWaves(): void {
    const { totals } = this;
    const { waveHeight } = this.#params;
    const frontier = this.#frontier;
    const wave: number[] = [];
    for (let level = waveHeight; this.#frontierSize > 0; level += waveHeight) {
      let waveSize = 0;
      let kept = 0;
      for (let next = 0; next < this.#frontierSize; next++) {
        const point = frontier[next];
        const due = +(totals[this.#placeOf(point)] < level);
        wave[waveSize] = frontier[kept] = point;
        waveSize += due;
        kept += 1 - due;
      }
      this.#frontierSize = kept;
      for (let next = 0; next < waveSize; next++) this.#expand(wave[next]);
    }
  }

  #floodInOrder(): void {
    const open = this.#open;
    for (let point = open.popRoughly(); point !== NONE; point = open.popRoughly()) {
      if (this.totals[this.#placeOf(point)] >= open.leastKey) this.#expand(point);
    }
  }

  #placeOf(point: number): number {
    return this.#params.origin + Math.imul(packedY(point), this.#params.pitch) + packedX(point);
  }

  #reach(point: number, total: number, arrival: number): void {
    const place = this.#placeOf(point);
    if (total >= this.totals[place] || total > this.#params.maxCost) return;
    if (!this.#layer.openBit(this.#layer.lattice.cellOf(point))) return;
    this.#queue(point, place, total);
    this.totals[place] = total;
    this.arrivals[place] = arrival;
  }

  /** Call it before the place is written, since the old total tells whether the cell is in the frontier already. */
  #queue(point: number, place: number, total: number): void {
    if (this.#params.waveHeight === 0) this.#open.insert(total, point);
    else if (this.totals[place] === Infinity) this.#frontier[this.#frontierSize++] = point;
  }

  #followLinksBack(cell: number, total: number): void {
    const { lattice, linkIndex } = this.#layer;
    const links = linkIndex.byEnd;
    for (let index = firstLinkAt(links, "to", cell); index < links.length && links[index].to === cell; index++) {
      const { from, cost } = links[index];
      this.#reach(lattice.pointOf(from), total + cost, ARRIVED_BY_LINK);
    }
  }

  #preferStraight(place: number, entries: number, straight: number): void {
    for (let rest = entries & STRAIGHTS; rest !== 0; rest &= rest - 1) {
      const next = place + STEP_Y[lowestBit(rest)] * this.#params.pitch + STEP_X[lowestBit(rest)];
      if (this.totals[next] === straight && this.arrivals[next] > 4) this.arrivals[next] = lowestBit(rest) + 1;
    }
  }

  #expand(point: number): void {
    const { totals, arrivals } = this;
    const layer = this.#layer;
    const { pitch, evenCost, maxCost, straightCost, diagonalCost, followsLinks } = this.#params;
    const place = this.#placeOf(point);
    const total = totals[place];
    const cell = layer.lattice.cellOf(point);
    if (followsLinks && layer.flagsOf(cell) & LINK_IN) this.#followLinksBack(cell, total);
    const cost = evenCost > 0 ? evenCost : layer.costOf(cell);
    const straight = total + straightCost * cost;
    const diagonal = total + diagonalCost * cost;

    const above = place - pitch;
    const below = place + pitch;
    let gains =
      +(straight < totals[place + 1]) |
      (+(straight < totals[below]) << 1) |
      (+(straight < totals[place - 1]) << 2) |
      (+(straight < totals[above]) << 3) |
      (+(diagonal < totals[below + 1]) << 4) |
      (+(diagonal < totals[below - 1]) << 5) |
      (+(diagonal < totals[above - 1]) << 6) |
      (+(diagonal < totals[above + 1]) << 7);
    if (diagonal > maxCost) gains &= straight > maxCost ? 0 : STRAIGHTS;
    const entries = layer.entries(cell, ANY_MOVE);
    if (straight === diagonal && straight > total) this.#preferStraight(place, entries, straight);
    for (gains &= entries; gains !== 0; gains &= gains - 1) {
      const direction = lowestBit(gains);
      const next = place + Math.imul(STEP_Y[direction], pitch) + STEP_X[direction];
      const nextTotal = direction < 4 ? straight : diagonal;
      const nextPoint = point + (STEP_Y[direction] << 16) + STEP_X[direction];
      this.#queue(nextPoint, next, nextTotal);
      totals[next] = nextTotal;
      arrivals[next] = direction + 1;
    }
  }
}

export function flood(layer: Layer, input: FloodInput, open: OpenList): FloodResult {
  return new Flood(layer, input, open).run();
}
