import { type Backend, type BackendOptions, chooseBackend } from "../../backend/choice";
import type { KernelClass } from "./kernel";
import { TsKernel } from "./ts/kernel";
import { crowdModule, WasmKernel } from "./wasm/kernel";

export function chooseKernel(option: BackendOptions["backend"]): [Backend, KernelClass] {
  const backend = chooseBackend(option, crowdModule);
  return [backend, backend === "wasm" ? WasmKernel : TsKernel];
}
