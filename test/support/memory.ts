import { afterEach, beforeEach, vi } from "vitest";
import { Instance } from "../../bindings/backend/instance";
import { loadedModules } from "../../bindings/backend/module";

/** Copies every block out of the shared wasm memories, so that each structure's next call finds it somewhere else. */
export function evictAll() {
  for (const module of loadedModules) module.shared().evictAll();
}

/**
 * In the tests of the enclosing `describe`, scratch space ends within 15 bytes of the end of memory, so a kernel that
 * goes past what was asked for traps. A request of another size moves the scratch, with its contents.
 */
export function leaveNoSpareRoom() {
  const { scratch } = Instance.prototype;
  let spy: ReturnType<typeof vi.spyOn>;
  beforeEach(() => {
    const lastAddresses = new WeakMap();
    spy = vi.spyOn(Instance.prototype, "scratch").mockImplementation(function (bytes) {
      const lowest = scratch.call(this, bytes);
      const last = Math.max(lastAddresses.get(this) ?? 0, lowest);
      // Asking for nothing is a way to find what an earlier call left.
      const address = bytes === 0 ? last : (this.u8.length - bytes) & ~15;
      if (address !== last) this.u8.copyWithin(address, last, last + bytes);
      lastAddresses.set(this, address);
      return address;
    });
  });
  afterEach(() => spy.mockRestore());
}
