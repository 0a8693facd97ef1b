// Prints which globals the package has read, and how many bytes of typed arrays it has made: once loaded, and once used.
import { createRequire } from "node:module";

const globals = new Set();
let bytes = 0;

function watch(name, onRead) {
  const value = globalThis[name];
  Object.defineProperty(globalThis, name, {
    get() {
      // Node's own module loader reads some of them too.
      const caller = new Error().stack.split("\n")[2];
      return /gamestruct.dist.index/.test(caller) ? onRead(value) : value;
    },
  });
}

function construct(ArrayType, args) {
  const array = new ArrayType(...args);
  bytes += array.byteLength;
  return array;
}

for (const name of Object.getOwnPropertyNames(globalThis).filter((name) => /\d.*Array$|^ArrayBuffer$/.test(name))) {
  watch(name, (ArrayType) => new Proxy(ArrayType, { construct }));
}
for (const name of ["WebAssembly", "atob", "TextDecoder"]) {
  watch(name, (value) => {
    globals.add(name);
    return value;
  });
}

const { PriorityQueue } =
  process.argv[2] === "import" ? await import("gamestruct") : createRequire(import.meta.url)("gamestruct");
const byLoading = { globals: [...globals], bytes };
new PriorityQueue({ capacity: 100_000 }).push(1, 1);
console.log(JSON.stringify({ byLoading, byUsing: { globals: [...globals], bytes } }));
