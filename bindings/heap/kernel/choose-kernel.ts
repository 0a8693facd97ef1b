import { type Backend, type BackendOptions, chooseBackend } from "../../backend/choice";
import type { HeapKernel } from "./kernel";
import { TsKernel } from "./ts/ts-kernel";
import { heapModule, WasmKernel } from "./wasm/wasm-kernel";

export function chooseKernel(option: BackendOptions["backend"]): { backend: Backend; kernel: HeapKernel } {
  const backend = chooseBackend(option, heapModule);
  return { backend, kernel: backend === "wasm" ? new WasmKernel() : new TsKernel() };
}
