import { afterEach, describe, expect, test, vi } from "vitest";
import { Block } from "../../bindings/backend/block";
import { WasmModule } from "../../bindings/backend/module";
import { probeWasm } from "../../bindings/generated/probe";
import { evictAll, leaveNoSpareRoom } from "../support/memory";

const MIB = 1 << 20;

afterEach(() => vi.restoreAllMocks());

test.each([
  [1000, 20_000],
  [70_000, 1000],
  [3 * MIB, 20],
])("blocks used every frame stay put while one of %i bytes is made and dropped each frame", (bytes, frames) => {
  const module = new WasmModule(probeWasm);
  const kept = [9 * MIB, 64].map((size) => new Block(module, size));
  const evictions = kept.map((block) => vi.spyOn(block, "evict"));
  for (let frame = 0; frame < frames; frame++) {
    for (const block of kept) block.open();
    new Block(module, bytes);
  }
  expect(evictions.map((spy) => spy.mock.calls.length)).toEqual([0, 0]);
  expect(module.shared().u8.length).toBeLessThan(24 * MIB);
});

test("blocks that are made small, grown and dropped leave the memory flat", () => {
  const module = new WasmModule(probeWasm);
  for (let frame = 0; frame < 1000; frame++) new Block(module, 13_000).grow(200_000);
  expect(module.shared().u8.length).toBeLessThan(16 * MIB);
});

test("a new block evicts only what is in its way", () => {
  const module = new WasmModule(probeWasm);
  const evict = vi.spyOn(Block.prototype, "evict");
  let most = 0;
  for (let made = 0; made < 3000; made++) {
    const before = evict.mock.calls.length;
    new Block(module, 10_000);
    most = Math.max(most, evict.mock.calls.length - before);
  }
  expect(most).toBe(1);
});

test("a block that is used only now and then soon stops being evicted", () => {
  const module = new WasmModule(probeWasm);
  const kept = new Block(module, MIB);
  const evict = vi.spyOn(kept, "evict");
  for (let frame = 0; frame < 400; frame++) {
    if (frame % 20 === 0) kept.open();
    new Block(module, MIB);
  }
  expect(evict.mock.calls.length).toBeGreaterThan(0);
  expect(evict.mock.calls.length).toBeLessThanOrEqual(3);
});

test("the room of a freed block is used again at once", () => {
  const module = new WasmModule(probeWasm);
  const [first, second] = [new Block(module, MIB), new Block(module, MIB / 2)];
  const address = first.open();
  first.free();
  expect(new Block(module, MIB).open()).toBe(address);
  expect(second.open()).toBe(address + MIB);
});

test("an instance starts with two pages", () => {
  expect(new WasmModule(probeWasm).shared().u8.length).toBe(2 * 65_536);
});

describe("the tools of other tests", () => {
  leaveNoSpareRoom();

  test("evictAll moves a block", () => {
    const module = new WasmModule(probeWasm);
    const [first, second] = [new Block(module, 64), new Block(module, 64)];
    const address = first.open();
    evictAll();
    expect(second.open()).toBe(address);
  });

  test("leaveNoSpareRoom makes a read past the scratch trap", () => {
    const instance = new WasmModule(probeWasm).shared();
    for (const bytes of [100_000, 32]) {
      const end = instance.scratch(bytes) + bytes;
      expect(instance.exports.probe(end - 16)).toBe(0);
      expect(() => instance.exports.probe(end - 15)).toThrow(WebAssembly.RuntimeError);
    }
  });
});
