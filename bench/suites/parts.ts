import type { Suite } from "../harness/types";

/** A few scenes, with the targets that rest on them. */
export type Part = Required<Omit<Suite, "title">>;

export function joined(title: string, parts: Part[]): Suite {
  return { title, scenes: parts.flatMap(({ scenes }) => scenes), targets: parts.flatMap(({ targets }) => targets) };
}
