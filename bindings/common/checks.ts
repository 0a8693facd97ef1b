// Argument checks. Each is a short test that inlines, with the message built out of line.

/** A value as an error message shows it. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "an array" : "an object";
  return String(value);
}

/** For a value of the wrong type. */
export function rejectType(name: string, value: unknown, expected: string): never {
  throw new TypeError(`Expected ${name} to be ${expected}, but it is ${show(value)}.`);
}

/** For a value that should be a number of some kind: a RangeError if it is a number, and a TypeError if not. */
export function rejectNumber(name: string, value: unknown, expected: string): never {
  if (typeof value !== "number") rejectType(name, value, expected);
  throw new RangeError(`Expected ${name} to be ${expected}, but it is ${value}.`);
}

export function checkFinite(name: string, value: number): number {
  return Number.isFinite(value) ? value : rejectNumber(name, value, "a finite number");
}

/** Finite and not negative. */
export function checkSize(name: string, value: number): number {
  return Number.isFinite(value) && value >= 0 ? value : rejectNumber(name, value, "a finite number, 0 or more");
}

/** Not negative; Infinity means no limit. */
export function checkLimit(name: string, value: number): number {
  return typeof value === "number" && value >= 0 ? value : rejectNumber(name, value, "a number, 0 or more");
}

export function checkWhole(name: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  return rejectNumber(name, value, `a whole number from ${min} to ${max}`);
}

/** A whole number from `min` up; Infinity means no limit. */
export function checkCount(name: string, value: number, min = 0): number {
  if ((Number.isInteger(value) || value === Infinity) && value >= min) return value;
  return rejectNumber(name, value, `a whole number, ${min} or more`);
}

export function checkBoolean(name: string, value: boolean): boolean {
  return typeof value === "boolean" ? value : rejectType(name, value, "true or false");
}

export function checkFunction<F>(name: string, value: F): F {
  return typeof value === "function" ? value : rejectType(name, value, "a function");
}

export function checkObject<T>(name: string, value: T): T {
  return typeof value === "object" && value !== null ? value : rejectType(name, value, "an object");
}

export function isArrayLike(value: unknown): value is ArrayLike<unknown> {
  return typeof value === "object" && value !== null && Number.isInteger((value as ArrayLike<unknown>).length);
}

export function checkArrayLike<T extends ArrayLike<unknown>>(name: string, value: T): T {
  return isArrayLike(value) ? value : rejectType(name, value, "an array or a typed array");
}

export function checkIterable<T>(name: string, value: Iterable<T>): Iterable<T> {
  return typeof value?.[Symbol.iterator] === "function" ? value : rejectType(name, value, "iterable");
}

export function checkChoice<T extends string>(name: string, value: T, choices: readonly T[]): T {
  if (choices.includes(value)) return value;
  const Problem = typeof value === "string" ? RangeError : TypeError;
  throw new Problem(`Expected ${name} to be one of ${choices.map(show).join(", ")}, but it is ${show(value)}.`);
}
