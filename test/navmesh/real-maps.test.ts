import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { readMeshLevel } from "../../bench/scenes/meshes";
import { seededRandom } from "../../bench/support/random";
import { Polygon } from "../../bindings";
import { readLdtk, readTiled } from "../../bindings/levels";
import { NavMesh } from "../../bindings/navmesh";
import { dataPath, describeWithData } from "../support/data";
import { clearanceOf, visibilityGraph } from "../support/navmesh-oracle";

/** The files that the data's README lists. */
function levelFiles() {
  const rows = readFileSync(dataPath("levels", "README.md"), "utf8").matchAll(/^\| (\S+)\/(\S+) @ \w+ \| (\S+) /gm);
  return Array.from(rows, ([, owner, name, path]) => dataPath("levels", `${owner}+${name}`, path));
}

async function levelsIn(file) {
  const read = (path) => readFileSync(join(dirname(file), path), "utf8");
  const text = readFileSync(file, "utf8");
  return file.endsWith(".ldtk") ? await readLdtk(text, read) : [await readTiled(text, read)];
}

describeWithData("navigation meshes of real maps", () => {
  it("gives all 2,000 published lengths of Iron Harvest", { tags: ["soak"] }, () => {
    const { faces, trips } = readMeshLevel(dataPath("meshes", "scene_mp_2p_01.mesh"), 2000);
    const mesh = new NavMesh(faces.map((face) => new Polygon(face)));
    const isRight = ({ start, goal, length }) => Math.abs(mesh.findPath(start, goal).cost / length - 1) < 1e-6;
    expect(new Set(trips.filter(isRight)).size).toBe(2000);
  });

  it("walks every orthogonal level, with each of its layers as the walls", { tags: ["soak"] }, async () => {
    const levels = (await Promise.all(levelFiles().map(levelsIn)))
      .flat()
      .filter((it) => it.orientation === "orthogonal");
    const random = seededRandom(1);
    let turns = 0;
    for (const level of levels) {
      const { bounds } = level;
      const anywhere = () => ({ x: bounds.x + random() * bounds.width, y: bounds.y + random() * bounds.height });
      for (const layer of new Set(level.layers)) {
        const shapes = level.toShapes(layer);
        const mesh = new NavMesh(bounds, shapes);
        const isStraight = shapes.length < 100 && shapes.every(({ radius }) => !radius);
        const graph = isStraight ? visibilityGraph(bounds, shapes) : undefined;
        for (const radius of [0, 0, 3, 7]) {
          const [start, goal] = [mesh.nearestPoint(anywhere(), { radius }), anywhere()];
          if (!start) continue;
          const { path, cost, status } = mesh.findPath(start, goal, { radius, partial: true });
          turns += Math.max(0, path.length - 2);
          expect(path.length > 0 && mesh.isPathClear(path, { radius })).toBe(true);
          if (radius > 0) expect(clearanceOf(path, bounds, shapes)).toBeGreaterThan(radius - 1e-6);
          else if (graph?.isOpen(start) && graph.isOpen(goal)) {
            expect(status === "found" ? cost : Infinity).toBeCloseTo(graph.length(start, goal), 3);
          }
        }
      }
    }
    expect(levels.length).toBeGreaterThanOrEqual(28);
    expect(turns).toBeGreaterThan(300);
  });
});
