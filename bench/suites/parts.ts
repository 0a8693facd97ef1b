import type { Suite } from "../harness/types";

/** A few scenes, with the targets that rest on them. */
export type Part = Required<Pick<Suite, "scenes" | "targets">>;

export function joined(title: string, parts: Part[], note?: string): Suite {
  const scenes = parts.flatMap((part) => part.scenes);
  return { title, note, scenes, targets: parts.flatMap((part) => part.targets) };
}
