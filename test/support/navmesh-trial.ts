// Random trips through one random level, held against the visibility graph. Each trial returns what went wrong.
import { seededRandom } from "../../bench/support/random";
import { clearanceOf, distance, visibilityGraph } from "./navmesh-oracle";
import { openPoint, POSES, posedMesh, ROOM, SHAPES } from "./navmesh-scenes";

const isNear = (a, b, slack) => a === b || Math.abs(a - b) <= slack;

function setUp(seed, shapes, pose, most) {
  const random = seededRandom(seed);
  const obstacles = Array.from({ length: Math.ceil(random() * most) }, () => SHAPES[shapes](random));
  return { random, obstacles, ...posedMesh(random, obstacles, POSES[pose](random)) };
}

export function tripsOfAPoint(seed, shapes, pose, count) {
  const { random, obstacles, mesh, there, back } = setUp(seed, shapes, pose, 70);
  const graph = visibilityGraph(ROOM, obstacles);
  const faults = [];
  for (let trip = 0; trip < count; trip++) {
    const [start, goal] = [openPoint(random, graph.isOpen), openPoint(random, graph.isOpen)];
    const expected = graph.length(start, goal);
    const { path, cost } = mesh.findPath(there(start), there(goal));
    const check = (what, holds) =>
      holds || faults.push({ what, seed, start, goal, expected, cost, path: path.map(back) });
    // The graph closes every hair of a gap, and the mesh only the narrowest.
    const hasHairs = shapes === "that all but touch";
    check("shortest", hasHairs ? cost <= expected + 1e-5 : isNear(cost, expected, 1e-5));
    if (hasHairs) continue;
    check("the same both ways", isNear(mesh.findPath(there(goal), there(start)).cost, cost, 1e-7));
    check("isReachable", mesh.isReachable(there(start), there(goal)) === expected < Infinity);
    check("its own path is clear", mesh.isPathClear(path));
    // The graph's shapes are a hair too large, so it can only vouch for a line that it finds clear, or one far from it.
    const isClear = mesh.isPathClear([there(start), there(goal)]);
    check(
      "isPathClear",
      graph.isClear(start, goal) ? isClear : !isClear || isNear(expected, distance(start, goal), 1e-5),
    );
    if (path.length < 3) continue;
    // A turn is on a wall's very corner, and half-way to the next is often along its edge.
    const [a, b] = [path[1], path[2]];
    const along = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
    const left = cost - distance(path[0], a) - distance(a, along);
    check("from an edge", mesh.findPath(along, there(goal)).cost <= left + 1e-7);
    check("to an edge", mesh.findPath(there(start), along).cost <= cost - left + 1e-7);
    check("to a corner", isNear(mesh.findPath(there(start), a).cost, distance(path[0], a), 1e-7));
  }
  return faults;
}

export function tripsOfABody(seed, shapes, pose, count) {
  const { random, obstacles, mesh, there, back } = setUp(seed, shapes, pose, 14);
  const radius = [0.5, 1, 0.01, 2 * random()][Math.floor(random() * 4)];
  const [inner, outer] = [1, 1.025].map((scale) => visibilityGraph(ROOM, obstacles, radius, scale));
  const faults = [];
  for (const corners of mesh.polygons({ radius })) {
    const gap = clearanceOf([...corners, corners[0]].map(back), ROOM, obstacles) - radius;
    if (gap < -1e-7) faults.push({ what: "a polygon is too near", seed, radius, gap });
  }
  for (let trip = 0; trip < count; trip++) {
    const [start, goal] = [openPoint(random, outer.isOpen), openPoint(random, outer.isOpen)];
    if (!(start && goal)) break;
    const [least, most] = [inner.length(start, goal), outer.length(start, goal)];
    const { path, cost } = mesh.findPath(there(start), there(goal), { radius });
    const check = (what, holds) => holds || faults.push({ what, seed, radius, start, goal, least, cost, most });
    check("between the bounds", cost >= least - 1e-5 && cost <= most + 1e-5);
    check("swept", clearanceOf(path.map(back), ROOM, obstacles) >= radius - 1e-7);
    check("its own path is clear", mesh.isPathClear(path, { radius }));
    check("the same both ways", isNear(mesh.findPath(there(goal), there(start), { radius }).cost, cost, 1e-6));
    const gap = clearanceOf([start, goal], ROOM, obstacles) - radius;
    const isClear = mesh.isPathClear([there(start), there(goal)], { radius });
    check("isPathClear", isClear ? gap > -1e-7 : gap < (shapes === "round" ? 0.04 : 1e-7));

    // Anywhere at all: in a wall, too near one, or out of the room.
    const wild = { x: Math.round(random() * 56) / 2 - 2, y: Math.round(random() * 56) / 2 - 2 };
    const near = mesh.nearestPoint(there(wild), { radius });
    check("nearestPoint fits", clearanceOf([back(near)], ROOM, obstacles) >= radius - 1e-7);
    check("nearestPoint is near", distance(back(near), wild) <= distance(start, wild) + 1e-7);
    const partial = mesh.findPath(there(start), there(wild), { radius, partial: true }).path;
    check("partial is swept", partial.length > 0 && clearanceOf(partial.map(back), ROOM, obstacles) >= radius - 1e-7);
    check("its end is a good start", mesh.findPath(partial.at(-1), there(start), { radius }).status === "found");
    const out = mesh.findPath(there(wild), there(goal), { radius, partial: true }).path;
    check(
      "a way out, if there is one, ends where it fits",
      out.length === 1 || mesh.isPathClear(out.slice(-1), { radius }),
    );
    check("and crosses no wall", !mesh.isPathClear([there(wild)]) || mesh.isPathClear(out));
  }
  return faults;
}
