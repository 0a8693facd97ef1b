// What the manual shows of a suite: one row for each group of scenes and each way that we run it.

import type { Measurement, Results, Scene } from "../harness/types";
import { duration, figure, whole } from "../support/format";
import { geometricMean } from "../support/statistics";
import { type Entry, entriesOf, excessText, memoryText, type Table } from "./tables";

/** Past this, a ratio says only that two programs do different work. */
export const LARGEST_RATIO = 1000;

/** Times are geometric means over the row's scenes. */
export interface Row {
  work: string;
  unit: string;
  wasm?: Measurement;
  typeScript?: Measurement;
  /** On each scene, the fastest JavaScript peer that was always right. */
  peer?: Measurement & { names: string };
}

export function ratioText(ratio: number): string {
  return ratio > LARGEST_RATIO ? `over ${whole(LARGEST_RATIO)}×` : `${figure(ratio)}×`;
}

/** "gamestruct wasm (in bulk)" gives "in bulk", "gamestruct Deque" "Deque", and "gamestruct wasm" "". */
function variantOf({ name }: Entry): string {
  return name.replace(/^\w+( wasm| TypeScript)?|[()]/g, "").trim();
}

/** Undefined unless there is a measurement for every scene. */
function combined(parts: (Measurement | undefined)[]): Measurement | undefined {
  const all = parts.filter((part) => part !== undefined);
  if (all.length < parts.length) return undefined;
  const most = (read: (part: Measurement) => number | undefined) =>
    all.every((part) => read(part) === undefined) ? undefined : Math.max(...all.map((part) => read(part) ?? 0));
  const meanExcess = all.reduce((sum, { excess }) => sum + (excess?.mean ?? 0), 0) / all.length;
  return {
    ...all[0],
    medianMs: geometricMean(all.map(({ medianMs }) => medianMs)),
    worstMs: most((part) => part.worstMs),
    excess: all[0].excess && { mean: meanExcess, worst: most((part) => part.excess?.worst) ?? 0 },
    addedBytes: most((part) => part.addedBytes),
    keptBytes: most((part) => part.keptBytes),
  };
}

/** Of those that were always right. */
function fastest(entries: Entry[], wanted: Entry["role"]): Entry | undefined {
  return entries.filter(({ role, right }) => role === wanted && right === 1).sort((a, b) => a.medianMs - b.medianMs)[0];
}

function rowsOfGroup(work: string, unit: string, scenes: Entry[][]): Row[] {
  const peers = scenes.map((entries) => fastest(entries, "peer"));
  const peer = combined(peers);
  const names = [...new Set(peers.map((entry) => entry?.name))].join(" or ");
  const variants = new Set(scenes.flatMap((entries) => entries.filter(({ role }) => role === "ours").map(variantOf)));
  return [...variants].flatMap((variant) => {
    const find = (isWanted: (entry: Entry) => boolean) =>
      combined(scenes.map((entries) => entries.find((entry) => isWanted(entry) && variantOf(entry) === variant)));
    const wasm = find(({ role, name }) => role === "ours" && name.includes(" wasm"));
    const typeScript = find(({ role, name }) => role === "ours" && !name.includes(" wasm"));
    if (!wasm && !typeScript) return [];
    return {
      work: variant ? `${work} (${variant})` : work,
      unit,
      wasm,
      typeScript,
      peer: peer && { ...peer, names },
    };
  });
}

export function summaryRows(scenes: Scene[], results: Results): Row[] {
  const groupOf = (scene: Scene) => scene.group ?? scene.name;
  return [...new Set(scenes.map(groupOf))].flatMap((group) => {
    const members = scenes.filter((scene) => groupOf(scene) === group);
    const entries = members.map((scene) => entriesOf(scene, results));
    return rowsOfGroup(group, members[0].unit, entries);
  });
}

/** A column that no row fills is left out. */
export function summaryTable(rows: Row[]): Table {
  const time = (measurement?: Measurement) => (measurement ? duration(measurement.medianMs) : "");
  const cells = rows.map(({ work, unit, wasm, typeScript, peer }) => {
    const ours = (wasm ?? typeScript) as Measurement;
    const notes = [
      ours.remark,
      peer?.remark ? `${peer.names}: ${peer.remark}` : peer?.names,
      ours.excess && excessText(ours.excess),
      memoryText(ours),
    ];
    return [
      work.includes(unit) ? work : `${work}, per ${unit}`,
      time(wasm),
      ours.worstMs === undefined ? "" : duration(ours.worstMs),
      time(typeScript),
      peer ? `${time(peer)} (${ratioText(peer.medianMs / ours.medianMs)})` : "",
      notes.filter(Boolean).join("; "),
    ];
  });
  const table = [["Work", "Wasm", "Worst", "TypeScript", "Rival", "Notes"], ...cells];
  const isFilled = (_: string, column: number) => cells.some((row) => row[column] !== "");
  return table.map((row) => row.filter(isFilled));
}

/** The work, our default backend, our time over the rival's, and the rival. The fallback's losses show in the other tables. */
export function lossRows(scenes: Scene[], results: Results): Table {
  return scenes.flatMap((scene) => {
    const entries = entriesOf(scene, results);
    const ours = entries.find(({ name }) => name === scene.contenders[0].name);
    const backend = ours?.name.includes(" wasm") ? "wasm" : "TypeScript";
    return [fastest(entries, "peer"), fastest(entries, "native")].flatMap((rival) =>
      ours && rival && rival.medianMs < ours.medianMs
        ? [[scene.name, backend, ratioText(ours.medianMs / rival.medianMs), rival.name]]
        : [],
    );
  });
}
