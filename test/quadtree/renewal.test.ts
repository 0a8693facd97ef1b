// Among very many items, worn trees are replaced a little at a time.
import { afterEach, describe, expect, test, vi } from "vitest";
import { seededRandom } from "../../bench/support/random";
import * as columns from "../../bindings/quadtree/kernel/columns";
import { TsKernel } from "../../bindings/quadtree/kernel/ts/ts-kernel";
import { WasmKernel } from "../../bindings/quadtree/kernel/wasm/wasm-kernel";
import { BACKENDS } from "../support/backends";
import { packedTree } from "../support/quadtree-scenes";
import { validateTreeStack } from "../support/quadtree-validators";

const SIDE = 5000;
const EDITS_PER_FRAME = 100;
/** A renewal files 128 items for each edit, a whole district at a time, and the edits are filed too. */
const MOST_FILED = 20_000;

afterEach(() => vi.restoreAllMocks());

/** Squares of side 4, kept in a quadtree and in plain columns. One that is not held has NaN for its x. */
function squares(backend, count, place) {
  const random = seededRandom(7);
  const [x, y] = [0, 1].map(() => Float64Array.from({ length: count }, () => place(random)));
  const size = new Float64Array(count).fill(4);
  const tree = packedTree(backend);
  tree.load({ x, y, width: size, height: size });
  const anyId = () => Math.floor(random() * count);
  const move = (id, toX = place(random), toY = place(random)) => {
    const held = tree.has(id) ? id : tree.insert(0, 0, 4, 4);
    tree.update(held, toX, toY, 4, 4);
    [x[held], y[held]] = [toX, toY];
  };
  const remove = (id) => {
    if (tree.has(id)) tree.remove(id);
    x[id] = NaN;
  };

  /** Returns the most items that one frame filed. */
  function play(frames, edit) {
    tree.query(0, 0, 1, 1);
    const build = vi.spyOn((backend === "wasm" ? WasmKernel : TsKernel).prototype, "build");
    let most = 0;
    for (let frame = 0; frame < frames; frame++) {
      build.mockClear();
      for (let i = 0; i < EDITS_PER_FRAME; i++) edit(frame * EDITS_PER_FRAME + i);
      const [left, top] = [random() * SIDE, random() * SIDE];
      const found = tree.query(left, top, 300, 300);
      most = Math.max(
        most,
        build.mock.calls.reduce((sum, [request]) => sum + request.count, 0),
      );
      if (frame % 7 > 0) continue;
      const wanted: number[] = [];
      let [nearest, least] = [-1, Infinity];
      for (let id = 0; id < count; id++) {
        if (x[id] <= left + 300 && x[id] + 4 >= left && y[id] <= top + 300 && y[id] + 4 >= top) wanted.push(id);
        const squared =
          Math.max(x[id] - left, left - x[id] - 4, 0) ** 2 + Math.max(y[id] - top, top - y[id] - 4, 0) ** 2;
        if (squared < least) [nearest, least] = [id, squared];
      }
      expect(found).toEqual(wanted);
      expect(tree.nearest(left, top)).toEqual([nearest]);
    }
    validateTreeStack(tree);
    return most;
  }
  return { tree, x, y, size, random, anyId, move, remove, play };
}

const anywhere = (random) => random() * SIDE;

describe.each(BACKENDS)("renewal on %s", (backend) => {
  test("no frame files a third of the items, and the pairs afterwards are those of a new quadtree", () => {
    const { tree, x, y, size, anyId, move, play } = squares(backend, 70_000, anywhere);
    expect(play(500, () => move(anyId()))).toBeLessThan(MOST_FILED);
    const fresh = packedTree(backend);
    fresh.load({ x, y, width: size, height: size });
    expect(Buffer.compare(Buffer.from(tree.pairs().buffer), Buffer.from(fresh.pairs().buffer))).toBe(0);
  });

  test("nor when all lie on a few points", { tags: ["soak"] }, () => {
    const { anyId, move, play } = squares(backend, 70_000, (random) => (random() < 0.9 ? 0 : SIDE));
    expect(play(500, () => move(anyId()))).toBeLessThan(MOST_FILED);
  });

  test("nor when items come, go, move away and change between static and moving", { tags: ["soak"] }, () => {
    const { tree, random, anyId, move, remove, play } = squares(backend, 160_000, anywhere);
    for (let id = 0; id < 160_000; id += 2) tree.configure(id, { static: true });
    const edit = (time) => {
      const [id, kind] = [anyId(), random()];
      if (kind < 0.2) remove(id);
      else if (kind < 0.3 && tree.has(id)) tree.configure(id, { static: random() < 0.5 });
      else move(id, time / 40 + random() * 100);
    };
    expect(play(1800, edit)).toBeLessThan(MOST_FILED);
    tree.pairs();
    expect(play(600, edit)).toBeLessThan(MOST_FILED);
  });

  test("nor when over half are removed", { tags: ["soak"] }, () => {
    const { remove, play } = squares(backend, 160_000, anywhere);
    expect(play(900, remove)).toBeLessThan(MOST_FILED);
  });

  test("one that outgrows its nodes gives way to a rebuild", { tags: ["soak"] }, () => {
    const { anyId, move, play } = squares(backend, 70_000, anywhere);
    vi.spyOn(columns, "renewedNodes").mockReturnValue(3000);
    expect(play(300, () => move(anyId()))).toBeGreaterThanOrEqual(70_000);
  });

  test("scenery that wears out after a renewal of the rest stalls no frame either", { tags: ["soak"] }, () => {
    const { tree, random, move, play } = squares(backend, 160_000, anywhere);
    for (let id = 80_000; id < 160_000; id++) tree.configure(id, { static: true });
    const edit = (time) => move((time < 28_000 ? 0 : 80_000) + Math.floor(random() * 80_000));
    expect(play(800, edit)).toBeLessThan(MOST_FILED);
  });

  test("scenery that is not worn keeps its tree", { tags: ["soak"] }, () => {
    const { tree, random, move, play } = squares(backend, 160_000, anywhere);
    for (let id = 80_000; id < 160_000; id++) tree.configure(id, { static: true });
    expect(play(1000, () => move(Math.floor(random() * 80_000)))).toBeLessThan(MOST_FILED);
    const build = vi.spyOn((backend === "wasm" ? WasmKernel : TsKernel).prototype, "build").mockClear();
    tree.pairs();
    expect(build.mock.calls.map(([{ count }]) => count)).toEqual([80_000]);
  });
});
