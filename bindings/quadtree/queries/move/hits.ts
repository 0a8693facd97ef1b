import type { Hit } from "../../types";
import type { Body, Neighbour, Normal } from "./body";

export function haveOneNormal(a: Normal, b: Normal): boolean {
  return a.normalX === b.normalX && a.normalY === b.normalY;
}

/** A face of an item is listed once, however often the body comes back to it. */
export function addHit(body: Body, face: Normal & { neighbour: Neighbour }, t: number, hits: Hit<number>[]): void {
  const isListed = hits.some((hit) => hit.item === face.neighbour.id && haveOneNormal(hit, face));
  if (!isListed) hits.push(body.hitOn(face.neighbour, t, face));
}
