import { type Backend, type BackendOptions, chooseBackend } from "../../backend/choice";
import type { Kernel } from "./kernel";
import { tsKernel } from "./ts/kernel";
import { gridModule, wasmKernel } from "./wasm/kernel";

export { detachedKernel } from "./ts/kernel";

export function chooseKernel(option: BackendOptions["backend"]): [Backend, Kernel] {
  const backend = chooseBackend(option, gridModule);
  return [backend, backend === "wasm" ? wasmKernel : tsKernel];
}
