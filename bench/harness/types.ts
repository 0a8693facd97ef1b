import type { Backend } from "gamestruct";

export type Mode = "full" | "quick" | "toy";

/** One contender, set up on one scene. Its cases run in order, round and round, so each has another input. */
export interface Trial<Answer = unknown> {
  cases: number;
  /** How many of the scene's units of work one case does. Default 1. */
  batch?: number;
  /** The time it took to prepare the input, where that is worth showing. */
  preparationMs?: number;
  /** A pass counts as its median case, as suits a game's frames, and not the mean one. */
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
  /** A few words on how good its answers were, once they have been checked. */
  remark?(): string | undefined;
  stop?(): void;
}

export interface Contender<Input = unknown> {
  name: string;
  /** A "peer" is a JavaScript rival. A "baseline" is there to be subtracted, so it cannot beat us. */
  role: "ours" | "release" | "peer" | "native" | "baseline";
  /** For the release: the name of the contender of ours that it repeats. */
  twinOf?: string;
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
  /** The manual has a row for it though it has no rival, since a game would budget by its figure. */
  isShown?: boolean;
  /** What most games do every frame, and so what `--core` runs. */
  isCore?: boolean;
  /** The last release cannot do this, so `--release` runs ours alone. */
  isNew?: boolean;
  /** Run one case, cold, and record how far the process's memory rose. */
  measuresMemory?: boolean;
  /** Its work is to start a process, which must have every core. */
  startsProcesses?: boolean;
  /** For noisy scenes, and calls so quick that compilers need long to warm to them: this many times the usual budget. */
  patience?: number;
}

export interface Turn {
  /** The time of one unit of work. */
  caseMs: number;
  /** The slowest case of a pass. Absent where a case is a batch of calls. */
  worstMs?: number;
  /** How long the turn lasted, with the renewing of the trial. */
  tookMs: number;
}

/** A contender that has been set up, here or in another process. */
export interface Player {
  warmUp(): Promise<void>;
  takeTurn(): Promise<Turn>;
  finish(): Promise<Findings>;
}

/** All that is measured but the times. */
export interface Findings {
  excess?: { mean: number; worst: number };
  remark?: string;
  right: number;
  preparationMs?: number;
  /** How far the process's resident size rose at its peak. */
  addedBytes?: number;
  /** How much more it held afterwards, garbage aside. Wasm memory counts whole, whether or not it was touched. */
  keptBytes?: number;
}

export interface Measurement extends Findings {
  medianMs: number;
  worstMs?: number;
  /** Median absolute deviation, as a share of the median: of its ratios to its partner, or failing one of its times. */
  spread: number;
  /** The number of its turns. */
  samples: number;
}

/** By scene, then by contender. */
export type Results = Record<string, Record<string, Measurement | undefined> | undefined>;

export interface Target {
  label: string;
  /** NaN when something it rests on has not been measured. */
  figure(results: Results): number;
  unit: "×" | "%";
  atLeast?: number;
  atMost?: number;
  /** What we reach for, beyond the floor. */
  aim?: number;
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

export function peer<Input>(name: string, start: (input: Input) => Promise<Trial>): Contender<Input> {
  return { name, role: "peer", start };
}

/** Lets the compiler match `run` with `check`. */
export function trial<Answer>(parts: Trial<Answer>): Trial {
  return parts;
}
