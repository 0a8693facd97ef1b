import { show } from "../../common/checks";

/** Far beyond any real level, and small enough that sums and products of a file's numbers stay finite. */
const MAX_MAGNITUDE = 1e12;
/** How deep groups, and the values of properties, may nest. */
const MAX_DEPTH = 100;

export type Json = Record<string, unknown>;

export function isRecord(value: unknown): value is Json {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A name or path in full, where `show` would cut it short. */
export function quote(name: string): string {
  return JSON.stringify(name);
}

/**
 * One record of a level file, with checked access to its fields. It knows its place, such as `layer "Walls" of the
 * map`, so every error says where the fault is. A field that is null counts as absent.
 */
export class Fields {
  constructor(
    readonly json: Json,
    readonly place: string,
  ) {}

  /** The same record, known as a part of its present place. */
  named(part: string): Fields {
    return new Fields(this.json, `${part} of ${this.place}`);
  }

  fail(cause: string, Problem: ErrorConstructor = RangeError): never {
    throw new Problem(`Cannot read ${this.place}: ${cause}.`);
  }

  reject(name: string, value: unknown, expected: string, Problem: ErrorConstructor = TypeError): never {
    this.fail(
      `expected ${name} to be ${expected}, but it is ${value === undefined ? "missing" : show(value)}`,
      Problem,
    );
  }

  checkDepth(what: string, depth: number): void {
    if (depth > MAX_DEPTH) this.fail(`${what} are nested more than ${MAX_DEPTH} deep`);
  }

  has(key: string): boolean {
    return this.json[key] !== undefined && this.json[key] !== null;
  }

  number(key: string, fallback?: number): number {
    return this.#checkNumber(key, this.json[key] ?? fallback);
  }

  whole(key: string, min: number, fallback?: number): number {
    const value = this.number(key, fallback);
    if (Number.isInteger(value) && value >= min) return value;
    return this.reject(key, value, min === -Infinity ? "a whole number" : `a whole number, ${min} or more`, RangeError);
  }

  /** An array of two numbers. */
  pair(key: string, fallback?: number[]): [number, number] {
    const [first, second] = this.array(key, fallback);
    return [this.#checkNumber(`${key}[0]`, first), this.#checkNumber(`${key}[1]`, second)];
  }

  flag(key: string, fallback = false): boolean {
    const value = this.json[key] ?? fallback;
    if (typeof value === "boolean" || value === 0 || value === 1) return Boolean(value);
    return this.reject(key, value, "true or false");
  }

  string(key: string, fallback?: string): string {
    const value = this.json[key] ?? fallback;
    return typeof value === "string" ? value : this.reject(key, value, "a string");
  }

  /** An empty string counts as absent. */
  choice<T extends string>(key: string, choices: readonly T[], fallback?: T): T {
    const value = (this.string(key, fallback) || fallback) as T;
    if (choices.includes(value)) return value;
    return this.reject(key, value, `one of ${choices.map(quote).join(", ")}`, RangeError);
  }

  array(key: string, fallback?: unknown[]): unknown[] {
    const value = this.json[key] ?? fallback;
    return Array.isArray(value) ? value : this.reject(key, value, "an array");
  }

  strings(key: string): string[] {
    const check = (value: unknown) =>
      typeof value === "string" ? value : this.reject(`each of ${key}`, value, "a string");
    return Array.from(this.array(key, []), check);
  }

  record(key: string, fallback?: Json): Fields {
    return this.wrap(key, this.json[key] ?? fallback);
  }

  records(key: string, fallback?: unknown[]): Fields[] {
    return Array.from(this.array(key, fallback), (value) => this.wrap(`each of ${key}`, value));
  }

  /** A record found inside this one. */
  wrap(name: string, value: unknown): Fields {
    return isRecord(value) ? new Fields(value, this.place) : this.reject(name, value, "an object");
  }

  #checkNumber(name: string, value: unknown): number {
    if (typeof value !== "number") this.reject(name, value, "a number");
    return Math.abs(value) <= MAX_MAGNITUDE ? value : this.reject(name, value, "a number within ±1e12", RangeError);
  }
}
