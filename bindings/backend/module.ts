import { startLoader } from "../generated/loader";
import { Instance } from "./instance";

/** One embedded wasm module. Nothing is decoded or compiled until it is first needed. */
export class WasmModule<Exports> {
  readonly #base64: string;
  #compiled: WebAssembly.Module | undefined;
  #shared: Instance<Exports> | undefined;
  #failure: unknown;

  constructor(base64: string) {
    this.#base64 = base64;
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
    this.#compiled ??= new WebAssembly.Module(decodeBase64(this.#base64));
    // The loader's own `exports` wraps each function in a slow shim, so we call the instance's.
    const { exports } = startLoader().instantiateSync(this.#compiled).instance;
    return new Instance(exports as Exports, exports.memory as WebAssembly.Memory);
  }
}

function decodeBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
