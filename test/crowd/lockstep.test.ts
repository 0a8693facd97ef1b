import { createHash } from "node:crypto";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { Crowd, Grid } from "../../bindings";
import { NavMesh } from "../../bindings/navmesh";
import { BACKENDS, on } from "../support/backends";
import { rect } from "../support/crowd-scenes";
import { evictAll } from "../support/memory";
import { expectClearOrValid } from "../support/mutation";
import { savedFile, throughText } from "../support/saves";

const SIDE = 160;

const MAPS = {
  "open ground": { make: () => undefined, copy: () => undefined, edit() {} },
  "a grid": {
    make() {
      const grid = new Grid(40, 40);
      grid.fill(rect(19, 0, 2, 16), Infinity);
      grid.fill(rect(19, 20, 2, 20), Infinity);
      grid.fill(rect(5, 25, 8, 8), 3);
      for (let x = 25; x < 35; x++) {
        grid.setTerrain(x, 10, 1);
        grid.setStep({ x, y: 30 }, { x, y: 29 }, false);
      }
      grid.addLink({ x: 3, y: 3 }, { x: 35, y: 35 }, 5);
      return grid;
    },
    copy: (grid) => Grid.fromJSON(throughText(grid)),
    edit: (grid, below) =>
      grid.fill(rect(below(40), below(40), 1 + below(5), 1 + below(5)), [1, 1, 2, Infinity][below(4)]),
  },
  "a mesh": {
    make: () => new NavMesh(rect(0, 0, SIDE, SIDE), [rect(76, 0, 8, 64), rect(76, 80, 8, 80)]),
    copy: (mesh) => NavMesh.fromJSON(throughText(mesh)),
    edit(mesh, below) {
      if (mesh.obstacles.length > 2 + below(3)) mesh.remove(mesh.obstacles[2]);
      else mesh.insert({ x: below(SIDE), y: below(SIDE), radius: 3 + below(9) });
    },
  },
};

/** Makes random calls of every kind. Returns a hash of all that could be seen after each. */
function play(kind, map, crowd, seed, calls) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const anywhere = () => ({ x: SIDE * random(), y: SIDE * random() });
  const hash = createHash("sha256");
  for (let call = 0; call < calls; call++) {
    const agents = [...crowd];
    const [one, other] = [0, 1].map(() => agents[below(agents.length)]);
    const some = agents.filter(() => random() < 0.3);
    const choice = agents.length < 25 ? 0 : below(30);
    if (choice === 0) {
      const terrainCosts = map instanceof Grid ? [undefined, { 1: Infinity }, { 1: 4 }][below(3)] : undefined;
      const [mass, acceleration] = [below(8) ? undefined : Infinity, below(4) ? undefined : 200];
      crowd.add({
        ...anywhere(),
        radius: [1.5, 3, 4, 6][below(4)],
        speed: 20 * below(5),
        mass,
        acceleration,
        terrainCosts,
      });
    } else if (choice === 1) crowd.remove(one);
    else if (choice <= 4) crowd.moveTo(some, anywhere(), { range: below(4) ? undefined : below(30) });
    else if (choice === 5) crowd.moveTo(some, one);
    else if (choice === 6) crowd.moveTo(one, anywhere());
    else if (choice === 7) crowd.steer(one, below(200) - 100, below(200) - 100);
    else if (choice === 8) crowd.stop(one);
    else if (choice === 9) crowd.place(one, below(2) ? anywhere() : other);
    else if (choice === 10) Object.assign(one, { speed: 20 * below(5), mass: below(4) ? 1 + below(50) : Infinity });
    else if (choice <= 12) MAPS[kind].edit(map, below);
    else hash.update(`${crowd.step([1 / 240, 1 / 60, 1 / 10, 1 / 3][below(4)]).map(({ id }) => id)}`);
    hash.update(JSON.stringify([...crowd]));
  }
  return hash.digest("hex").slice(0, 16);
}

function start(kind, backend) {
  const map = MAPS[kind].make();
  return [map, on(backend, new Crowd(map, { cellSize: 4, backend }))];
}

/** A change to how crowds walk changes these. Anything else that does, such as another engine, is a fault. */
const HASHES = { "open ground": "bb86dea5d1a325c1", "a grid": "8e77b882759c5503", "a mesh": "aeb9f23495d12049" };

describe.each(Object.keys(MAPS))("a crowd on %s", (kind) => {
  it.each(BACKENDS)(
    "plays a long game to a known hash, on %s",
    { tags: kind === "open ground" ? [] : ["soak"] },
    (backend) => {
      expect(play(kind, ...start(kind, backend), 1, 800)).toBe(HASHES[kind]);
    },
  );

  function expectToResume(seed) {
    const [map, crowd] = start(kind, BACKENDS[seed % 2]);
    play(kind, map, crowd, seed, 30 + ((seed * 37) % 150));
    const [json, mapCopy, backend] = [throughText(crowd), MAPS[kind].copy(map), BACKENDS[(seed >> 1) % 2]];
    const restored = on(backend, Crowd.fromJSON(json, mapCopy, { backend }));
    expect(restored.toJSON()).toEqual(json);
    const expected = play(kind, map, crowd, seed + 1, 60);
    evictAll();
    expect(play(kind, mapCopy, restored, seed + 1, 60), `seed ${seed}`).toBe(expected);
    expect(restored.toJSON(), `seed ${seed}`).toEqual(crowd.toJSON());
  }

  it("goes on bit for bit from a save, on either backend", { tags: ["soak"] }, () => {
    for (let seed = 0; seed < 4; seed++) expectToResume(seed);
  });

  it("does so in many more games", { tags: ["soak"] }, () => {
    for (let seed = 4; seed < Number(process.env.GAMESTRUCT_GAMES ?? 40); seed++) expectToResume(seed);
  });
});

describe("a crowd's save", () => {
  it.each(BACKENDS)("of version 1 opens, and its agents arrive, on %s", (backend) => {
    const { grid, crowd: json } = savedFile("crowd-v1.json");
    const crowd = on(backend, Crowd.fromJSON(json, Grid.fromJSON(grid), { backend }));
    expect([...crowd].map(({ id, radius, mass, status }) => [id, radius, mass, status])).toEqual([
      [0, 3, 9, "moving"],
      [2, 3, 9, "moving"],
      [3, 2, 4, "arrived"],
      [4, 4, Infinity, "idle"],
    ]);
    for (let step = 0; step < 10; step++) crowd.step(1);
    for (const id of [0, 2, 3]) expect([crowd.get(id).status, crowd.get(id).x > 45]).toEqual(["arrived", true]);
  });

  it("is refused for a map of another size or kind", () => {
    const json = new Crowd(new Grid(4, 3)).toJSON();
    expect(() => Crowd.fromJSON(json, new Grid(3, 4))).toThrow(/4 × 3 cells.*but it is a grid of 3 × 4 cells/);
    expect(() => Crowd.fromJSON(json)).toThrow(/but it is open ground/);
    expect(() => Crowd.fromJSON({ ...json, version: 2 }, new Grid(4, 3))).toThrow(/later version/);
  });

  it("is refused clearly if it is damaged, or else steps safely", { tags: ["soak"] }, async () => {
    const [map, crowd] = start("a grid", "wasm");
    play("a grid", map, crowd, 5, 90);
    const json = crowd.toJSON();
    await expectClearOrValid({
      damage: (mutator) => mutator.json(json),
      load: (damaged) => Crowd.fromJSON(damaged, map),
      clear: /damaged|later version|as when this crowd was saved/,
      check(loaded) {
        for (let step = 0; step < 3; step++) loaded.step(1 / 20);
        for (const { x, y, vx, vy } of loaded) if (!Number.isFinite(x + y + vx + vy)) throw new Error("Not finite.");
      },
    });
  });
});
