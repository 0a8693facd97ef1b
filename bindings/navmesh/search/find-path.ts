import type { Point } from "../../geometry/shapes";
import { noPath, type PathResult } from "../../paths/result";
import type { Layer } from "../build/layer";
import { STRAIGHT } from "../tolerances";
import { arrivalAt, departureFrom, nearestArrival } from "./ends";
import { searchOf } from "./polyanya";
import { cutShort, lengthOfPath, turnsOf } from "./polyline";

export interface Trip {
  readonly start: Point;
  readonly goal: Point;
  readonly partial: boolean;
  readonly maxCost: number;
}

export function findPath(layer: Layer, { start, goal, partial, maxCost }: Trip): PathResult<Point> {
  const departure = departureFrom(layer, start);
  if (!departure) return partial ? { ...noPath("unreachable", 0), path: [start], cost: 0 } : noPath("unreachable", 0);
  const { lead, place } = departure;
  const arrival = arrivalAt(layer, place, goal);
  if (!(arrival || partial)) return noPath("unreachable", 0);
  const end = arrival ?? nearestArrival(layer, place, goal);
  const { path: way, expanded } = searchOf(layer).run(place, end, partial ? Infinity : maxCost - lengthOfPath(lead));
  if (!way) return noPath("unreachable", expanded);
  const whole = turnsOf(lead.length > 1 ? [...lead, ...way] : way, STRAIGHT * layer.tolerance);
  const isTooLong = lengthOfPath(whole) > maxCost;
  if (isTooLong && !partial) return noPath("unreachable", expanded);
  const path = isTooLong ? cutShort(whole, maxCost) : whole;
  return { status: arrival && !isTooLong ? "found" : "unreachable", path, cost: lengthOfPath(path), expanded };
}

export function isReachable(layer: Layer, start: Point, goal: Point): boolean {
  const departure = departureFrom(layer, start);
  return departure !== undefined && arrivalAt(layer, departure.place, goal) !== undefined;
}
