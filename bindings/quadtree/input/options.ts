import { type Backend, chooseBackend } from "../../backend/choice";
import {
  checkBoolean,
  checkCount,
  checkFinite,
  checkFunction,
  checkObject,
  checkSize,
  rejectNumber,
} from "../../common/checks";
import type { Rect } from "../../common/shapes";
import { MAX_SLOTS_PER_LEAF, type TreeShape } from "../kernel/kernel";
import { quadtreeModule } from "../kernel/wasm/wasm-kernel";
import type { ItemOptions, QuadtreeOptions, QueryOptions } from "../types";

export const DEFAULT_LAYER = 1;
export const ALL_LAYERS = -1;

export interface Settings extends TreeShape {
  backend: Backend;
  touching: boolean;
  maxDepth: number;
  leafSize: number;
}

export function readSettings(options: QuadtreeOptions): Settings {
  const {
    touching = true,
    bounds,
    maxDepth = Infinity,
    leafSize = MAX_SLOTS_PER_LEAF,
  } = checkObject("options", options);
  return {
    touching: checkBoolean("touching", touching),
    bounds: bounds === undefined ? undefined : readBounds(checkObject("bounds", bounds)),
    maxDepth: checkCount("maxDepth", maxDepth),
    leafSize: checkCount("leafSize", leafSize, 1),
    slotsPerLeaf: Math.min(leafSize, MAX_SLOTS_PER_LEAF),
    backend: chooseBackend(options.backend, quadtreeModule),
  };
}

function readBounds({ x, y, width, height }: Rect): Rect {
  return {
    x: checkFinite("bounds.x", x),
    y: checkFinite("bounds.y", y),
    width: checkSize("bounds.width", width),
    height: checkSize("bounds.height", height),
  };
}

export function isBitSet(value: number): boolean {
  return Number.isInteger(value) && value >= -0x8000_0000 && value <= 0xffff_ffff;
}

export function checkBitSet(name: string, value: number): number {
  return isBitSet(value) ? value | 0 : rejectNumber(name, value, "a whole number of 32 bits");
}

export function checkItemOptions(options: ItemOptions): void {
  checkObject("options", options);
  if (options.layer !== undefined) checkBitSet("layer", options.layer);
  if (options.mask !== undefined) checkBitSet("mask", options.mask);
  if (options.static !== undefined) checkBoolean("static", options.static);
}

/** Checks the options of a query, and returns their mask. */
export function readMask<T>(options: QueryOptions<T> | undefined): number {
  if (options === undefined) return ALL_LAYERS;
  if (checkObject("options", options).filter !== undefined) checkFunction("filter", options.filter);
  return options.mask === undefined ? ALL_LAYERS : checkBitSet("mask", options.mask);
}
