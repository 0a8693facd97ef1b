import type { Comparison } from "./headlines";
import { LARGEST_RATIO, ratioText } from "./summary";

const WIDTH = 880;
const PLOT = { left: 400, right: 800, top: 84 };
const ROW_HEIGHT = 40;
const BAR_HEIGHT = 13;
const COLORS = { wasm: "#2563eb", typeScript: "#d97706", text: "#1f2937", faint: "#6b7280", grid: "#e5e7eb" };

/** Bars on a logarithmic scale: our lead over each rival. A loss points left. */
export function chart(rows: Comparison[]): string {
  const powers = rows.flatMap(({ leads }) => Object.values(leads).map(Math.log10));
  const least = Math.floor(Math.min(0, ...powers));
  const most = Math.ceil(Math.min(Math.log10(LARGEST_RATIO), Math.max(1, ...powers)));
  const xOf = (lead: number) => PLOT.left + ((Math.log10(lead) - least) / (most - least)) * (PLOT.right - PLOT.left);
  const plotHeight = rows.length * ROW_HEIGHT;

  const axis = Array.from({ length: most - least + 1 }, (_, step) => 10 ** (least + step)).flatMap((lead) => [
    rect(xOf(lead), PLOT.top, 1, plotHeight, lead === 1 ? COLORS.text : COLORS.grid),
    text(xOf(lead), PLOT.top - 6, `${lead.toLocaleString("en-US")}×`, 'text-anchor="middle"'),
  ]);
  const height = PLOT.top + plotHeight + 16;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="13" fill="${COLORS.text}">`,
    rect(0, 0, WIDTH, height, "#fff"),
    text(16, 26, "Times as fast as the strongest JavaScript rivals", 'font-weight="bold" font-size="16"'),
    rect(16, 38, 20, BAR_HEIGHT, COLORS.wasm),
    text(42, 49, "wasm"),
    rect(96, 38, 20, BAR_HEIGHT, COLORS.typeScript),
    text(122, 49, "TypeScript. The scale is logarithmic, and a bar to the left of 1× is a loss."),
    ...axis,
    ...rows.flatMap((row, index) => rowMarks(row, PLOT.top + index * ROW_HEIGHT, xOf)),
    "</svg>\n",
  ].join("\n");
}

function rowMarks({ work, rival, leads }: Comparison, y: number, xOf: (lead: number) => number): string[] {
  const bars = (["wasm", "typeScript"] as const).flatMap((backend, index) => {
    const lead = leads[backend];
    const [left, right] = [xOf(Math.min(1, lead)), xOf(Math.min(LARGEST_RATIO, Math.max(1, lead)))];
    const top = y + 6 + index * (BAR_HEIGHT + 1);
    return [
      rect(left, top, right - left, BAR_HEIGHT, COLORS[backend]),
      text(right + 4, top + 11, ratioText(lead), 'font-size="11"'),
    ];
  });
  return [text(16, y + 17, work), text(16, y + 32, rival, `fill="${COLORS.faint}" font-size="11"`), ...bars];
}

function rect(x: number, y: number, width: number, height: number, color: string): string {
  return `<rect x="${x.toFixed(1)}" y="${y}" width="${width.toFixed(1)}" height="${height}" fill="${color}"/>`;
}

function text(x: number, y: number, content: string, attributes = ""): string {
  const escaped = content.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<text x="${x.toFixed(1)}" y="${y}" ${attributes}>${escaped}</text>`;
}
