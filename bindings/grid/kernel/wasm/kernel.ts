import { Block } from "../../../backend/block";
import type { Instance } from "../../../backend/instance";
import { WasmModule } from "../../../backend/module";
import { type GridExports, gridWasm } from "../../../generated/grid";
import { type Layer, leastBytes } from "../../map/layer";
import { Memory } from "../../map/memory";
import { type Kernel, MAX_SHARED_CELLS } from "../kernel";
import { WasmSearcher } from "./searcher";
import { WasmTileRun } from "./tiles";

export const gridModule = /* @__PURE__ */ new WasmModule<GridExports>(gridWasm);
const searchers = /* @__PURE__ */ new WeakMap<Instance<GridExports>, WasmSearcher>();

export function searcherIn(instance: Instance<GridExports>): WasmSearcher {
  let searcher = searchers.get(instance);
  if (searcher === undefined) {
    searcher = new WasmSearcher(instance);
    searchers.set(instance, searcher);
  }
  return searcher;
}

function searcherFor(layer: Layer): WasmSearcher {
  return searcherIn((layer.memory.block as Block<GridExports>).instance);
}

export const wasmKernel: Kernel = {
  newMemory(lattice) {
    // With room for its costs and stops from the outset, a large layer is big enough to get an instance of its own.
    const spare = lattice.cells > MAX_SHARED_CELLS ? 8 * lattice.cells + leastBytes(lattice) : 0;
    return new Memory(new Block(gridModule, leastBytes(lattice) + spare), leastBytes(lattice));
  },
  begin: (layer, input) => searcherFor(layer).begin(layer, input),
  flood: (layer, input) => searcherFor(layer).flood(layer, input),
  tiles: (input) => new WasmTileRun(searcherFor, input),
  portals: (layer, input, searchAt) => searcherFor(layer).portals(layer, input, searchAt),
};
