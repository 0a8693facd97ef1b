export type { Agent } from "./agent";
export { Crowd, type CrowdColumns } from "./crowd";
export type { CrowdMesh } from "./ground/mesh-ground";
export type { AgentOptions, CrowdOptions, MoveToOptions } from "./options";
export type { CrowdJSON } from "./saving/format";
export type { AgentStatus } from "./walkers/walker";
