import { verdict } from "../harness/targets";
import type { Contender, Measurement, Results, Scene, Target } from "../harness/types";
import { duration, figure } from "../support/format";

/** Rows of cells, the headings first. */
export type Table = string[][];

export type Entry = Pick<Contender, "name" | "role"> & Measurement;

/** The contenders of a scene that have been measured, in the scene's order. */
export function entriesOf(scene: Scene, results: Results): Entry[] {
  return scene.contenders.flatMap(({ name, role }) => {
    const measurement = results[scene.name]?.[name];
    return measurement ? [{ name, role, ...measurement }] : [];
  });
}

/** Rounded down, so that 100% means all. */
function percent(share: number): string {
  return `${Math.floor(share * 100 + 1e-9)}%`;
}

export function excessText({ mean, worst }: NonNullable<Measurement["excess"]>): string {
  return `dearer by ${(mean * 100).toFixed(1)}%, at worst ${(worst * 100).toFixed(1)}%`;
}

export function memoryText({ addedBytes, keptBytes = 0 }: Measurement): string | undefined {
  const megabytes = (bytes: number) => `${figure(Math.max(0, bytes) / 1e6)} MB`;
  return addedBytes === undefined ? undefined : `${megabytes(addedBytes)} at its peak, ${megabytes(keptBytes)} kept`;
}

/** With `freshNames`, any other contender is marked as coming from an earlier run. */
export function sceneTable(scene: Scene, results: Results, freshNames?: string[]): Table {
  const entries = entriesOf(scene, results);
  const base = entries.find(({ name }) => name === scene.contenders[0].name);
  const showsWorst = entries.some(({ worstMs }) => worstMs !== undefined);
  const ifWorst = (cell: string) => (showsWorst ? [cell] : []);
  const rows = entries.map((entry) => {
    const { name, role, medianMs, worstMs, spread, samples, right, excess, preparationMs } = entry;
    const isRival = role === "peer" || role === "native";
    const notes = [
      excess && excessText(excess),
      entry.remark,
      preparationMs !== undefined && `prepared in ${duration(preparationMs)}`,
      memoryText(entry),
      isRival && base && medianMs < base.medianMs && "faster than ours",
      freshNames && !freshNames.includes(name) && "earlier run",
    ];
    return [
      name,
      duration(medianMs),
      ...ifWorst(worstMs === undefined ? "" : duration(worstMs)),
      samples > 1 ? `±${(spread * 100).toFixed(1)}%` : "one sample",
      base ? `${figure(medianMs / base.medianMs)}×` : "",
      percent(right),
      notes.filter(Boolean).join("; "),
    ];
  });
  return [["Contender", `Median per ${scene.unit}`, ...ifWorst("Worst"), "Spread", "Ratio", "Right", "Notes"], ...rows];
}

/** Those that this run has measured: a target rests either on rivals or on the release. */
export function targetTable(targets: Target[], results: Results): Table {
  const rows = targets.flatMap((target) => {
    const { label, atLeast, atMost, aim, unit } = target;
    const value = target.figure(results);
    const show = (limit?: number, sign = "") => (limit === undefined ? "" : `${sign}${limit}${unit}`);
    const wanted = show(atLeast, "≥ ") + show(atMost, "≤ ");
    return Number.isNaN(value) ? [] : [[label, wanted, show(aim), figure(value) + unit, verdict(target, value)]];
  });
  return [["Target", "Wanted", "Aim", "Measured", "Verdict"], ...rows];
}

/** A sentence for each scene and contender of ours that a rival beat, whether or not its answers were right. */
export function losses(scenes: Scene[], results: Results): string[] {
  return scenes.flatMap((scene) => {
    const entries = entriesOf(scene, results);
    const rivals = entries.filter(({ role }) => role === "peer" || role === "native");
    return entries
      .filter(({ role }) => role === "ours")
      .flatMap((ours) => {
        const winners = rivals
          .filter((rival) => rival.medianMs < ours.medianMs)
          .map(({ name, medianMs, right }) => {
            const doubt = right < 1 ? `, ${percent(right)} right` : "";
            return `${name} (${figure(ours.medianMs / medianMs)}×${doubt})`;
          });
        return winners.length > 0 ? [`${scene.name}: ${ours.name} is behind ${winners.join(", ")}.`] : [];
      });
  });
}

/** The first and the last column hold words; those between hold figures, which line up on the right. */
function holdsFigures(table: Table, column: number): boolean {
  return column > 0 && column < table[0].length - 1;
}

export function alignedText(table: Table): string {
  const widths = table[0].map((_, column) => Math.max(...table.map((row) => row[column].length)));
  const pad = (cell: string, column: number) =>
    holdsFigures(table, column) ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return table.map((row) => `  ${row.map(pad).join("  ")}`.trimEnd()).join("\n");
}

export function markdown(table: Table): string {
  const [headings, ...rows] = table;
  const rule = headings.map((_, column) => (holdsFigures(table, column) ? "--:" : "---"));
  return [headings, rule, ...rows].map((row) => `| ${row.map(escapeMarkdown).join(" | ")} |`).join("\n");
}

export function escapeMarkdown(text: string): string {
  return text.replace(/[*<|]/g, "\\$&");
}
