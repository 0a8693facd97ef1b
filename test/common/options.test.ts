import { describe, expect, it } from "vitest";
import {
  Crowd,
  collide,
  Graph,
  Grid,
  Heap,
  HexGrid,
  IndexedPriorityQueue,
  MinHeap,
  PackedQuadtree,
  Polygon,
  PriorityQueue,
  Quadtree,
} from "../../bindings";
import { makeOptionTable } from "../../bindings/common/option-table";
import { readTiled } from "../../bindings/levels";
import { NavMesh } from "../../bindings/navmesh";
import { BACKENDS, on } from "../support/backends";

const A = { x: 0, y: 0 };
const B = { x: 4, y: 4 };
const BOX = { x: 0, y: 0, width: 1, height: 1 };
const TRIANGLE = [A, B, { x: 4, y: 0 }];
const level = await readTiled({
  type: "map",
  orientation: "orthogonal",
  width: 2,
  height: 1,
  tilewidth: 8,
  tileheight: 8,
  layers: [],
  tilesets: [],
});
const hexLevel = await readTiled('<map orientation="hexagonal" width="2" height="1" tilewidth="8" tileheight="8"/>');

describe.each(BACKENDS)("options, on %s", (backend) => {
  const grid = on(backend, new Grid(5, 5, { backend }));
  const tree = on(backend, new Quadtree({ backend }));
  const packed = on(backend, new PackedQuadtree({ backend }));
  const hexes = new HexGrid(5, 5);
  const crowd = on(backend, new Crowd(undefined, { backend }));
  const graph = new Graph();
  graph.addNode(A);
  const mesh = new NavMesh(BOX);

  /** By row of the table: every public way to pass options to it. */
  const CALLS = {
    "new Grid": [(o) => new Grid(2, 2, o)],
    "Grid.from": [(o) => Grid.from([".."], o)],
    "Grid.fromFlat": [(o) => Grid.fromFlat([0, 0], 2, o)],
    "Grid.fromJSON": [(o) => Grid.fromJSON(grid.toJSON(), o)],
    "Grid.clone": [(o) => grid.clone(o)],
    "Level.toGrid": [(o) => level.toGrid(o)],
    "Grid.findPath": [(o) => grid.findPath(A, B, o)],
    "Grid.search": [(o) => grid.search(A, B, o)],
    "Grid.isReachable": [(o) => grid.isReachable(A, B, o)],
    "Grid.flowField": [(o) => grid.flowField(A, o)],
    "Grid.movementRange": [(o) => grid.movementRange(A, 2, o)],
    "Grid.prepare": [(o) => grid.prepare(o)],
    "Grid.canStep": [(o) => grid.canStep(A, B, o)],
    "Grid.hasLineOfSight": [(o) => grid.hasLineOfSight(A, B, o)],
    "Grid.smooth": [(o) => grid.smooth([A, B], o)],
    "Grid.isPathClear": [(o) => grid.isPathClear([A, B], o)],
    "Grid.fieldOfView": [(o) => grid.fieldOfView(A, 2, o)],
    "Grid.reveal": [(o) => grid.reveal([A], 2, new Uint8Array(grid.width * grid.height), o)],
    "new HexGrid": [(o) => new HexGrid(2, 2, o)],
    "HexGrid.from": [(o) => HexGrid.from([".."], o)],
    "HexGrid.fromFlat": [(o) => HexGrid.fromFlat([0, 0], 2, o)],
    "Level.toHexGrid": [(o) => hexLevel.toHexGrid(o)],
    "HexGrid.findPath": [(o) => hexes.findPath(A, B, o)],
    "HexGrid.isReachable": [(o) => hexes.isReachable(A, B, o)],
    "HexGrid.flowField": [(o) => hexes.flowField(A, o)],
    "HexGrid.movementRange": [(o) => hexes.movementRange(A, 2, o)],
    "HexGrid.canStep": [(o) => hexes.canStep(A, B, o)],
    "HexGrid.hasLineOfSight": [(o) => hexes.hasLineOfSight(A, B, o)],
    "HexGrid.fieldOfView": [(o) => hexes.fieldOfView(A, 2, o)],
    "new Crowd": [(o) => new Crowd(undefined, o)],
    "Crowd.fromJSON": [(o) => Crowd.fromJSON(crowd.toJSON(), undefined, o)],
    "Crowd.add": [(o) => crowd.add(Object.assign(o, { ...A, radius: 1, speed: 1, ...o }))],
    "Crowd.moveTo": [(o) => crowd.moveTo([], B, o)],
    "Graph.findPath": [(o) => graph.findPath(0, 0, o)],
    "Graph.costsFrom": [(o) => graph.costsFrom(0, o)],
    "NavMesh.findPath": [(o) => mesh.findPath(A, B, o)],
    "NavMesh.isReachable": [(o) => mesh.isReachable(A, B, o)],
    "NavMesh.isPathClear": [(o) => mesh.isPathClear([A, B], o)],
    "NavMesh.nearestPoint": [(o) => mesh.nearestPoint(A, o)],
    "NavMesh.polygons": [(o) => mesh.polygons(o)],
    "NavMesh.prepare": [(o) => mesh.prepare(o)],
    "new Quadtree": [(o) => new Quadtree(o)],
    "new PackedQuadtree": [(o) => new PackedQuadtree(o)],
    collide: [(o) => collide([BOX], () => {}, o), (o) => collide([BOX], [A], () => {}, o)],
    insert: [
      (o) => tree.insert(BOX, o),
      (o) => packed.insert(0, 0, 1, 1, o),
      (o) => packed.insertCircle(0, 0, 1, o),
      (o) => packed.insertShape(BOX, o),
    ],
    "PackedQuadtree.configure": [(o) => packed.configure(packed.insertShape(BOX), o)],
    "PackedQuadtree.load": [(o) => packed.load([0, 0, 1, 1], o)],
    "PackedQuadtree.updateAll": [(o) => new PackedQuadtree({ backend }).updateAll([], o)],
    query: [
      (o) => tree.query(BOX, o),
      (o) => packed.query(0, 0, 1, 1, o),
      (o) => packed.queryCircle(0, 0, 1, o),
      (o) => packed.queryShape(BOX, o),
    ],
    nearest: [(o) => tree.nearest(A, o), (o) => packed.nearest(0, 0, o)],
    raycast: [(o) => tree.raycast(A, B, o), (o) => packed.raycast(0, 0, 1, 1, o)],
    raycastAll: [(o) => tree.raycastAll(A, B, o), (o) => packed.raycastAll(0, 0, 1, 1, o)],
    sweep: [(o) => tree.sweep(BOX, 1, 0, o), (o) => packed.sweep(BOX, 1, 0, o)],
    sweepAll: [(o) => tree.sweepAll(BOX, 1, 0, o), (o) => packed.sweepAll(BOX, 1, 0, o)],
    visibility: [(o) => tree.visibility(A, 1, o), (o) => packed.visibility(A, 1, o)],
    move: [(o) => tree.move(BOX, 1, 0, o), (o) => packed.move(BOX, 1, 0, o)],
    "new Polygon": [(o) => new Polygon(TRIANGLE, o)],
    "Polygon.box": [(o) => Polygon.box(1, 1, o)],
    "Polygon.split": [(o) => Polygon.split(TRIANGLE, o)],
    "new PriorityQueue": [(o) => new PriorityQueue(o)],
    "new IndexedPriorityQueue": [(o) => new IndexedPriorityQueue(o)],
    "PriorityQueue.fromJSON": [(o) => PriorityQueue.fromJSON(new PriorityQueue().toJSON(), o)],
    "IndexedPriorityQueue.fromJSON": [(o) => IndexedPriorityQueue.fromJSON(new IndexedPriorityQueue().toJSON(), o)],
    "a heap": [
      (o) => new Heap(undefined, o),
      (o) => new MinHeap(undefined, o),
      (o) => Heap.from([1], undefined, o),
      (o) => MinHeap.from([1], undefined, o),
    ],
  };

  // readTiled rejects a promise instead, which test/levels checks.
  const throwing = Object.entries(makeOptionTable()).filter(([call]) => call !== "readTiled");

  it.each(throwing)("%s refuses a stranger, and reads each of its own", (call, { names }) => {
    for (const pass of CALLS[call]) {
      expect(() => pass({ zzz: 7 })).toThrow(`Expected the options of ${call} not to include zzz, but it is 7.`);
      expect(() => pass(Object.create({ zzz: 7 }))).toThrow(TypeError);
      expect(() => pass(new Map([[names[0], 1]]))).toThrow(TypeError);
      expect(() => pass({ zzz: undefined })).not.toThrow();
      // No option can be a symbol, so one that passes was never read.
      for (const name of names) {
        const given = call === "move" ? { up: { x: 0, y: -1 }, [name]: Symbol() } : { [name]: Symbol() };
        expect(() => pass(given), name).toThrow(new RegExp(`^(?!.*not to include).*${name}`));
      }
    }
  });

  it.each([
    ["Grid.findPath", "diagonals", "It is an option of new Grid, Grid.from"],
    ["Grid.findPath", "allowDiagonal", "Did you mean diagonals, an option of new Grid"],
    ["Grid.findPath", "unitsize", "Did you mean unitSize?"],
    ["Level.toGrid", "solids", "Did you mean solid?"],
    ["insert", "isStatic", "Did you mean static?"],
    ["insert", "filter", "It is an option of query, nearest"],
    ["move", "oneway", "Did you mean oneWay?"],
    ["move", "layer", "It is an option of insert"],
    ["query", "maks", "Did you mean mask?"],
    ["new Polygon", "angle", "The options here are x, y, rotation, radius."],
    ["Grid.from", "unitSize", "It is an option of Grid.findPath"],
    ["new Grid", "cost", "It is an option of Grid.from"],
    ["Grid.clone", "diagonals", "It is an option of new Grid"],
    ["new PackedQuadtree", "shapeOf", "It is an option of new Quadtree, collide."],
    ["new PriorityQueue", "stable", "It is an option of a heap."],
    ["HexGrid.fieldOfView", "cone", "is 1. It is an option of Grid.fieldOfView, Grid.reveal, visibility. The options"],
    ["Graph.findPath", "heuristicWeight", "It is an option of Grid.findPath, Grid.search. The options here are"],
    ["Graph.findPath", "blocked", "It is an option of Grid.findPath"],
  ])("%s says where %s belongs", (call, name, advice) => {
    expect(() => CALLS[call][0]({ [name]: 1 })).toThrow(advice);
  });

  it.each(["new Polygon", "Polygon.box", "Polygon.split"])("%s points a whole polygon to Polygon.fromJSON", (call) => {
    const polygon = Polygon.box(4, 6, { x: 1 });
    const { points, ...rest } = polygon.toJSON();
    for (const json of [polygon.toJSON(), { points, ...rest }]) {
      expect(() => CALLS[call][0](json)).toThrow("Open it with Polygon.fromJSON(json), or pass only those four.");
    }
    expect(() => CALLS[call][0](polygon)).toThrow("Copy it with Polygon.fromJSON(polygon.toJSON())");
    expect(() => CALLS[call][0](null)).toThrow("Expected options to be an object");
  });

  it("points any other save to fromJSON, and not to the calls that take a format", () => {
    expect(() => new Grid(4, 4, grid.toJSON())).toThrow(/grid"\. They are a save, which opens with the fromJSON/);
    expect(() => new PackedQuadtree({ format: "circle" })).toThrow("It is an option of PackedQuadtree.load");
  });

  it("lets one object describe a unit for all the queries of a class", () => {
    const ogre = { unitSize: 2, clearance: 0.25, approximate: true, partial: true };
    const { path } = grid.findPath(A, { x: 3, y: 3 }, ogre);
    expect(grid.smooth(path, ogre)).toEqual([A, { x: 3, y: 3 }]);
    expect(grid.fieldOfView(A, 0, ogre)).toEqual([A]);
    const hero = { mask: 0, up: { x: 0, y: -1 }, snap: 4, count: 2 };
    expect(tree.query(BOX, hero)).toEqual([]);
    expect(tree.move(B, 1, 0, hero).x).toBe(5);
  });

  it("refuses a format for columns, and changes nothing on a refusal", () => {
    const fresh = new PackedQuadtree({ backend });
    fresh.load([0, 0, 1, 1]);
    expect(() => fresh.load({ x: [1, 2], y: [1, 2] }, { format: "circle" })).toThrow("no format with columns");
    expect(() => fresh.insert(0, 0, 1, 1, { isStatic: true })).toThrow(TypeError);
    expect(fresh.size).toBe(1);
  });
});
