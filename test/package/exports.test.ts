import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import ts from "typescript";
import { expect, inject, it } from "vitest";

// A released name can never be taken back, so adding one means adding it here too.
const VALUES = `collide Deque Graph Grid Heap IndexedPriorityQueue isWasmSupported LinkedList MinHeap PackedQuadtree
  PathFollower penetration Polygon PriorityQueue Quadtree setDefaultBackend swapRemove Tree HexGrid Crowd`.split(/\s+/);
const TYPES =
  `Backend BackendOptions Circle CollideOptions Columns Cone FlowField GoalOptions GraphJSON GraphOptions GridJSON GridOptions
  Hit ItemOptions LineOptions ListIterator ListNode Move MoveOptions NearestOptions PackedOptions PathOptions PathPoint
  PathResult Point PolygonOptions QuadtreeOptions QueryOptions RayOptions Rect Search Shape SightOptions
  HexGridJSON HexGridOptions HexPathOptions HexTileOptions HexUnitOptions MovementRange VisibilityOptions
  Agent AgentOptions AgentStatus CrowdColumns CrowdJSON CrowdMesh CrowdOptions MoveToOptions
  TreeIterator TreeJSON UnitOptions
  IndexedPriorityQueueJSON PathFollowerJSON PolygonJSON PriorityQueueJSON`.split(/\s+/);

const dist = join(inject("consumer"), "node_modules/gamestruct/dist");

it("exports exactly the public values, by import and by require", async () => {
  const imported = await import(pathToFileURL(join(dist, "index.js")).href);
  const required = createRequire(import.meta.url)(join(dist, "index.cjs"));
  expect(Object.keys(imported).sort()).toEqual(VALUES.toSorted());
  expect(Object.keys(required).sort()).toEqual(VALUES.toSorted());
});

function readDeclarations(file) {
  const program = ts.createProgram([join(dist, file)], { lib: ["lib.es2022.d.ts"], types: [] });
  const checker = program.getTypeChecker();
  const source = program.getSourceFile(join(dist, file));
  return { source, checker, exported: checker.getExportsOfModule(checker.getSymbolAtLocation(source)) };
}

it.each(["index.d.ts", "index.d.cts"])("declares exactly the public names in %s", (file) => {
  const names = readDeclarations(file).exported.map((symbol) => symbol.name);
  expect(names.sort()).toEqual([...VALUES, ...TYPES].sort());
});

it.each(["navmesh.d.ts", "navmesh.d.cts"])("declares exactly the public names in %s", (file) => {
  const names = readDeclarations(file).exported.map((symbol) => symbol.name);
  expect(names.sort()).toEqual(["BodyOptions", "MeshPathOptions", "NavMesh", "NavMeshJSON"]);
});

it.each(["index.d.ts", "navmesh.d.ts"])("has a doc comment on every export, overload and member of %s", (file) => {
  const { source, checker, exported } = readDeclarations(file);
  // One declaration may be exported by two names.
  const declared = new Set(exported.map((symbol) => checker.getAliasedSymbol(symbol).name));
  const isDocumented = (node) => ts.getJSDocCommentsAndTags(node).some((doc) => doc.comment || doc.tags);
  const undocumented = [];
  const checked = new Set();
  for (const statement of source.statements) {
    const name = statement.name?.text;
    if (declared.has(name)) {
      checked.add(name);
      if (!isDocumented(statement)) undocumented.push(name);
    }
    // Base classes and interfaces are not exported, but their members reach the user.
    for (const member of statement.members ?? []) {
      const memberName = member.name?.getText(source) ?? "constructor";
      const isPublic = memberName === "constructor" ? checked.has(name) : memberName !== "#private";
      if (isPublic && !isDocumented(member)) undocumented.push(`${name}.${memberName}`);
    }
  }
  expect(undocumented).toEqual([]);
  expect(checked.size).toBe(declared.size);
});
