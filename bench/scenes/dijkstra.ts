// The oracle for every search. It shares no code with the library.
import FlatQueue from "flatqueue";

export interface Network {
  nodeCount: number;
  forEachArc(from: number, visit: (to: number, weight: number) => void): void;
}

/** Plain A*. Of `costs`, only those up to `goalCost` are sure. */
export function aStar(
  network: Network,
  start: number,
  isGoal: (node: number) => boolean,
  estimate: (node: number) => number,
): { costs: Float64Array; goalCost: number } {
  const costs = new Float64Array(network.nodeCount).fill(Infinity);
  const isClosed = new Uint8Array(network.nodeCount);
  const open = new FlatQueue<number>();
  let cost = 0;
  const relax = (to: number, weight: number) => {
    if (isClosed[to] || cost + weight >= costs[to]) return;
    costs[to] = cost + weight;
    open.push(to, costs[to] + estimate(to));
  };
  relax(start, 0);
  while (open.length > 0) {
    const node = open.pop() as number;
    if (isClosed[node]) continue;
    isClosed[node] = 1;
    cost = costs[node];
    if (isGoal(node)) return { costs, goalCost: cost };
    network.forEachArc(node, relax);
  }
  return { costs, goalCost: Infinity };
}

/** The cost from `start` to every node; with a `goal`, only that node's is sure. */
export function dijkstra(network: Network, start: number, goal?: number): Float64Array {
  return aStar(
    network,
    start,
    (node) => node === goal,
    () => 0,
  ).costs;
}

/** The cost of walking `nodes`, or NaN if some step is not an arc. */
export function walkCost(network: Network, nodes: number[]): number {
  let total = 0;
  for (let step = 1; step < nodes.length; step++) {
    let stepCost = Number.NaN;
    network.forEachArc(nodes[step - 1], (to, weight) => {
      if (to === nodes[step]) stepCost = weight;
    });
    total += stepCost;
  }
  return total;
}

/** Evenly spread shares between 0 and 1, mixed so that any few in a row have both short and long ones. */
export function evenShares(count: number): number[] {
  const golden = (index: number) => (index * 0.618034 + 0.5) % 1;
  const indices = Array.from({ length: count }, (_, index) => index);
  return indices.map((index) => (indices.filter((other) => golden(other) < golden(index)).length + 0.5) / count);
}

/** Trips within the network's main part, from short ones to ones that nearly cross it. */
export function spreadTrips(network: Network, count: number, random: () => number) {
  return evenShares(count).map((share) => {
    for (let attempt = 0; attempt < 1000; attempt++) {
      const start = Math.floor(random() * network.nodeCount);
      const costs = dijkstra(network, start);
      const reached = costs.filter(Number.isFinite);
      if (reached.length < network.nodeCount / 20) continue;
      const wanted = share * reached.reduce((most, cost) => Math.max(most, cost));
      const length = reached.reduce((least, cost) => (cost >= wanted && cost < least ? cost : least), Infinity);
      return { start, goal: costs.indexOf(length), length };
    }
    throw new Error("The network has no large connected part.");
  });
}
