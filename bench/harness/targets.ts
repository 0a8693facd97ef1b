import { geometricMean } from "../support/statistics";
import { releasedName } from "./release";
import { type Contender, type Results, type Scene, type Target, WASM } from "./types";

/** "As fast as before". Two processes of the same code can differ by this much. */
export const LEVEL = 0.95;

type Time = "medianMs" | "worstMs";

export function timeOf(results: Results, scene: Scene, contender: string, time: Time = "medianMs"): number {
  return results[scene.name]?.[contender]?.[time] ?? Number.NaN;
}

export function addedBytes(results: Results, scene: Scene, contender: string): number {
  return results[scene.name]?.[contender]?.addedBytes ?? Number.NaN;
}

export function worst(values: number[]): number {
  return Math.min(...values);
}

/** How many times as fast `ours` is as the fastest of `rivals`. */
export function leadOver(
  results: Results,
  scene: Scene,
  ours: string,
  rivals: Pick<Contender, "name">[],
  time?: Time,
): number {
  return Math.min(...rivals.map(({ name }) => timeOf(results, scene, name, time))) / timeOf(results, scene, ours, time);
}

interface Terms {
  /** Default: our contender on wasm. */
  ours?: string;
  atLeast?: number;
  aim?: number;
  /** Makes one ratio of those of the scenes. Default: the geometric mean. */
  combine?(ratios: number[]): number;
  time?: Time;
}

/** `ours` must be `atLeast` times as fast as the fastest of `rivals`. */
export function faster(label: string, scenes: Scene[], rivals: Pick<Contender, "name">[], terms: Terms): Target {
  const { ours = WASM, atLeast, aim, combine = geometricMean, time } = terms;
  const figure = (results: Results) => combine(scenes.map((scene) => leadOver(results, scene, ours, rivals, time)));
  return { label, figure, unit: "×", atLeast, aim };
}

/** The same, with the release as the rival. By default it must stay level. */
export function overRelease(work: string, scenes: Scene[], terms: Terms = {}): Target {
  const { ours = WASM } = terms;
  const label = `${work}: ${ours.replace("gamestruct ", "")} over the release`;
  return faster(label, scenes, [{ name: releasedName(ours) }], { atLeast: LEVEL, ...terms });
}

export function verdict({ atLeast = -Infinity, atMost = Infinity, aim }: Target, figure: number): string {
  if (figure < atLeast || figure > atMost) return "MISSED";
  if (aim === undefined) return "met";
  return figure >= aim ? "aim reached" : "short of the aim";
}
