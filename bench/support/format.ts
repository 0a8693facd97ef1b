/** 12345 becomes "12,345", whatever the machine's language. */
export function whole(value: number): string {
  return Math.round(value).toLocaleString("en-US");
}

/** Three significant digits, or all of those before the point. */
export function figure(value: number): string {
  return Math.abs(value) >= 99.95 ? whole(value) : value.toPrecision(3);
}

export function duration(ms: number): string {
  if (ms >= 1000) return `${figure(ms / 1000)} s`;
  if (ms >= 1) return `${figure(ms)} ms`;
  return ms >= 0.001 ? `${figure(ms * 1000)} µs` : `${figure(ms * 1e6)} ns`;
}
