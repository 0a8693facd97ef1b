import { transformSync } from "esbuild";
import fc from "fast-check";
import { expect, it } from "vitest";
import { seededRandom } from "../../bench/support/random";
import * as gamestruct from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { readPage } from "./markdown";

const sample = readPage("docs/saving.md").blocks.find(({ code }) => code.includes("function restoreTree"));
const recipe = { exports: {} };
const { code } = transformSync(sample.code, { loader: "ts", format: "cjs" });
new Function("module", "require", "console", code)(recipe, () => gamestruct, { log() {} });

it.each(BACKENDS)("the manual's restored quadtree goes on as the original does on %s", (backend) => {
  let contactsSeen = 0;
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 10 }), (seed, framesBefore) => {
      const random = seededRandom(seed);
      const column = (size) => Array.from({ length: 150 }, () => size * random());
      const columns = { x: column(100), y: column(100), radius: column(6) };
      const trees = [on(backend, new gamestruct.PackedQuadtree({ backend }))];
      let isAlive = columns.x.map(() => true);
      for (let frame = 1; frame <= 15; frame++) {
        isAlive = isAlive.map((was) => was !== random() < 0.1);
        columns.x = columns.x.map((x) => x + 4 * random() - 2);
        const ids = [...isAlive.keys()].filter((id) => isAlive[id]);
        const [original, restored = original] = trees.map((tree) => {
          tree.updateAll(columns, { ids });
          return { ...tree.contacts(), near: tree.nearest(50, 50, { count: 5 }) };
        });
        expect(restored).toEqual(original);
        if (frame > framesBefore) contactsSeen += original.entered.length;
        if (frame === framesBefore)
          trees.push(recipe.exports.restoreTree(JSON.parse(JSON.stringify({ ids, columns }))));
      }
    }),
    { numRuns: 30 },
  );
  expect(contactsSeen).toBeGreaterThan(0);
});
