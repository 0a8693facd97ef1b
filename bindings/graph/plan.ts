// Checks a search's options, and turns the user's callbacks, which speak of ids and data, into ones on indices.
import { checkBoolean, checkChoice, checkFunction, rejectNumber } from "../common/checks";
import { readMaxCost, readMaxExpansions } from "../paths/limits";
import type { GraphOptions, GraphPathOptions } from "./options";
import type { Guide, SearchParams } from "./path-search";
import type { GraphStore } from "./store";

const HEURISTICS = ["euclidean", "manhattan", "none"] as const;
/** With more goals than this, measuring the distance to each costs more than it saves. */
const MAX_MEASURED_GOALS = 32;

/** `GraphPathOptions`, read once and checked. */
export interface Request<T> extends Required<Pick<GraphPathOptions<T>, "maxCost" | "maxExpansions" | "partial">> {
  cost: GraphOptions["cost"];
  heuristic: GraphPathOptions<T>["heuristic"];
}

export function readCostOptions<T>(options: GraphOptions): Request<T> {
  const { maxCost, cost } = options;
  if (cost !== undefined) checkFunction("cost", cost);
  return { maxCost: readMaxCost(maxCost), cost, heuristic: "none", maxExpansions: Infinity, partial: false };
}

export function readPathOptions<T>(options: GraphPathOptions<T>): Request<T> {
  const { maxCost, cost } = readCostOptions(options);
  const { heuristic, partial = false } = options;
  if (heuristic !== undefined && typeof heuristic !== "function") checkChoice("heuristic", heuristic, HEURISTICS);
  const maxExpansions = readMaxExpansions(options.maxExpansions);
  return { maxCost, cost, heuristic, maxExpansions, partial: checkBoolean("partial", partial) };
}

function requirePositions(feature: string, store: GraphStore<unknown>): void {
  if (store.nodesWithoutPosition === 0) return;
  const id = store.ids.find((_, index) => store.isHeld[index] && !store.network.hasPosition(index));
  throw new TypeError(`${feature} needs a numeric x and y on every node, but node ${id} has none.`);
}

function userGuide<T>({ ids, data }: GraphStore<T>, heuristic: (node: T, goal: T) => number, goals: number[]): Guide {
  return (node) => {
    let least = Infinity;
    for (const goal of goals) {
      const guess = heuristic(data[node] as T, data[goal] as T);
      if (typeof guess === "number" && guess >= 0) least = Math.min(least, guess);
      else rejectNumber(`the heuristic's result for node ${ids[node]}`, guess, "a number, 0 or more");
    }
    return least;
  };
}

function guideOf<T>(store: GraphStore<T>, { heuristic, cost }: Request<T>, goals: number[]): Guide {
  if (typeof heuristic === "function") return userGuide(store, heuristic, goals);
  const name = heuristic ?? (store.nodesWithoutPosition === 0 && !cost ? "euclidean" : "none");
  if (name === "none") return null;
  requirePositions(`The heuristic "${name}"`, store);
  return goals.length <= MAX_MEASURED_GOALS ? store.estimate(name) : null;
}

function arcCostOf({ ids }: GraphStore<unknown>, cost: GraphOptions["cost"]): SearchParams["arcCost"] {
  if (!cost) return null;
  return (from, to, weight) => {
    const result = cost(ids[from], ids[to], weight);
    if (typeof result === "number" && result >= 0) return result;
    return rejectNumber(`the cost of the arc from ${ids[from]} to ${ids[to]}`, result, "a number, 0 or more");
  };
}

export function planSearch<T>(store: GraphStore<T>, start: number, goals: number[], request: Request<T>): SearchParams {
  if (request.partial) requirePositions("The option partial", store);
  return {
    start,
    goals,
    guide: guideOf(store, request, goals),
    arcCost: arcCostOf(store, request.cost),
    maxCost: request.maxCost,
    maxExpansions: request.maxExpansions,
    partial: request.partial,
  };
}
