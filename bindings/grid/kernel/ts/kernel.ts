import type { Lattice } from "../../map/lattice";
import { leastBytes } from "../../map/layer";
import { Memory } from "../../map/memory";
import { type Kernel, MAX_SHARED_CELLS } from "../kernel";
import { flood } from "./flood";
import { TsPortalRun } from "./portals";
import { Workspace } from "./progress";
import { TsRun } from "./run";
import { TsTileRun } from "./tiles/run";

let shared: Workspace | undefined;
const ofLargeGrids = /* @__PURE__ */ new WeakMap<Lattice, Workspace>();

export function workspaceFor(lattice: Lattice): Workspace {
  if (lattice.cells <= MAX_SHARED_CELLS) {
    shared ??= new Workspace(false);
    return shared;
  }
  const own = ofLargeGrids.get(lattice) ?? new Workspace(false);
  ofLargeGrids.set(lattice, own);
  return own;
}

export const tsKernel: Kernel = {
  newMemory: (lattice) => new Memory(new ArrayBuffer(leastBytes(lattice)), leastBytes(lattice)),
  begin: (layer, input) => new TsRun(workspaceFor(layer.lattice), layer, input),
  flood: (layer, input) => flood(layer, input, workspaceFor(layer.lattice).open),
  tiles: (input) => new TsTileRun(input),
  portals: (layer, input, searchAt) => new TsPortalRun(layer, input, searchAt),
};

/** Gives each run JavaScript memory of its own, so that it lasts for as long as it is kept. It makes no jumps. */
export function detachedKernel(): Kernel {
  return { ...tsKernel, begin: (layer, input) => new TsRun(new Workspace(true), layer, input) };
}
