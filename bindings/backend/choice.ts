import { checkChoice } from "../common/checks";
import { probeWasm } from "../generated/probe";
import { WasmModule } from "./module";

/** What runs a structure's hot loops: WebAssembly or plain TypeScript. Both give identical results. */
export type Backend = "wasm" | "ts";

/** Taken by every structure that has both backends. */
export interface BackendOptions {
  /** "auto" takes wasm, and TypeScript where wasm cannot start. Default: the value of `setDefaultBackend`. */
  backend?: Backend | "auto";
}

const CHOICES = ["wasm", "ts", "auto"] as const;
const probe = /* @__PURE__ */ new WasmModule(probeWasm);
let defaultBackend: Backend | "auto" = "auto";

/** Sets the backend of structures made from now on without a `backend` option. It starts as "auto". */
export function setDefaultBackend(backend: Backend | "auto"): void {
  defaultBackend = checkChoice("backend", backend, CHOICES);
}

/** Whether WebAssembly with SIMD can start here. A strict content security policy, for one, forbids it. */
export function isWasmSupported(): boolean {
  try {
    probe.shared();
    return true;
  } catch {
    return false;
  }
}

/** Settles a `backend` option, starting `module` if wasm is wanted. */
export function chooseBackend(option: BackendOptions["backend"], module: WasmModule<unknown>): Backend {
  const wanted = option === undefined ? defaultBackend : checkChoice("backend", option, CHOICES);
  if (wanted === "ts") return "ts";
  try {
    module.shared();
    return "wasm";
  } catch (cause) {
    if (wanted === "auto") return "ts";
    throw new Error(`The "wasm" backend cannot start here (${cause}). Use "auto" or "ts".`, { cause });
  }
}
