import type { Backend, Point } from "gamestruct";

export const BACKEND_NAMES: Record<Backend, string> = { wasm: "WebAssembly", ts: "TypeScript" };

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** Browsers round their clock to 0.1 ms or more, so finer digits would be noise. */
export function formatTime(milliseconds: number): string {
  return milliseconds < 0.095 ? "< 0.1 ms" : `${milliseconds.toFixed(1)} ms`;
}

export function formatCell({ x, y }: Point): string {
  return `${Math.round(x)}, ${Math.round(y)}`;
}

/** Explains a partial path. */
export function noWay(goal: Point, path: Point[]): string {
  return `No way leads to ${formatCell(goal)}, so the walk ends at the nearest cell, ${formatCell(path[path.length - 1])}.`;
}

export function formatCost(cost: number): string {
  return Number.isFinite(cost) ? cost.toFixed(2) : "–";
}
