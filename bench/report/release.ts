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

export function releaseTable(rows: ReleaseRow[]): Table {
  const cells = rows.map(({ work, ours, release, lead }) => [
    work,
    duration(ours.medianMs),
    duration(release.medianMs),
    `${figure(lead)}×`,
    release.samples > 1 ? `±${(release.spread * 100).toFixed(1)}%` : "",
    `${release.samples}`,
    lead < LEVEL ? "SLOWER" : "",
  ]);
  return [["Work", "Now", "Release", "Lead", "Spread", "Turns", ""], ...cells];
}

export function releaseVerdict(rows: ReleaseRow[]): string {
  const overall = figure(geometricMean(rows.map(({ lead }) => lead)));
  const slower = rows.filter(({ lead }) => lead < LEVEL).length;
  return `Over the release, all ${rows.length} rows: ${overall}×, with ${slower} below ${LEVEL}×.`;
}
