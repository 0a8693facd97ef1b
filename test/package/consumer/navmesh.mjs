// Walks round a block by import and by require, and reports whether a saved polygon comes back as the main entry's.
import { createRequire } from "node:module";
import * as main from "gamestruct";
import * as navmesh from "gamestruct/navmesh";

const require = createRequire(import.meta.url);

function walk({ Polygon }, entry) {
  const block = Polygon.box(20, 50, { x: 50, y: 45 });
  const mesh = entry.NavMesh.fromJSON(new entry.NavMesh({ x: 0, y: 0, width: 100, height: 100 }, [block]).toJSON());
  const costOf = (radius) => mesh.findPath({ x: 10, y: 50 }, { x: 90, y: 50 }, { radius }).cost.toFixed(3);
  return [Object.keys(entry), costOf(0), costOf(5), mesh.obstacles[0] instanceof Polygon];
}

console.log(JSON.stringify([walk(main, navmesh), walk(require("gamestruct"), require("gamestruct/navmesh"))]));
