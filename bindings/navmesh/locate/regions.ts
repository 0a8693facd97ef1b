// Whether two places are joined. It floods the regions of tiles from both, so its work is bounded by the smaller side,
// and what it learns is kept until the next edit.

import { OpenList } from "../../paths/open-list";
import type { Cell } from "../build/cell";
import type { Layer } from "../build/layer";
import type { Region } from "../build/tile";
import { distanceToBox } from "../shapes/bounds";
import type { Place, Spot } from "./locate";

export function areJoined(layer: Layer, a: Place, b: Place): boolean {
  return a.spots.some((from) => b.spots.some((to) => areRegionsJoined(layer, regionOf(from), regionOf(to))));
}

/** Whether any of a leaf is joined to the place. A place that is known to be shut in answers with no tile built. */
export function reachesInto(layer: Layer, { spots }: Place, leaf: Cell): boolean {
  return spots.map(regionOf).some((from) => {
    const { extent } = leaderOf(layer, from);
    return extent?.has(leaf) ?? layer.tileOf(leaf).regions.some((region) => areRegionsJoined(layer, from, region));
  });
}

function regionOf({ tile, polygon }: Spot): Region {
  return tile.regions[polygon];
}

function areRegionsJoined(layer: Layer, a: Region, b: Region): boolean {
  if (leaderOf(layer, a) === leaderOf(layer, b)) return true;
  if (leaderOf(layer, a).extent || leaderOf(layer, b).extent) return false;
  const floods = [new Flood(layer, a, b), new Flood(layer, b, a)];
  for (let turn = 0; leaderOf(layer, a) !== leaderOf(layer, b); turn ^= 1) {
    if (!floods[turn].step()) return false;
  }
  return true;
}

function leaderOf({ version }: Layer, region: Region): Region {
  if (region.version !== version) {
    region.version = version;
    region.leader = undefined;
    region.extent = undefined;
  }
  let leader = region;
  while (leader.leader) leader = leader.leader;
  for (let follower = region; follower.leader; ) {
    const next: Region = follower.leader;
    follower.leader = leader;
    follower = next;
  }
  return leader;
}

/** It takes the regions nearest its target first, so it builds few tiles that a path would not need. */
class Flood {
  readonly #layer: Layer;
  readonly #target: Region;
  readonly #found: Region[] = [];
  readonly #seen = new Set<Region>();
  readonly #open = new OpenList();

  constructor(layer: Layer, from: Region, target: Region) {
    this.#layer = layer;
    this.#target = target;
    this.#add(from);
  }

  /** False once it has found all that is joined to its start. */
  step(): boolean {
    const layer = this.#layer;
    const leader = leaderOf(layer, this.#found[0]);
    if (this.#open.length === 0) {
      leader.extent = new Set(this.#found.map(({ tile }) => tile.cell));
      return false;
    }
    const { tile, seams } = this.#found[this.#open.pop()];
    for (const seam of seams) {
      for (const portal of layer.portalsOf(tile, seam)) {
        const region = portal.tile.regions[portal.tile.polygonOf[portal.edge]];
        if (this.#seen.has(region)) continue;
        const other = leaderOf(layer, region);
        if (other !== leader) other.leader = leader;
        this.#add(region);
      }
    }
    return true;
  }

  #add(region: Region): void {
    const { minX, minY, maxX, maxY } = this.#target.tile.cell;
    this.#seen.add(region);
    this.#open.push(
      this.#found.push(region) - 1,
      distanceToBox((minX + maxX) / 2, (minY + maxY) / 2, region.tile.cell),
    );
  }
}
