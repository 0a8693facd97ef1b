// A validator for the depths and sizes that a Tree caches.
import { expect } from "vitest";

/** Compares those of every node under `top` with a fresh count. Reading them also caches those that were unknown. */
export function validateTree(top) {
  const rows = [{ node: top, above: null, depth: 0, size: 1 }];
  for (let node = top.parent; node !== null; node = node.parent) rows[0].depth++;
  for (const above of rows) {
    for (const node of above.node.children) rows.push({ node, above, depth: above.depth + 1, size: 1 });
  }
  for (const { above, size } of rows.slice(1).reverse()) above.size += size;
  for (const cache of ["depth", "size"]) {
    const stale = rows.filter((row) => row.node[cache] !== row[cache]).map(({ node }) => node.data);
    expect(stale, `nodes with a stale ${cache}`).toEqual([]);
  }
}
