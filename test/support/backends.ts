import { expect } from "vitest";

export const BACKENDS = ["wasm", "ts"] as const;

/** Returns the structure, having asserted that it really runs on `backend`. */
export function on(backend, structure) {
  expect(structure.backend).toBe(backend);
  return structure;
}
