// The comparisons that the README and the chart show.
import { leadOver, timeOf } from "../harness/targets";
import { type Results, type Suite, TS, WASM } from "../harness/types";
import { duration } from "../support/format";
import { geometricMean } from "../support/statistics";
import { ratioText } from "./summary";
import type { Table } from "./tables";

export interface Comparison {
  work: string;
  rival: string;
  wasmMs: number;
  /** How many times as fast as the rival. */
  leads: { wasm: number; typeScript: number };
}

/** Those that have been measured whole. */
export function comparisons({ headlines = [] }: Suite, results: Results): Comparison[] {
  return headlines.flatMap(({ work, scenes, variant = "", rivals, rival = rivals[0].name }) => {
    const [wasm, typeScript] = [WASM, TS].map((ours) =>
      geometricMean(scenes.map((scene) => leadOver(results, scene, ours + variant, rivals))),
    );
    const wasmMs = geometricMean(scenes.map((scene) => timeOf(results, scene, WASM + variant)));
    return Number.isNaN(wasm + typeScript) ? [] : { work, rival, wasmMs, leads: { wasm, typeScript } };
  });
}

export function headlineTable(all: Comparison[]): Table {
  const rows = all.map(({ work, rival, wasmMs, leads }) => [
    work,
    duration(wasmMs),
    ratioText(leads.wasm),
    ratioText(leads.typeScript),
    rival,
  ]);
  return [["Work", "Time on wasm", "Wasm's lead", "TypeScript's lead", "Over"], ...rows];
}
