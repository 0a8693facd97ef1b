/** `[Symbol.dispose]()` where the user's `lib` knows that symbol, and nothing where it does not. */
type DisposeMethod = SymbolConstructor extends { dispose: infer Key extends symbol } ? Record<Key, () => void> : object;

/** The base of classes with `dispose()`, which lets `using` call it where the runtime has `Symbol.dispose`. */
export const Disposer = /* @__PURE__ */ (() => {
  class Base {}
  const key = (Symbol as { dispose?: symbol }).dispose;
  if (key) {
    Object.defineProperty(Base.prototype, key, {
      value(this: { dispose(): void }) {
        this.dispose();
      },
      writable: true,
      configurable: true,
    });
  }
  return Base as new () => DisposeMethod;
})();

export function throwDisposed(className: string): never {
  throw new TypeError(`This ${className} has been disposed and can no longer be used.`);
}
