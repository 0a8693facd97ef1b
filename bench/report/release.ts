// What `--release` prints: a line for each of our contenders on each scene.
import { releasedName } from "../harness/release";
import { LEVEL } from "../harness/targets";
import type { Measurement, Results, Scene } from "../harness/types";
import { duration, figure } from "../support/format";
import { geometricMean } from "../support/statistics";
import type { Table } from "./tables";

export interface ReleaseRow {
  work: string;
  ours: Measurement;
  release: Measurement;
  /** How many times as fast as the release. */
  lead: number;
}

export function releaseRows(scenes: Scene[], results: Results): ReleaseRow[] {
  return scenes.flatMap((scene) =>
    scene.contenders.flatMap(({ name, role }) => {
      const [ours, release] = [name, releasedName(name)].map((contender) => results[scene.name]?.[contender]);
      if (role !== "ours" || !ours || !release) return [];
      const work = `${scene.name}: ${name.replace("gamestruct ", "")}`;
      return { work, ours, release, lead: release.medianMs / ours.medianMs };
    }),
  );
}

/** How far off the median of the ratios may be, as a share: two standard errors. Too few turns cannot tell. */
function marginOf({ spread, samples }: Measurement): number {
  const STANDARD_ERROR_PER_DEVIATION = 1.86;
  return samples < 3 ? Infinity : (2 * STANDARD_ERROR_PER_DEVIATION * spread) / Math.sqrt(samples);
}

function verdictOf({ lead, release }: ReleaseRow): "" | "unsure" | "SLOWER" {
  if (lead >= LEVEL) return "";
  return lead * (1 + marginOf(release)) < LEVEL ? "SLOWER" : "unsure";
}

export function releaseTable(rows: ReleaseRow[]): Table {
  const cells = rows.map((row) => {
    const { work, ours, release, lead } = row;
    const margin = marginOf(release) < Infinity ? `±${(100 * marginOf(release)).toFixed(0)}%` : "";
    return [
      work,
      duration(ours.medianMs),
      duration(release.medianMs),
      `${figure(lead)}×`,
      margin,
      `${release.samples}`,
      verdictOf(row),
    ];
  });
  return [["Work", "Now", "Release", "Lead", "Margin", "Turns", ""], ...cells];
}

export function releaseVerdict(rows: ReleaseRow[]): string {
  const overall = figure(geometricMean(rows.map(({ lead }) => lead)));
  const [slower, unsure] = ["SLOWER", "unsure"].map((wanted) => rows.filter((row) => verdictOf(row) === wanted).length);
  return `Over the release, all ${rows.length} rows: ${overall}×. Slower: ${slower}. Unsure: ${unsure}.`;
}
