import { expect, test } from "vitest";
import { isWasmSupported, setDefaultBackend } from "../../bindings";

test("wasm is supported under plain Node", () => {
  expect(isWasmSupported()).toBe(true);
});

test("an unknown default backend is refused by name", () => {
  expect(() => setDefaultBackend("native")).toThrow(/backend .* "native"/);
});
