/** Every colour of the playground. The style sheets see each as a variable of the same name. */
export const palette = {
  page: "#0b0f1a",
  panel: "#131929",
  floor: "#0f1524",
  line: "#252f4a",
  wall: "#566690",
  mud: "#6b4a34",
  explored: "#1c3261",
  remembered: "#1a2440",
  muted: "#94a1c2",
  text: "#e9edf8",
  blue: "#6f9bff",
  teal: "#4fd6be",
  green: "#7fc96b",
  violet: "#d08bff",
  amber: "#ffc55c",
  red: "#ff5c72",
} as const;

/** An opaque "#rrggbb" as one pixel of an ImageData seen through a Uint32Array. */
export function toPixel(colour: string): number {
  const rgb = Number.parseInt(colour.slice(1), 16);
  return new Uint32Array(Uint8Array.of(rgb >> 16, rgb >> 8, rgb, 255).buffer)[0];
}

export function faded(colour: string, opacity: number): string {
  const alpha = Math.round(opacity * 255).toString(16);
  return colour + alpha.padStart(2, "0");
}
