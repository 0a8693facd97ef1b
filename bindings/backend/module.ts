import { startLoader } from "../generated/loader";
import { Instance } from "./instance";

/** The modules that the program has loaded. Those that a bundler has dropped are never made, and so are not here. */
export const loadedModules: WasmModule<unknown>[] = [];

/** One embedded wasm module. Nothing is decoded or compiled until it is first needed. */
export class WasmModule<Exports> {
  readonly #text: string;
  #compiled: WebAssembly.Module | undefined;
  #shared: Instance<Exports> | undefined;
  #failure: unknown;

  constructor(text: string) {
    this.#text = text;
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
    this.#compiled ??= new WebAssembly.Module(decode(this.#text));
    // The loader's own `exports` wrap each function for optional arguments, which kernels do not have.
    const { exports } = startLoader().instantiateSync(this.#compiled).instance;
    return new Instance(exports as Exports, exports.memory as WebAssembly.Memory);
  }
}

/** Bytes are written in base 80, with digits from "#" up. This gzips far smaller than base64, which puts them out of step. */
const BASE = 80;
const FIRST_DIGIT = 35;

/** A byte below the base is one digit. A larger one has a prefix from past the digits, which counts its eighties. */
function decode(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; i++) {
    const digit = text.charCodeAt(i) - FIRST_DIGIT;
    if (digit < BASE) bytes[length++] += digit;
    else bytes[length] = BASE * (digit - BASE + 1);
  }
  return bytes.subarray(0, length);
}
