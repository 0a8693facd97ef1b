import { describe, expect, test } from "vitest";
import { seededRandom } from "../../bench/support/random";
import { collide, PackedQuadtree, Quadtree } from "../../bindings";
import { BACKENDS, on } from "../support/backends";
import { evictAll, leaveNoSpareRoom } from "../support/memory";
import { ITEM_OPTIONS, packedTree, SCENES } from "../support/quadtree-scenes";
import { Trial } from "../support/quadtree-trial";
import { box, polygon, scenery } from "../support/shapes";

const P = { x: 0, y: 0 };

describe.each(BACKENDS)("corner cases on %s", (backend) => {
  test("a query between two searches for pairs does not lose the scenery", () => {
    const tree = packedTree(backend);
    tree.insert(100, 100, 1, 1);
    const wall = tree.insert(0, 0, 2, 2, { static: true });
    const mover = tree.insert(1, 1, 2, 2);
    expect([...tree.pairs()]).toEqual([wall, mover]);
    tree.update(mover, 0.5, 0.5, 2, 2);
    expect(tree.query(1, 1, 0, 0)).toEqual([wall, mover]);
    expect([...tree.pairs()]).toEqual([wall, mover]);
  });

  test("`nearest` finds a circle at exactly `maxDistance`, though its bounds round to farther", () => {
    const random = seededRandom(5);
    const tree = packedTree(backend);
    for (let i = 0; i < 2000; i++) {
      // Seen from afar, the margin round a circle's bounds is less than a rounding.
      const [x, radius, from] = [random(), random(), -(10 ** (3 + 6 * random()))];
      tree.load([x, 0, radius], { format: "circle" });
      expect(tree.nearest(from, 0, { maxDistance: x - from - radius })).toEqual([0]);
    }
  });

  test("a query on one layer sees every edit to it, among edits to other layers", () => {
    const tree = packedTree(backend);
    const [wall, gate, hero] = [1, 1, 2].map((layer) => tree.insert(0, 0, 1, 1, { layer }));
    const wallsAt = (x) => tree.query(x, 0, 1, 1, { mask: 1 });
    expect(wallsAt(0)).toEqual([wall, gate]);
    tree.remove(gate);
    tree.update(hero, 5, 0, 1, 1);
    expect(wallsAt(0)).toEqual([wall]);
    tree.update(wall, 9, 0, 1, 1);
    tree.update(hero, 9, 0, 1, 1);
    expect([wallsAt(0), wallsAt(9)]).toEqual([[], [wall]]);
  });

  test("`nearest` puts all items in order, however far from that it finds them", () => {
    const random = seededRandom(6);
    const [x, y] = [0, 1].map(() => Array.from({ length: 2000 }, () => random() - 0.5));
    const tree = packedTree(backend);
    tree.load({ x, y });
    const byDistance = [...x.keys()].sort((a, b) => Math.hypot(x[a], y[a]) - Math.hypot(x[b], y[b]));
    expect(tree.nearest(0, 0, { count: Infinity, maxDistance: 0.4 })).toEqual(
      byDistance.filter((id) => Math.hypot(x[id], y[id]) <= 0.4),
    );
  });

  test("of two surfaces met at once, a long move reports the one that a short move does", () => {
    const slopes = [polygon([48, 80, 80, 48, 80, 80]), polygon([0, 128, 128, 0, 128, 128])];
    const tree = scenery(backend, slopes);
    expect(tree.move(box(62, 62, 2, 2), 4, 4).hits[0].item).toBe(slopes[0]);
    expect(tree.move(box(-66, -66, 2, 2), 256, 256).hits[0].item).toBe(slopes[0]);
  });

  test("a cast goes on rightly after its filter has put another tree in this one's memory", () => {
    const [tree, other] = [packedTree(backend), packedTree(backend)];
    tree.load([10, -1, 2, 2, 20, -1, 2, 2]);
    const filter = () => {
      evictAll();
      other.load(new Float64Array(4 * 5000));
      return true;
    };
    evictAll();
    expect(tree.raycastAll(0, 0, 100, 0, { filter }).map(({ x }) => x)).toEqual([10, 20]);
  });

  test("a bad shape among static ones is shown, and not called a row", () => {
    const tree = scenery(backend, [{ ...P }, { ...P }, { ...P }]);
    const ghost = { name: "ghost", x: 1, y: 2 };
    tree.insert(ghost);
    ghost.x = NaN;
    expect(() => tree.updateAll()).toThrow('x of the item { name: "ghost", x: NaN, y: 2 }');
  });

  test.each([
    (packed) => packed.query(0, 0, 1, 1, []),
    (packed) => packed.queryCircle(0, 0, 1, []),
    (packed) => packed.queryShape(P, []),
    (packed) => packed.nearest(0, 0, []),
    (packed) => packed.raycastAll(0, 0, 1, 1, []),
    (packed) => packed.sweep(P, 1, 1, []),
    (packed) => packed.move(P, 1, 1, []),
    (packed) => packed.insert(0, 0, 1, 1, []),
    (packed) => packed.configure(0, []),
    (packed) => packed.load([], []),
    (_, objects) => objects.query(P, []),
    (_, objects) => objects.raycast(P, P, []),
    (_, objects) => objects.insert(P, []),
    () => new PackedQuadtree([]),
    () => collide([P], () => {}, []),
  ])("an array is refused as options: %s", (call) => {
    const packed = packedTree(backend);
    packed.insert(0, 0, 1, 1);
    expect(() => call(packed, scenery(backend, [P]))).toThrow(/^Expected options .* an array/);
  });

  describe.each([
    ["insert", (tree, options) => tree.insert(5, 5, 1, 1, options)],
    ["insertCircle", (tree, options) => tree.insertCircle(5, 5, 1, options)],
    ["insertShape", (tree, options) => tree.insertShape(box(5, 5, 1, 1), options)],
    ["Quadtree.insert", (tree, options) => tree.insert(box(5, 5, 1, 1), options)],
  ])("a getter in the options of %s", (name, insert) => {
    const isPacked = name !== "Quadtree.insert";
    const makeTree = () => on(backend, new (isPacked ? PackedQuadtree : Quadtree)({ backend }));
    const withGetter = (get) => Object.defineProperty({}, "layer", { get });

    test("is read once, and may use another tree", () => {
      const [tree, other] = [makeTree(), packedTree(backend)];
      insert(
        tree,
        withGetter(() => 2 + other.insert(90, 90, 1, 1)),
      );
      const found = tree[isPacked ? "queryShape" : "query"]({ x: 5, y: 5 }, { mask: 2 });
      expect([found.length, other.size]).toEqual([1, 1]);
    });

    test("changes nothing if it throws", () => {
      const tree = makeTree();
      const options = withGetter(() => JSON.parse("{"));
      expect(() => insert(tree, options)).toThrow(SyntaxError);
      expect(tree.size).toBe(0);
    });
  });
});

describe("with no room in memory past the scratch space that a call asks for", () => {
  leaveNoSpareRoom();

  test.each(["scatter", "nested clusters", "piles"].flatMap((scene) => [3, 700].map((size) => [scene, size])))(
    "%s of %i items match brute force",
    (scene, size) => {
      const trial = new Trial(size, size, SCENES[scene], ITEM_OPTIONS["mostly static"]);
      for (const edit of ["editOne", "updateAll", "load"]) {
        trial[edit]();
        trial.checkQuery();
        trial.checkNearest();
        trial.checkCast();
        trial.checkPairs();
      }
    },
  );

  test.each([1, 2, 3, 4, 5, 6, 7, 8, 500])("searches that find all of %i circles", (length) => {
    const tree = packedTree("wasm");
    const ids = Array.from({ length }, (_, id) => id);
    const circles = ids.flatMap((id) => [3 * id, 0, 1]);
    tree.load(circles, { format: "circle" });
    tree.updateAll(circles, { format: "circle", ids });
    expect(tree.query(0, 0, 3 * length, 0)).toEqual(ids);
    expect(tree.nearest(0, 0, { count: Infinity })).toEqual(ids);
    expect(tree.raycastAll(-2, 0, 3 * length, 0).map(({ item }) => item)).toEqual(ids);
  });
});
