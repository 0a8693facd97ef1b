import { type Point, Polygon } from "gamestruct";
import { NavMesh } from "gamestruct/navmesh";
import { whole } from "../../bench/support/format";
import { parseMesh, parseMeshScenario } from "../../bench/support/mesh-file";
import { readText } from "./files";
import { checkLengths, scenarioBeside } from "./solve";
import { bold } from "./terminal";

/** Solves every query of a .mesh file, and says whether all had their published length. */
export function solveMesh(meshFile: string, scenarioFile?: string): boolean {
  const faces = parseMesh(readText(meshFile), meshFile);
  const queryFile = scenarioFile ?? scenarioBeside(meshFile);
  const queries = parseMeshScenario(readText(queryFile), queryFile);
  const mesh = meshOf(faces, meshFile);
  console.log(`${bold(meshFile)}: ${whole(faces.length)} open faces, ${whole(queries.length)} queries`);
  return checkLengths(queries, mesh);
}

function meshOf(faces: Point[][], meshFile: string): NavMesh {
  try {
    return new NavMesh(faces.flatMap((face) => Polygon.split(face)));
  } catch (error) {
    throw new Error(`${meshFile}: ${(error as Error).message}`);
  }
}
