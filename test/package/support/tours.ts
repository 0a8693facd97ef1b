const at = (x, y) => ({ x, y });
const [START, GOAL] = [at(1, 1), at(94, 60)];
const UNITS = [{}, { unitSize: 2 }, { terrainCosts: { 3: 4 } }, { blocked: [at(2, 2), at(50, 31), at(93, 59)] }];
const ROUTES = [
  { algorithm: "astar", heuristic: "euclidean", heuristicWeight: 2 },
  { approximate: true },
  { maxCost: 30, partial: true },
  { maxExpansions: 20 },
  { range: 4, lineOfSight: true },
  { straight: true },
  { turnCost: 1 },
];

function messageOf(call) {
  try {
    call();
  } catch (error) {
    return error.message;
  }
  throw new Error(`${call} did not throw.`);
}

function* answersOf(grid, PathFollower) {
  for (const unit of UNITS) {
    grid.prepare({ ...unit, approximate: true });
    for (const route of ROUTES) yield grid.findPath(START, GOAL, { ...unit, ...route });
    const search = grid.search(START, [GOAL, at(90, 3)], unit);
    yield [search.step(9), search.visited()];
    const { path } = search.step(Infinity);
    const field = grid.flowField([GOAL, at(90, 3)], { ...unit, goalCosts: [0, 5] });
    const follower = new PathFollower(path);
    follower.advance(3.5);
    yield [path, follower.remaining, field.costAt(1, 1), field.next(1, 1), field.direction(1.2, 1.1)];
    yield [grid.smooth(path, { ...unit, clearance: 0.25 }), grid.isPathClear(path, unit)];
    yield [
      grid.movementRange(START, 4, unit),
      grid.isReachable(START, GOAL, unit),
      grid.canStep(START, at(2, 2), unit),
    ];
  }
  yield [grid.fieldOfView(START, 9), grid.hasLineOfSight(START, GOAL), grid.toString(), JSON.stringify(grid)];
}

/** Uses every part of a build's Grid, and lists all that it said. */
export function tourOfGrid({ Grid, PathFollower }, backend) {
  const tiles = Array.from({ length: 96 * 64 }, (_, cell) => +(cell % 53 === 40));
  const grid = Grid.fromFlat(tiles, 96, { backend });
  const answers = [grid.backend, ...answersOf(grid, PathFollower)];
  for (let cell = 0; cell < tiles.length; cell += 7) grid.setCost(cell % 96, Math.floor(cell / 96), 1 + (cell % 3));
  grid.fill({ x: 40, y: 10, width: 2, height: 30 }, Infinity);
  grid.setTerrain(5, 5, 3);
  grid.setStep(at(3, 3), at(3, 4), false);
  grid.addLink(at(10, 10), at(70, 20), 2);
  return [
    ...answers,
    ...answersOf(Grid.fromJSON(JSON.parse(JSON.stringify(grid)), { backend }).clone(), PathFollower),
    messageOf(() => grid.findPath(START, GOAL, { turnCost: -1 })),
    messageOf(() => grid.fill({ x: 0, y: 0, width: Number.NaN, height: 1 }, 1)),
    messageOf(() => Grid.fromJSON({ ...grid.toJSON(), links: 1 })),
  ];
}

/** The same for its collision. */
export function tourOfCollision({ collide, PackedQuadtree, penetration, Polygon, Quadtree }, backend) {
  const shapes = Array.from({ length: 300 }, (_, i) => {
    const place = at((i * 37) % 101, (i * 53) % 97);
    if (i % 3 === 0) return Polygon.box(6, 2, { ...place, rotation: i });
    return i % 3 === 1 ? { ...place, radius: 2 } : { ...place, width: 4, height: 3 };
  });
  const tree = new Quadtree({ backend });
  for (const [i, shape] of shapes.entries()) tree.insert(shape, { static: i % 4 === 0, layer: 1 << (i % 2) });
  const answers = [tree.backend, tree.pairs(), tree.contacts(), tree.cells(), collide(shapes, () => {}, { backend })];
  for (const shape of shapes.slice(1, 4)) {
    shape.x += 9;
    tree.update(shape);
    answers.push(tree.query(shape, { mask: 1 }), tree.nearest(shape, { count: 3 }), tree.sweepAll(shape, 20, 9));
    answers.push(tree.move(shape, 5, 30, { up: at(0, -1), snap: 1, oneWay: (item) => item.radius > 0 }));
    answers.push(
      tree.raycastAll(START, shape, { inside: false }),
      penetration(shape, { ...at(shape.x, shape.y), radius: 1 }),
    );
  }
  const packed = new PackedQuadtree({ backend });
  packed.load({ x: [0, 1, 9], y: [0, 1, 9], radius: [1, 1, 1] }, { ids: [0, 1] });
  packed.insertShape(Polygon.split([at(0, 0), at(4, 0), at(1, 1), at(0, 4)])[0]);
  return [
    ...answers,
    tree.contacts(),
    [packed.pairs(), packed.contacts(), packed.raycast(-5, 0, 5, 0)],
    messageOf(() => tree.insert({ x: 0, y: 0, width: -1, height: 1 })),
    messageOf(() => packed.load({ x: [Number.NaN], y: [0], radius: [1] })),
  ];
}
