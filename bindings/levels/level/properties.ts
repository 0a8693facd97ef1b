import type { Properties } from "./types";

export const NO_PROPERTIES: Properties = /* @__PURE__ */ Object.freeze({});

/**
 * Later ones win. Each must be frozen, since one that stands alone is shared. Unlike assignment, spreading makes
 * `__proto__` a key like any other.
 */
export function layered(...levels: (Properties | undefined)[]): Properties {
  let all = NO_PROPERTIES;
  for (const level of levels) {
    if (level && level !== NO_PROPERTIES) all = all === NO_PROPERTIES ? level : Object.freeze({ ...all, ...level });
  }
  return all;
}
