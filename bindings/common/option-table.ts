// The options of every call in the package.

export interface CallOptions<Name extends string = string> {
  /** The classes whose calls are suggested for each other. */
  readonly family: string;
  /** One object may describe a unit for all the queries of a family, so each lets the others' options pass. */
  readonly isQuery: boolean;
  readonly names: readonly Name[];
}

function call<Name extends string>(family: string, ...names: Name[]): CallOptions<Name> {
  return { family, isQuery: false, names };
}

function query<Name extends string>(family: string, ...names: Name[]): CallOptions<Name> {
  return { family, isQuery: true, names };
}

/** A function, so that importing does no work. A call that both quadtrees have goes by its bare name. */
export function makeOptionTable() {
  const rules = ["diagonals", "straightCost", "diagonalCost", "backend"] as const;
  const unit = ["unitSize", "blocked", "terrainCosts"] as const;
  const goal = [...unit, "range", "lineOfSight"] as const;
  const method = ["algorithm", "heuristic", "heuristicWeight", "approximate"] as const;
  const path = [...goal, ...method, "maxCost", "maxExpansions", "partial", "straight", "turnCost"] as const;
  const hexShape = ["layout", "tileWidth", "tileHeight", "sideLength", "origin"] as const;
  const hexUnit = ["blocked", "terrainCosts"] as const;
  const hexGoal = [...hexUnit, "range", "lineOfSight", "maxCost"] as const;
  const tree = ["touching", "bounds", "maxDepth", "leafSize", "backend"] as const;
  const selection = ["mask", "filter"] as const;
  const pose = ["x", "y", "rotation", "radius"] as const;
  return {
    "new Grid": call("grid", ...rules),
    "Grid.from": call("grid", ...rules, "cost", "terrain"),
    "Grid.fromFlat": call("grid", ...rules, "cost", "terrain"),
    "Grid.fromJSON": call("grid", "backend"),
    "Grid.clone": call("grid", "backend"),
    "Level.toGrid": call("grid", ...rules, "solid", "cost", "terrain"),
    "Grid.findPath": query("grid", ...path),
    "Grid.search": query("grid", ...path),
    "Grid.isReachable": query("grid", ...goal, "maxCost", "turnCost"),
    "Grid.flowField": query("grid", ...goal, "maxCost", "goalCosts", "partial"),
    "Grid.movementRange": query("grid", ...unit, "stopAt"),
    "Grid.prepare": query("grid", ...unit, "approximate"),
    "Grid.canStep": query("grid", ...unit),
    "Grid.hasLineOfSight": query("grid", ...unit, "clearance"),
    "Grid.smooth": query("grid", ...unit, "clearance"),
    "Grid.isPathClear": query("grid", ...unit, "clearance"),
    "Grid.fieldOfView": query("grid", "blocked", "terrainCosts", "cone"),
    "Grid.reveal": query("grid", "blocked", "terrainCosts", "cone"),

    "new HexGrid": call("hex", ...hexShape),
    "HexGrid.from": call("hex", ...hexShape, "cost", "terrain"),
    "HexGrid.fromFlat": call("hex", ...hexShape, "cost", "terrain"),
    "Level.toHexGrid": call("hex", "solid", "cost", "terrain"),
    "HexGrid.findPath": query("hex", ...hexGoal, "partial"),
    "HexGrid.isReachable": query("hex", ...hexGoal),
    "HexGrid.flowField": query("hex", ...hexGoal, "partial"),
    "HexGrid.movementRange": query("hex", ...hexUnit, "stopAt"),
    "HexGrid.canStep": query("hex", ...hexUnit),
    "HexGrid.hasLineOfSight": query("hex", ...hexUnit),
    "HexGrid.fieldOfView": query("hex", ...hexUnit),

    "new Crowd": call("crowd", "cellSize", "backend"),
    "Crowd.fromJSON": call("crowd", "backend"),
    "Crowd.add": call("crowd", "x", "y", "radius", "speed", "acceleration", "mass", "terrainCosts"),
    "Crowd.moveTo": call("crowd", "range"),

    "Graph.findPath": query("graph", "maxCost", "cost", "heuristic", "maxExpansions", "partial"),
    "Graph.costsFrom": query("graph", "maxCost", "cost"),

    "NavMesh.findPath": query("navmesh", "radius", "partial", "maxCost"),
    "NavMesh.isReachable": query("navmesh", "radius", "maxCost"),
    "NavMesh.isPathClear": query("navmesh", "radius"),
    "NavMesh.nearestPoint": query("navmesh", "radius"),
    "NavMesh.polygons": query("navmesh", "radius"),
    "NavMesh.prepare": query("navmesh", "radius"),

    "new Quadtree": call("quadtree", ...tree, "shapeOf"),
    "new PackedQuadtree": call("quadtree", ...tree),
    collide: call("quadtree", ...tree, "shapeOf"),
    insert: call("quadtree", "layer", "mask", "static"),
    "PackedQuadtree.configure": call("quadtree", "layer", "mask", "static"),
    "PackedQuadtree.load": call("quadtree", "format", "ids"),
    "PackedQuadtree.updateAll": call("quadtree", "format", "ids"),
    query: query("quadtree", ...selection),
    nearest: query("quadtree", ...selection, "count", "maxDistance"),
    raycast: query("quadtree", ...selection, "inside"),
    raycastAll: query("quadtree", ...selection, "inside", "count"),
    sweep: query("quadtree", ...selection),
    sweepAll: query("quadtree", ...selection, "count"),
    visibility: query("quadtree", ...selection, "cone"),
    move: query("quadtree", ...selection, "up", "maxSlope", "snap", "stepHeight", "oneWay", "nudge"),

    readTiled: call("level", "project"),

    "new Polygon": call("polygon", ...pose),
    "Polygon.box": call("polygon", ...pose),
    "Polygon.split": call("polygon", ...pose),

    "new PriorityQueue": call("queue", "order", "capacity", "backend"),
    "new IndexedPriorityQueue": call("queue", "order", "capacity", "backend"),
    "PriorityQueue.fromJSON": call("queue", "backend"),
    "IndexedPriorityQueue.fromJSON": call("queue", "backend"),
    "a heap": call("heap", "stable"),
  };
}
