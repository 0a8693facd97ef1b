import { type Contender, RELEASE, type Results, type Scene, type Target, WASM } from "./types";

/** Two runs of the same code can differ by this much. */
const LEVEL = 0.9;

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

/** How many times as fast `ours` is as the fastest of `rivals`. */
export function leadOver(results: Results, scene: Scene, ours: string, rivals: Pick<Contender, "name">[]): number {
  return Math.min(...rivals.map((rival) => medianMs(results, scene, rival.name))) / medianMs(results, scene, ours);
}

/** `ours` must be `atLeast` times as fast as the fastest of `rivals`, with the scenes' ratios combined into one. */
export function faster(
  label: string,
  terms: { scenes: Scene[]; ours: string; rivals: Pick<Contender, "name">[]; atLeast: number; isAim?: boolean },
  combine = geometricMean,
): Target {
  const { scenes, ours, rivals, atLeast, isAim } = terms;
  const figure = (results: Results) => combine(scenes.map((scene) => leadOver(results, scene, ours, rivals)));
  return { label, figure, unit: "×", bound: { atLeast }, isAim };
}

export function overRelease(work: string, scenes: Scene[], atLeast: number, ours = WASM): Target {
  return faster(`${work}: wasm over the release`, { scenes, ours, rivals: [{ name: RELEASE }], atLeast });
}

/** One target for all that was also measured on the release, and one for each of those that is clearly behind it. */
export function levelWithRelease(scenes: Scene[], results: Results): Target[] {
  const measured = scenes
    .flatMap((scene) =>
      scene.contenders
        .filter(({ role }) => role === "release")
        .map((release) => {
          const ours = release.name.replace("release", "gamestruct");
          return faster(`  ${scene.name}: ${ours}`, { scenes: [scene], ours, rivals: [release], atLeast: LEVEL });
        }),
    )
    .filter(({ figure }) => !Number.isNaN(figure(results)));
  if (measured.length === 0) return [];
  const overall: Target = {
    label: `Over the release, all ${measured.length} rows`,
    figure: () => geometricMean(measured.map(({ figure }) => figure(results))),
    unit: "×",
    bound: { atLeast: 1 },
  };
  return [overall, ...measured.filter(({ figure }) => figure(results) < LEVEL)];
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
