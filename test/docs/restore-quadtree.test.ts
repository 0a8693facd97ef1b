import { transformSync } from "esbuild";
import fc from "fast-check";
import { expect, it } from "vitest";
import { seededRandom } from "../../bench/support/random";
import * as gamestruct from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { times, up } from "../support/character";
import { box, scenery } from "../support/shapes";
import { readPage } from "./markdown";

const recipes = {};
function recipeWith(text) {
  if (recipes[text]) return recipes[text].exports;
  const sample = readPage("docs/saving.md").blocks.find(({ code }) => code.includes(text));
  const { code } = transformSync(sample.code, { loader: "ts", format: "cjs" });
  recipes[text] = { exports: {} };
  new Function("module", "require", "console", code)(recipes[text], () => gamestruct, { log() {} });
  return recipes[text].exports;
}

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
          trees.push(recipeWith("function restoreTree").restoreTree(JSON.parse(JSON.stringify({ ids, columns }))));
      }
    }),
    { numRuns: 30 },
  );
  expect(contactsSeen).toBeGreaterThan(0);
});

it.each(
  BACKENDS.flatMap((backend) => [
    [backend, "each"],
    [backend, "all"],
  ]),
)(
  "on %s, the manual's restored actors bump, ride and are crushed as the originals are, if the game updates %s",
  (backend, style) => {
    const walls = [box(-110, 100, 220, 9), box(-110, -400, 10, 500), box(100, -400, 10, 500)];
    const gameOf = (actors) => {
      const tree = scenery(backend, walls);
      recipeWith("function restoreActors").restoreActors(tree, actors);
      return { tree, actors };
    };
    let pushes = 0;
    function play({ tree, actors }, frame, keys) {
      for (const [i, actor] of actors.entries()) {
        const [run, jumps] = keys[i];
        const { x, y } = actor;
        actor.fall = jumps && actor.fall === 0 ? -6 : actor.fall + 0.5;
        const liftY = Math.min(Math.max(Math.abs((frame % 60) - 30) * 3, 20), 85);
        const moved =
          i === 0 ? { x, y: liftY, hits: [] } : tree.move(actor, run, actor.fall, { up, snap: 4, stepHeight: 4 });
        if (moved.floor && actor.fall > 0) actor.fall = 0;
        pushes += +(
          i > 0 &&
          (Math.abs(moved.dx) > Math.abs(run) + 0.01 || (moved.floor !== undefined && moved.dy < -1))
        );
        actor.isAtRest = moved.x === x && moved.y === y;
        Object.assign(actor, { x: moved.x, y: moved.y }, actor.isAtRest ? {} : { from: { x, y } });
        if (style === "each") tree.update(actor);
      }
      if (style === "all") tree.updateAll();
    }
    for (let seed = 0; seed < 8; seed++) {
      const random = seededRandom(seed);
      const starts = [box(20, 20, 50, 8), ...times(6, (i) => box(30 * i - 90, 80, 12, 20))];
      const original = gameOf(
        starts.map((start) => ({ ...start, fall: 0, from: { x: start.x, y: start.y }, isAtRest: true })),
      );
      let keys = starts.map(() => [0, false]);
      let resumed: unknown;
      for (let frame = 0; frame < 150; frame++) {
        keys = keys.map(([run]) => [random() < 0.1 ? Math.floor(7 * random()) - 3 : run, random() < 0.05]);
        for (const game of resumed ? [original, resumed] : [original]) play(game, frame, keys);
        if (resumed) expect(resumed.actors).toEqual(original.actors);
        if (frame % 7 === 0) resumed = gameOf(structuredClone(original.actors));
      }
    }
    expect(pushes).toBeGreaterThan(0);
  },
);
