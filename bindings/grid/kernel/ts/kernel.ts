import { leastBytes } from "../../map/layer";
import { Memory } from "../../map/memory";
import type { Shape } from "../../map/shape";
import { type Kernel, MAX_SHARED_CELLS } from "../kernel";
import { flood } from "./flood";
import { TsPortalRun } from "./portals";
import { Workspace } from "./progress";
import { TsRun } from "./run";

let shared: Workspace | undefined;
const ofLargeGrids = /* @__PURE__ */ new WeakMap<Shape, Workspace>();

export function workspaceFor(shape: Shape): Workspace {
  if (shape.cells <= MAX_SHARED_CELLS) {
    shared ??= new Workspace(false);
    return shared;
  }
  const own = ofLargeGrids.get(shape) ?? new Workspace(false);
  ofLargeGrids.set(shape, own);
  return own;
}

export const tsKernel: Kernel = {
  newMemory: (shape) => new Memory(new ArrayBuffer(leastBytes(shape)), leastBytes(shape)),
  begin: (layer, job) => new TsRun(workspaceFor(layer.shape), layer, job),
  flood: (layer, job) => flood(layer, job, workspaceFor(layer.shape).open),
  portals: (layer, job, searchAt) => new TsPortalRun(layer, job, searchAt),
};

/** Gives each run JavaScript memory of its own, so that it lasts for as long as it is kept. It makes no jumps. */
export const detachedKernel: Pick<Kernel, "begin"> = {
  begin: (layer, job) => new TsRun(new Workspace(true), layer, job),
};
