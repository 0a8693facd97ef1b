import { type Results, type Suite, TS, WASM } from "../harness/types";
import { figure } from "../support/format";
import { entriesOf } from "./tables";

interface Row {
  scene: string;
  rival: string;
  /** How many times as fast as the rival, by our contender's name. */
  leads: { name: string; lead: number }[];
}

const WIDTH = 1000;
const PLOT = { left: 380, right: 730, top: 84 };
const ROW_HEIGHT = 26;
const BAR_HEIGHT = 10;
const COLORS = { wasm: "#2563eb", typeScript: "#d97706", text: "#1f2937", faint: "#6b7280", grid: "#e5e7eb" };

/** Bars on a logarithmic scale: our lead over the fastest peer that was always right. A loss points left. */
export function chart(suites: { suite: Suite; results: Results }[]): string {
  const groups = suites
    .map(({ suite, results }) => ({ title: suite.title, rows: rowsOf(suite, results) }))
    .filter(({ rows }) => rows.length > 0);
  const powers = groups.flatMap(({ rows }) => rows.flatMap(({ leads }) => leads.map(({ lead }) => Math.log10(lead))));
  const least = Math.floor(Math.min(0, ...powers));
  const most = Math.ceil(Math.max(1, ...powers));
  const xOf = (lead: number) => PLOT.left + ((Math.log10(lead) - least) / (most - least)) * (PLOT.right - PLOT.left);

  const marks: string[] = [];
  let y = PLOT.top;
  for (const { title, rows } of groups) {
    marks.push(text(16, y + 18, title, 'font-weight="bold" font-size="13"'));
    y += ROW_HEIGHT;
    for (const row of rows) {
      marks.push(...rowMarks(row, y, xOf));
      y += ROW_HEIGHT;
    }
  }

  const axis = Array.from({ length: most - least + 1 }, (_, step) => 10 ** (least + step)).flatMap((lead) => [
    rect(xOf(lead), PLOT.top, 1, y - PLOT.top, lead === 1 ? COLORS.text : COLORS.grid),
    text(xOf(lead), PLOT.top - 6, `${lead.toLocaleString("en-US", { notation: "compact" })}×`, 'text-anchor="middle"'),
  ]);
  const height = y + 16;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" font-family="sans-serif" font-size="12" fill="${COLORS.text}">`,
    rect(0, 0, WIDTH, height, "#fff"),
    text(
      16,
      26,
      "Times as fast as the fastest JavaScript peer that was always right",
      'font-weight="bold" font-size="16"',
    ),
    rect(16, 40, 20, BAR_HEIGHT, COLORS.wasm),
    text(42, 49, "wasm"),
    rect(96, 40, 20, BAR_HEIGHT, COLORS.typeScript),
    text(122, 49, "TypeScript. The scale is logarithmic, and a bar to the left of 1× is a loss."),
    ...axis,
    ...marks,
    "</svg>\n",
  ].join("\n");
}

function rowsOf(suite: Suite, results: Results): Row[] {
  return suite.scenes.flatMap((scene) => {
    const entries = entriesOf(scene, results);
    const [rival] = entries
      .filter(({ role, right }) => role === "peer" && right === 1)
      .sort((a, b) => a.medianMs - b.medianMs);
    if (!rival) return [];
    // Variants, such as "in bulk", are in brackets. The chart shows what a user gets with no options.
    const defaults = entries.filter(({ name, role }) => role === "ours" && !name.includes("("));
    const leads = defaults.map(({ name, medianMs }) => ({ name, lead: rival.medianMs / medianMs }));
    return leads.length > 0 ? [{ scene: scene.name, rival: rival.name, leads }] : [];
  });
}

function rowMarks({ scene, rival, leads }: Row, y: number, xOf: (lead: number) => number): string[] {
  const bars = leads.flatMap(({ name, lead }, index) => {
    const [left, right] = [xOf(Math.min(1, lead)), xOf(Math.max(1, lead))];
    const structure = name === WASM || name === TS ? "" : name.replace("gamestruct", "");
    const top = y + 2 + index * (BAR_HEIGHT + 1);
    return [
      rect(left, top, right - left, BAR_HEIGHT, name === WASM ? COLORS.wasm : COLORS.typeScript),
      text(right + 4, top + 9, `${figure(lead)}×${structure}`, 'font-size="10"'),
    ];
  });
  return [text(28, y + 17, scene), ...bars, text(PLOT.right + 90, y + 17, rival, `fill="${COLORS.faint}"`)];
}

function rect(x: number, y: number, width: number, height: number, color: string): string {
  return `<rect x="${x.toFixed(1)}" y="${y}" width="${width.toFixed(1)}" height="${height}" fill="${color}"/>`;
}

function text(x: number, y: number, content: string, attributes = ""): string {
  const escaped = content.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<text x="${x.toFixed(1)}" y="${y}" ${attributes}>${escaped}</text>`;
}
