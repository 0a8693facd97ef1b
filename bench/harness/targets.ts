import type { Contender, Results, Scene, Target } from "./types";

export function medianMs(results: Results, scene: Scene, contender: string): number {
  return results[scene.name]?.[contender]?.medianMs ?? Number.NaN;
}

export function addedBytes(results: Results, scene: Scene, contender: string): number {
  return results[scene.name]?.[contender]?.addedBytes ?? Number.NaN;
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

export function worst(values: number[]): number {
  return Math.min(...values);
}

/** `ours` must be `atLeast` times as fast as the fastest of `rivals`, with the scenes' ratios combined into one. */
export function faster(
  label: string,
  terms: { scenes: Scene[]; ours: string; rivals: Contender<never>[]; atLeast: number; isAim?: boolean },
  combine = geometricMean,
): Target {
  const { scenes, ours, rivals, atLeast, isAim } = terms;
  const lead = (results: Results, scene: Scene) =>
    Math.min(...rivals.map((rival) => medianMs(results, scene, rival.name))) / medianMs(results, scene, ours);
  const figure = (results: Results) => combine(scenes.map((scene) => lead(results, scene)));
  return { label, figure, unit: "×", bound: { atLeast }, isAim };
}

/** `ours` may take `atMost` times as long on `scene` as it does on `base`. */
export function noDearer(label: string, terms: { scene: Scene; base: Scene; ours: string; atMost: number }): Target {
  const { scene, base, ours, atMost } = terms;
  const figure = (results: Results) => medianMs(results, scene, ours) / medianMs(results, base, ours);
  return { label, figure, unit: "×", bound: { atMost } };
}

export function verdict({ bound, isAim }: Target, figure: number): string {
  if (Number.isNaN(figure)) return "not measured";
  const isMet = "atLeast" in bound ? figure >= bound.atLeast : figure <= bound.atMost;
  if (isAim) return isMet ? "aim reached" : "aim not reached";
  return isMet ? "met" : "MISSED";
}
