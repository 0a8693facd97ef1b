import { checkChoice } from "../common/checks";
import { probeWasm } from "../generated/probe";
import { loadedModules, WasmModule } from "./module";

/** What runs a structure's hot loops: WebAssembly or plain TypeScript. Both give identical results. */
export type Backend = "wasm" | "ts";

/** Taken by every structure that has both backends. */
export interface BackendOptions {
  /** "auto" takes wasm, and TypeScript where wasm cannot start. Default: the value of `setDefaultBackend`. */
  backend?: Backend | "auto";
}

const CHOICES = ["wasm", "ts", "auto"] as const;
let defaultBackend: Backend | "auto" = "auto";

/** Sets the backend of structures made from now on without a `backend` option. It starts as "auto". */
export function setDefaultBackend(backend: Backend | "auto"): void {
  defaultBackend = checkChoice("backend", backend, CHOICES);
}

/**
 * Whether the "wasm" backend can start here, for every structure that the program has loaded. It finds out by starting
 * them. A strict content security policy, for one, forbids it.
 */
export function isWasmSupported(): boolean {
  // The probe, a small module with the needs of a kernel, stands in for those that the program has yet to load.
  const modules = loadedModules.length > 0 ? loadedModules : [new WasmModule(probeWasm)];
  try {
    for (const module of modules) module.shared();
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
