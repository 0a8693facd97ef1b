import type { Suite } from "../harness/types";

/** A few scenes, with the targets that rest on them. */
export type Part = Pick<Suite, "scenes" | "targets" | "headlines">;

export function joined(title: string, parts: Part[], note?: string): Suite {
  const scenes = parts.flatMap((part) => part.scenes);
  const headlines = parts.flatMap((part) => part.headlines ?? []);
  return { title, note, scenes, headlines, targets: parts.flatMap((part) => part.targets ?? []) };
}
