import type { Backend } from "gamestruct";

export const BACKEND_NAMES: Record<Backend, string> = { wasm: "WebAssembly", ts: "TypeScript" };

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** Browsers round their clock to 0.1 ms or more, so finer digits would be noise. */
export function formatTime(milliseconds: number): string {
  return milliseconds < 0.095 ? "< 0.1 ms" : `${milliseconds.toFixed(1)} ms`;
}

export function formatCost(cost: number): string {
  return Number.isFinite(cost) ? cost.toFixed(2) : "–";
}
