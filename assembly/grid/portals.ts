// A* over the portals of bindings/grid/search/hierarchy. The open list is a ring of buckets that widen with the key. It
// is not sorted within one, so a portal that gains after its turn is queued again.
import { Span, spanAt } from "../common/memory";
import { CLUSTER_SHIFT, BUCKETS, GROUP_SHIFT, KEY_SHIFT, LEFT_SIDE, LINK_ENDS, MAX_QUADS, NONE } from "./constants";
import { estimate } from "./goals";
import { base } from "./map";
import { params } from "./params";
import { Portal, PortalCluster, PortalSearch, QueueLink } from "./records";

let search = changetype<PortalSearch>(0);
let clusters: usize = 0;
let portals: usize = 0;
let queue: usize = 0;
let costs: Span<f32> = spanAt<f32>(0);

/** Takes up the search at this offset in the bound map's memory. */
export function bindPortals(searchAt: i32): void {
  search = changetype<PortalSearch>(base + searchAt);
  clusters = base + search.clustersAt;
  portals = base + search.portalsAt;
  queue = base + search.queueAt + BUCKETS * offsetof<QueueLink>();
  costs = spanAt<f32>(base + search.costsAt);
}


@inline
function clusterAt(id: i32): PortalCluster {
  return changetype<PortalCluster>(clusters + id * offsetof<PortalCluster>());
}


@inline
function portalAt(id: i32): Portal {
  return changetype<Portal>(portals + id * offsetof<Portal>());
}

/** Portals count up from 0, and the heads of the buckets down from -1. */
@inline
function linkAt(id: i32): QueueLink {
  return changetype<QueueLink>(queue + id * offsetof<QueueLink>());
}


@inline
function headOf(bucket: i32): i32 {
  return ~(bucket & (BUCKETS - 1));
}


@inline
function bucketOf(key: f32): i32 {
  return reinterpret<i32>(key) >> KEY_SHIFT;
}


@inline
function join(first: i32, second: i32): void {
  linkAt(first).next = second;
  linkAt(second).previous = first;
}

export function emptyPortalQueue(leastKey: f64): void {
  for (let head = -BUCKETS; head < 0; head++) join(head, head);
  search.bucket = bucketOf(<f32>max(leastKey, estimate(params().startX, params().startY)));
}

/** Forgets what an earlier search knew of four portals. */
function openQuad(first: i32): void {
  if (portalAt(first).stamp == search.stamp) return;
  portalAt(first).stamp = search.stamp;
  for (let id = first; id < first + 4; id++) {
    const portal = portalAt(id);
    costs[id] = Infinity;
    portal.estimate = <f32>estimate(portal.point & 0xffff, portal.point >>> 16);
    join(id, id);
  }
}

/** Queues a portal by the cost that it now has. A key beyond the ring takes its turn early, which does no harm. */
@inline
function enqueue(id: i32, parent: i32, via: i32): void {
  const portal = portalAt(id);
  const head = headOf(min(max(bucketOf(costs[id] + portal.estimate), search.bucket), search.bucket + BUCKETS - 1));
  portal.parent = parent;
  portal.via = via;
  join(linkAt(id).previous, linkAt(id).next);
  join(id, linkAt(head).next);
  join(head, id);
}

export function reachPortal(id: i32, cost: f32, parent: i32, via: i32): void {
  openQuad(id & ~3);
  if (cost >= costs[id]) return;
  costs[id] = cost;
  enqueue(id, parent, via);
}

/**
 * The cluster to cross next: the one on the far side from where the portal was reached. Going back into that one could
 * find no cheaper way.
 */
@inline
function clusterEntered(id: i32): i32 {
  const own = id >> CLUSTER_SHIFT;
  const group = (id >> GROUP_SHIFT) & 3;
  const toOther = select<i32>(1, search.clustersAcross, group == LEFT_SIDE);
  return own - select<i32>(toOther, 0, i32(portalAt(id).via == own) & i32(group != LINK_ENDS));
}


@inline
function cross(id: i32, clusterId: i32): void {
  const cluster = clusterAt(clusterId);
  const quads = cluster.quads;
  const firsts = spanAt<i32>(base + cluster.tableAt);
  if (cluster.stamp != search.stamp) for (let quad = 0; quad < quads; quad++) openQuad(firsts[quad]);
  cluster.stamp = search.stamp;
  search.expanded++;

  const slot = select<i32>(portalAt(id).ownSlot, portalAt(id).otherSlot, clusterId == id >> CLUSTER_SHIFT);
  const row = firsts.addressOf(MAX_QUADS + 4 * quads * slot);
  const costHere = f32x4.splat(costs[id]);
  // Which portals gain is too irregular to branch on, so all are compared first.
  let gains: u64 = 0;
  for (let quad = 0; quad < quads; quad++) {
    const address = costs.addressOf(firsts[quad]);
    const known = v128.load(address);
    const totals = f32x4.add(costHere, v128.load(row + 16 * quad));
    gains |= (<u64>i32x4.bitmask(f32x4.lt(totals, known))) << (4 * quad);
    v128.store(address, f32x4.pmin(known, totals));
  }
  for (; gains != 0; gains &= gains - 1) {
    const gained = <i32>ctz(gains);
    enqueue(firsts[gained >> 2] + (gained & 3), id, clusterId);
  }
}

/** NONE if the buckets before `endBucket` are empty. */
@inline
function dequeue(endBucket: i32): i32 {
  for (let empty = 0; empty < BUCKETS && search.bucket < endBucket; empty++, search.bucket++) {
    const head = headOf(search.bucket);
    const id = linkAt(head).next;
    if (id == head) continue;
    join(head, linkAt(id).next);
    join(id, id);
    return id;
  }
  return NONE;
}

/**
 * Goes on from `paused`, the portal last returned or NONE, until it comes to one that the caller has to handle: the end
 * of a link, or a way into a cluster that is not built or holds a goal. Returns NONE when no key is clearly below
 * `maxKey`.
 */
export function advancePortals(paused: i32, maxKey: f32): i32 {
  let id = paused;
  do {
    if (id != NONE) cross(id, clusterEntered(id));
    id = dequeue(bucketOf(maxKey));
  } while (id != NONE && clusterAt(clusterEntered(id)).isRoutine && ((id >> GROUP_SHIFT) & 3) != LINK_ENDS);
  return id;
}
