// The twin of assembly/grid/portals.ts. Records are read as words of four bytes.
import { BUCKETS, CLUSTER_SHIFT, KEY_SHIFT, LINK_ENDS, MAX_QUADS, NONE } from "../../../../assembly/grid/constants";
import { lowestBit } from "../../../common/bits";
import {
  PORTAL_BYTES,
  PORTAL_CLUSTER_BYTES,
  PORTAL_CLUSTER_IS_ROUTINE_OFFSET,
  PORTAL_CLUSTER_QUADS_OFFSET,
  PORTAL_CLUSTER_STAMP_OFFSET,
  PORTAL_CLUSTER_TABLE_AT_OFFSET,
  PORTAL_ESTIMATE_OFFSET,
  PORTAL_OTHER_SLOT_OFFSET,
  PORTAL_OWN_SLOT_OFFSET,
  PORTAL_PARENT_OFFSET,
  PORTAL_POINT_OFFSET,
  PORTAL_STAMP_OFFSET,
  PORTAL_VIA_OFFSET,
  type PortalSearch,
  QUEUE_LINK_BYTES,
  QUEUE_LINK_NEXT_OFFSET,
  QUEUE_LINK_PREVIOUS_OFFSET,
  readPortalSearch,
  writePortalSearch,
} from "../../../generated/grid";
import type { Layer } from "../../map/layer";
import { packedX, packedY } from "../../map/points";
import { clusterEntered, groupOf } from "../../map/portal-numbers";
import type { PortalRun, RunInput } from "../kernel";
import { estimate } from "./goals";

const key = /* @__PURE__ */ new Float32Array(1);
const keyBits = /* @__PURE__ */ (() => new Int32Array(key.buffer))();

function bucketOf(value: number): number {
  key[0] = value;
  return keyBits[0] >> KEY_SHIFT;
}

function headOf(bucket: number): number {
  return ~(bucket & (BUCKETS - 1));
}

export class TsPortalRun implements PortalRun {
  readonly #input: RunInput;
  readonly #view: DataView;
  readonly #searchAt: number;
  readonly #search: PortalSearch;
  readonly #words: Int32Array;
  readonly #floats: Float32Array;
  readonly #costs: Float32Array;

  constructor({ memory }: Layer, input: RunInput, searchAt: number) {
    this.#input = input;
    this.#view = memory.view;
    this.#searchAt = searchAt;
    this.#search = readPortalSearch(memory.view, searchAt);
    this.#words = new Int32Array(memory.bytes.buffer);
    this.#floats = new Float32Array(memory.bytes.buffer);
    this.#costs = this.#floats.subarray(this.#search.costsAt >> 2);
  }

  emptyQueue(leastKey: number): void {
    const { startX, startY } = this.#input.params;
    for (let head = -BUCKETS; head < 0; head++) this.#join(head, head);
    this.#search.bucket = bucketOf(Math.max(leastKey, estimate(this.#input, startX, startY)));
    this.#save();
  }

  reach(id: number, cost: number, parent: number, via: number): void {
    this.#openQuad(id & ~3);
    if (Math.fround(cost) >= this.#costs[id]) return;
    this.#costs[id] = cost;
    this.#enqueue(id, parent, via);
  }

  advance(paused: number, maxKey: number): number {
    if (paused !== NONE) this.#cross(paused, this.#clusterEntered(paused));
    const id = this.#run(bucketOf(maxKey));
    this.#save();
    return id;
  }

  #run(endBucket: number): number {
    const words = this.#words;
    const search = this.#search;
    for (let empty = 0; empty < BUCKETS && search.bucket < endBucket; ) {
      const head = headOf(search.bucket);
      const id = words[this.#link(head, QUEUE_LINK_NEXT_OFFSET)];
      if (id === head) {
        search.bucket++;
        empty++;
        continue;
      }
      empty = 0;
      this.#join(head, words[this.#link(id, QUEUE_LINK_NEXT_OFFSET)]);
      this.#join(id, id);
      const cluster = this.#clusterEntered(id);
      if (!words[this.#cluster(cluster, PORTAL_CLUSTER_IS_ROUTINE_OFFSET)] || groupOf(id) === LINK_ENDS) return id;
      this.#cross(id, cluster);
    }
    return NONE;
  }

  #cross(id: number, cluster: number): void {
    const words = this.#words;
    const floats = this.#floats;
    const costs = this.#costs;
    const { stamp } = this.#search;
    const quads = words[this.#cluster(cluster, PORTAL_CLUSTER_QUADS_OFFSET)];
    const firsts = words[this.#cluster(cluster, PORTAL_CLUSTER_TABLE_AT_OFFSET)] >> 2;
    if (words[this.#cluster(cluster, PORTAL_CLUSTER_STAMP_OFFSET)] !== stamp) {
      for (let quad = 0; quad < quads; quad++) this.#openQuad(words[firsts + quad]);
      words[this.#cluster(cluster, PORTAL_CLUSTER_STAMP_OFFSET)] = stamp;
    }
    this.#search.expanded++;

    const slot =
      words[this.#portal(id, cluster === id >> CLUSTER_SHIFT ? PORTAL_OWN_SLOT_OFFSET : PORTAL_OTHER_SLOT_OFFSET)];
    const costHere = costs[id];
    for (let quad = 0, row = firsts + MAX_QUADS + 4 * quads * slot; quad < quads; quad++, row += 4) {
      const first = words[firsts + quad];
      let gains =
        +(Math.fround(costHere + floats[row]) < costs[first]) |
        (+(Math.fround(costHere + floats[row + 1]) < costs[first + 1]) << 1) |
        (+(Math.fround(costHere + floats[row + 2]) < costs[first + 2]) << 2) |
        (+(Math.fround(costHere + floats[row + 3]) < costs[first + 3]) << 3);
      for (; gains !== 0; gains &= gains - 1) {
        const lane = lowestBit(gains);
        costs[first + lane] = costHere + floats[row + lane];
        this.#enqueue(first + lane, id, cluster);
      }
    }
  }

  #openQuad(first: number): void {
    const words = this.#words;
    if (words[this.#portal(first, PORTAL_STAMP_OFFSET)] === this.#search.stamp) return;
    words[this.#portal(first, PORTAL_STAMP_OFFSET)] = this.#search.stamp;
    for (let id = first; id < first + 4; id++) {
      const point = words[this.#portal(id, PORTAL_POINT_OFFSET)];
      this.#costs[id] = Infinity;
      this.#floats[this.#portal(id, PORTAL_ESTIMATE_OFFSET)] = estimate(this.#input, packedX(point), packedY(point));
      this.#join(id, id);
    }
  }

  #enqueue(id: number, parent: number, via: number): void {
    const words = this.#words;
    const { bucket } = this.#search;
    const due = bucketOf(this.#costs[id] + this.#floats[this.#portal(id, PORTAL_ESTIMATE_OFFSET)]);
    const head = headOf(Math.min(Math.max(due, bucket), bucket + BUCKETS - 1));
    words[this.#portal(id, PORTAL_PARENT_OFFSET)] = parent;
    words[this.#portal(id, PORTAL_VIA_OFFSET)] = via;
    this.#join(words[this.#link(id, QUEUE_LINK_PREVIOUS_OFFSET)], words[this.#link(id, QUEUE_LINK_NEXT_OFFSET)]);
    this.#join(id, words[this.#link(head, QUEUE_LINK_NEXT_OFFSET)]);
    this.#join(head, id);
  }

  #clusterEntered(id: number): number {
    return clusterEntered(id, this.#words[this.#portal(id, PORTAL_VIA_OFFSET)], this.#search.clustersAcross);
  }

  #join(first: number, second: number): void {
    this.#words[this.#link(first, QUEUE_LINK_NEXT_OFFSET)] = second;
    this.#words[this.#link(second, QUEUE_LINK_PREVIOUS_OFFSET)] = first;
  }

  #cluster(id: number, field: number): number {
    return (this.#search.clustersAt + Math.imul(id, PORTAL_CLUSTER_BYTES) + field) >> 2;
  }

  #portal(id: number, field: number): number {
    return (this.#search.portalsAt + Math.imul(id, PORTAL_BYTES) + field) >> 2;
  }

  #link(id: number, field: number): number {
    return (this.#search.queueAt + Math.imul(BUCKETS + id, QUEUE_LINK_BYTES) + field) >> 2;
  }

  #save(): void {
    writePortalSearch(this.#view, this.#searchAt, this.#search);
  }
}
