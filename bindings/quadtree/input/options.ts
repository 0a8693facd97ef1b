// Checks options and copies them. Each field is read once, before the tree is touched, since a getter may do anything.

import { ALL_LAYERS, MAX_SLOTS_PER_LEAF } from "../../../assembly/quadtree/constants";
import { type Backend, chooseBackend } from "../../backend/choice";
import {
  checkBoolean,
  checkCount,
  checkFinite,
  checkFunction,
  checkLimit,
  checkObject,
  checkSize,
  rejectNumber,
} from "../../common/checks";
import { type Call, checkOptions } from "../../common/options";
import { lengthOf } from "../../geometry/distance";
import type { Point, Rect } from "../../geometry/shapes";
import { quadtreeModule } from "../kernel/wasm/wasm-kernel";
import type { ItemOptions, MoveOptions, NearestOptions, QuadtreeOptions, QueryOptions, RayOptions } from "../types";

export interface Settings {
  bounds: Rect | undefined;
  slotsPerLeaf: number;
  backend: Backend;
  touching: boolean;
  maxDepth: number;
  leafSize: number;
}

export function readSettings(options: QuadtreeOptions): Settings {
  const { touching = true, bounds, maxDepth = Infinity, leafSize = MAX_SLOTS_PER_LEAF } = options;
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

export function readItemOptions(call: "insert" | "PackedQuadtree.configure", options: ItemOptions): ItemOptions {
  const { layer, mask, static: isStatic } = checkOptions(call, options);
  return {
    layer: layer === undefined ? layer : checkBitSet("layer", layer),
    mask: mask === undefined ? mask : checkBitSet("mask", mask),
    static: isStatic === undefined ? isStatic : checkBoolean("static", isStatic),
  };
}

export type IdTest = (id: number) => boolean;
/** Turns a user's test of items into a test of ids. */
export type ToIdTest<T> = (test: (item: T) => boolean) => IdTest;

/** Which items a search may find. */
export interface Selection {
  readonly mask: number;
  /** Otherwise a held mover goes by its own layer and mask. */
  readonly isMaskGiven: boolean;
  readonly filter: IdTest | undefined;
}

export interface NearestRequest {
  readonly selection: Selection;
  readonly count: number;
  readonly maxDistance: number;
}

export interface CastRequest {
  readonly selection: Selection;
  readonly count: number;
  readonly inside: boolean;
}

export interface MoveRequest {
  readonly selection: Selection;
  /** A unit vector. */
  readonly up: Point | undefined;
  readonly maxSlope: number;
  readonly snap: number;
  readonly stepHeight: number;
  readonly nudge: number;
  readonly oneWay: IdTest | undefined;
}

const EVERYTHING: Selection = { mask: ALL_LAYERS, isMaskGiven: false, filter: undefined };
const NO_OPTIONS = {};

export function readSelection<T>(call: Call, options: QueryOptions<T> | undefined, toIdTest: ToIdTest<T>): Selection {
  if (options === undefined) return EVERYTHING;
  const { mask, filter } = checkOptions(call, options as object) as QueryOptions<T>;
  return {
    mask: mask === undefined ? ALL_LAYERS : checkBitSet("mask", mask),
    isMaskGiven: mask !== undefined,
    filter: filter === undefined ? filter : toIdTest(checkFunction("filter", filter)),
  };
}

export function readNearest<T>(options: NearestOptions<T> | undefined, toIdTest: ToIdTest<T>): NearestRequest {
  const selection = readSelection("nearest", options, toIdTest);
  const { count = 1, maxDistance = Infinity }: NearestOptions<T> = options ?? NO_OPTIONS;
  return { selection, count: checkCount("count", count), maxDistance: checkLimit("maxDistance", maxDistance) };
}

/** Only rays take `inside`, and only the casts for all hits take `count`. */
export function readCast<T>(
  method: "raycast" | "raycastAll" | "sweep" | "sweepAll",
  options: (RayOptions<T> & { count?: number }) | undefined,
  toIdTest: ToIdTest<T>,
): CastRequest {
  const selection = readSelection(method, options, toIdTest);
  const count = method === "raycast" || method === "sweep" ? 1 : options?.count;
  const inside = method === "raycast" || method === "raycastAll" ? options?.inside : false;
  return {
    selection,
    count: count === undefined ? Infinity : checkCount("count", count),
    inside: inside !== undefined && checkBoolean("inside", inside),
  };
}

export function readMove<T>(options: MoveOptions<T> | undefined, toIdTest: ToIdTest<T>): MoveRequest {
  const selection = readSelection("move", options, toIdTest);
  const { up, maxSlope, snap, stepHeight, oneWay, nudge }: MoveOptions<T> = options ?? NO_OPTIONS;
  if (up === undefined && (maxSlope ?? snap ?? stepHeight ?? oneWay) !== undefined) {
    const [name] = Object.entries({ maxSlope, snap, stepHeight, oneWay }).filter(([, value]) => value !== undefined)[0];
    throw new TypeError(
      `Expected up to be given with ${name}, but it is undefined. On a screen it is { x: 0, y: -1 }.`,
    );
  }
  return {
    selection,
    up: up === undefined ? up : readUp(checkObject("up", up)),
    maxSlope: maxSlope === undefined ? 1 : checkLimit("maxSlope", maxSlope),
    snap: snap === undefined ? 0 : checkSize("snap", snap),
    stepHeight: stepHeight === undefined ? 0 : checkSize("stepHeight", stepHeight),
    nudge: nudge === undefined ? 0 : checkSize("nudge", nudge),
    oneWay: oneWay === undefined ? oneWay : toIdTest(checkFunction("oneWay", oneWay)),
  };
}

function readUp({ x, y }: Point): Point {
  const length = lengthOf(checkFinite("up.x", x), checkFinite("up.y", y));
  if (length > 0 && length < Infinity) return { x: x / length, y: y / length };
  throw new RangeError(`Expected up to be a direction, but it is ${x}, ${y}.`);
}
