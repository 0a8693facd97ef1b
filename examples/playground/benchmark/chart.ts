import type { Backend } from "gamestruct";
import { box, element } from "../page/dom";
import { BACKEND_NAMES, formatTime } from "../page/format";
import type { Measurement } from "./worker";

/** One workload's pair of bars. */
export class Chart {
  readonly element: HTMLElement;
  readonly #verdict = element("p", { className: "verdict" });
  readonly #bars = { wasm: makeBar("wasm"), ts: makeBar("ts") };

  constructor(title: string, task: string) {
    const heading = box("heading", element("h3", {}, title), element("p", { className: "hint" }, task));
    const rows = Object.values(this.#bars).map((bar) => bar.row);
    this.element = element("section", { className: "card chart", ariaLabel: title }, heading, this.#verdict, ...rows);
  }

  show(measurements: Measurement[]): void {
    const longest = Math.max(...measurements.map(({ median }) => median));
    const [wasm, ts] = Object.entries(this.#bars).map(([backend, { fill, time }]) => {
      const measurement = measurements.find((candidate) => candidate.backend === backend);
      fill.style.width = `${measurement ? (100 * measurement.median) / longest : 0}%`;
      time.textContent = measurement ? formatTime(measurement.median) : "–";
      return measurement;
    });
    this.#verdict.replaceChildren(...(wasm && ts ? verdict(wasm, ts) : []));
  }
}

function makeBar(backend: Backend) {
  const fill = box(`fill ${backend}`);
  const time = element("b", {}, "–");
  return { fill, time, row: box("bar", element("span", {}, BACKEND_NAMES[backend]), box("track", fill), time) };
}

function verdict(wasm: Measurement, ts: Measurement): (Node | string)[] {
  if (wasm.answers !== ts.answers) return ["The answers differ"];
  const [faster, slower] = wasm.median <= ts.median ? [wasm, ts] : [ts, wasm];
  const ratio = (slower.median / faster.median).toFixed(1);
  if (ratio === "1.0") return [element("b", {}, "Level"), "with the same answers"];
  const headline = element("b", { className: faster.backend }, `${ratio}×`);
  return [headline, `as fast on ${BACKEND_NAMES[faster.backend]}, same answers`];
}
