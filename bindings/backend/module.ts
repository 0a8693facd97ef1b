import { startLoader } from "../generated/loader";
import { Instance } from "./instance";

/** The modules that the program has loaded. Those that a bundler has dropped are never made, and so are not here. */
export const loadedModules: WasmModule<unknown>[] = [];

/** One embedded wasm module. Nothing is decoded or compiled until it is first needed. */
export class WasmModule<Exports> {
  readonly #hex: string;
  #compiled: WebAssembly.Module | undefined;
  #shared: Instance<Exports> | undefined;
  #failure: unknown;

  constructor(hex: string) {
    this.#hex = hex;
    loadedModules.push(this);
  }

  /** The instance that all but the largest structures live in. If it cannot start, every call throws the cause. */
  shared(): Instance<Exports> {
    if (this.#shared) return this.#shared;
    if (this.#failure) throw this.#failure;
    try {
      this.#shared = this.instantiate();
      return this.#shared;
    } catch (cause) {
      this.#failure = cause;
      throw cause;
    }
  }

  instantiate(): Instance<Exports> {
    this.#compiled ??= new WebAssembly.Module(decodeHex(this.#hex));
    // The loader's own `exports` wraps each function in a slow shim, so we call the instance's.
    const { exports } = startLoader().instantiateSync(this.#compiled).instance;
    return new Instance(exports as Exports, exports.memory as WebAssembly.Memory);
  }
}

function decodeHex(hex: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(hex.length / 2);
  for (let i = 0; i < bytes.length; i++) {
    // "0" to "9" have their value in the low four bits, and "a" to "f" have bit 6 and 9 less than theirs.
    const high = hex.charCodeAt(2 * i);
    const low = hex.charCodeAt(2 * i + 1);
    bytes[i] = ((high + 9 * (high >> 6)) << 4) | ((low + 9 * (low >> 6)) & 15);
  }
  return bytes;
}
