import type { Backend } from "gamestruct";

export type Mode = "full" | "quick" | "toy";
export type Clock = "wall" | "cpu";

/** One contender, set up on one scene. Its cases run in order, round and round, so each has another input. */
export interface Trial<Answer = unknown> {
  cases: number;
  /** How many of the scene's units of work one case does. Default 1. */
  batch?: number;
  /** The time it took to prepare the input, where that is worth showing. */
  preparationMs?: number;
  /** A sample is the median case, as suits a game's frames, and not the mean one. */
  takesMedianCase?: boolean;
  /** Not timed. Runs before each pass over the cases: make a new structure here, if it could remember the last pass. */
  renew?(): void;
  /** Not timed. */
  before?(index: number): void;
  /** Timed, whole. */
  run(index: number): Answer | Promise<Answer>;
  /** Not timed. Whether the answer is right, or the share of it that is. */
  check(answer: Answer, index: number): boolean | number;
  /** For work done in another program, which reports its own time. */
  reportedMs?(answer: Answer): number;
  /** For inexact paths: the share by which each one checked was dearer than the cheapest. */
  excesses?: number[];
  stop?(): void;
}

export interface Contender<Input = unknown> {
  name: string;
  /** A "peer" is a JavaScript rival. A "baseline" is there to be subtracted, so it cannot beat us. */
  role: "ours" | "release" | "peer" | "native" | "baseline";
  /** Runs in a process of its own, and imports only what it needs. */
  start(input: Input): Promise<Trial>;
}

export interface Scene<Input = unknown> {
  name: string;
  /** What a time is for: "query", "frame". */
  unit: string;
  /** Scenes that give the same group are summed up in one row of that name, by geometric means. */
  group?: string;
  /** Makes the input with its right answers, as plain data. It runs once for all contenders. */
  build(): Input;
  /** Ratios are against the first. */
  contenders: Contender<Input>[];
  /** Run one case, cold, and record how far the process's memory rose. */
  measuresMemory?: boolean;
  /** For noisy scenes, and calls so quick that compilers need long to warm to them: this many times the usual budget. */
  patience?: number;
}

export interface Measurement {
  medianMs: number;
  /** Median absolute deviation, as a share of the median. */
  spread: number;
  samples: number;
  /** The slowest case of a pass: the median of that over the passes. Absent where a case is a batch of calls. */
  worstMs?: number;
  excess?: { mean: number; worst: number };
  right: number;
  preparationMs?: number;
  /** How far the process's resident size rose at its peak. */
  addedBytes?: number;
  /** How much more it held afterwards, garbage aside. Wasm memory counts whole, whether or not it was touched. */
  keptBytes?: number;
}

/** By scene, then by contender. */
export type Results = Record<string, Record<string, Measurement | undefined> | undefined>;

export interface Target {
  label: string;
  /** NaN when something it rests on has not been measured. */
  figure(results: Results): number;
  unit: "×" | "%" | " ms" | " s" | " bytes" | " MB";
  bound: { atLeast: number } | { atMost: number };
  /** An aim is what we reach for; any other target is a floor. */
  isAim?: boolean;
}

/** A row of the README's table and of the chart: both backends against the fastest of `rivals` on each scene. */
export interface Headline {
  work: string;
  scenes: Scene[];
  /** What follows the name of our contenders. */
  variant?: string;
  rivals: Pick<Contender, "name">[];
  /** What to call the rivals. Default: the name of the first. */
  rival?: string;
}

export interface Suite {
  title: string;
  /** A sentence or two of Markdown, to stand above the suite's table in the manual. */
  note?: string;
  scenes: Scene[];
  targets?: Target[];
  headlines?: Headline[];
}

export const WASM = "gamestruct wasm";
export const TS = "gamestruct TypeScript";
export const RELEASE = "release wasm";

/** Our two contenders. An explicit backend throws if it cannot start, so the name cannot lie. */
export function onBothBackends<Input>(
  start: (input: Input, backend: Backend) => Promise<Trial>,
  variant = "",
): Contender<Input>[] {
  return [
    { name: WASM + variant, role: "ours", start: (input) => start(input, "wasm") },
    { name: TS + variant, role: "ours", start: (input) => start(input, "ts") },
  ];
}

/** The same contender, in a process where `import("gamestruct")` gives the last release. */
export function released<Input>(ours: Contender<Input>): Contender<Input> {
  return { ...ours, name: ours.name.replace("gamestruct", "release"), role: "release" };
}

/** Our contenders, and the first of them again on the last release. */
export function withRelease<Input>(ours: Contender<Input>[]): Contender<Input>[] {
  return [...ours, released(ours[0])];
}

export function peer<Input>(name: string, start: (input: Input) => Promise<Trial>): Contender<Input> {
  return { name, role: "peer", start };
}

/** Lets the compiler match `run` with `check`. */
export function trial<Answer>(parts: Trial<Answer>): Trial {
  return parts;
}
