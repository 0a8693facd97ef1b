/** @module gamestruct/navmesh */
export type { NavMeshJSON } from "./json";
export { NavMesh } from "./nav-mesh";
export type { BodyOptions, MeshPathOptions } from "./options";
