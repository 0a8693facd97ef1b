// The peers' meshes. Each function gives another that bakes, from triangles in 3D that were made beforehand.
import type { Point } from "gamestruct";

/** Recast's default. Coarser cells bake sooner, but seal the level's narrow ways. */
export const CELL = 0.2;

function trianglesOf(faces: Point[][]) {
  const positions: number[] = [];
  for (const face of faces) {
    for (let i = 2; i < face.length; i++) {
      const [a, b, c] = [face[0], face[i - 1], face[i]];
      const facesUp = (b.x - a.x) * (c.y - a.y) < (b.y - a.y) * (c.x - a.x);
      for (const { x, y } of facesUp ? [a, b, c] : [a, c, b]) positions.push(x, 0, y);
    }
  }
  const indices = Uint32Array.from({ length: positions.length / 3 }, (_, index) => index);
  return { positions: Float32Array.from(positions), indices };
}

export async function recastBaker(faces: Point[][]) {
  const { init } = await import("recast-navigation");
  const { generateSoloNavMesh } = await import("recast-navigation/generators");
  await init();
  const { positions, indices } = trianglesOf(faces);
  return () => {
    const { navMesh } = generateSoloNavMesh(positions, indices, { cs: CELL, walkableRadius: 0 });
    if (!navMesh) throw new Error("Recast could not bake the level.");
    return navMesh;
  };
}

export async function navcatBaker(faces: Point[][]) {
  const { generateSoloNavMesh } = await import("navcat/blocks");
  const triangles = trianglesOf(faces);
  return () =>
    generateSoloNavMesh(triangles, {
      cellSize: CELL,
      cellHeight: CELL,
      walkableRadiusWorld: 0,
      walkableRadiusVoxels: 0,
      walkableClimbWorld: 2 * CELL,
      walkableClimbVoxels: 2,
      walkableHeightWorld: 2 * CELL,
      walkableHeightVoxels: 2,
      walkableSlopeAngleDegrees: 60,
      borderSize: 0,
      minRegionArea: 8,
      mergeRegionArea: 400,
      maxSimplificationError: 1.3,
      maxEdgeLength: 12,
      maxVerticesPerPoly: 6,
      detailSampleDistance: 6 * CELL,
      detailSampleMaxError: CELL,
    }).navMesh;
}
