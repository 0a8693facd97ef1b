import { type Backend, isWasmSupported } from "gamestruct";
import { choice } from "./controls";
import { box, element, setText } from "./dom";
import { BACKEND_NAMES, formatTime } from "./format";
import { runFrames } from "./frame-loop";
import type { LegendEntry, Scene } from "./scene";
import { sourceView } from "./source-view";

const NO_WASM = "WebAssembly cannot start on this page, so everything runs on TypeScript, with the same results.";

/** Carries over from scene to scene. */
let chosenBackend: Backend = isWasmSupported() ? "wasm" : "ts";

/** Fills `main` with a scene and runs it. Returns how to stop it. */
export function showScene(scene: Scene, main: HTMLElement): () => void {
  const view = box("view");
  const readouts = element("dl", { className: "readouts" });
  const notice = element("p", { className: "notice", role: "status" });
  const controls = box("controls");
  const legend = element("ul", { className: "legend", ariaLabel: "Legend" }, ...scene.legend.map(legendItem));
  main.className = scene.name.toLowerCase();
  main.replaceChildren(
    box("intro", element("h2", {}, `The ${scene.name.toLowerCase()}`), element("p", {}, scene.summary)),
    box("board", readouts, view, legend),
    element("aside", {}, controls, notice),
    box("sources", ...Object.entries(scene.sources).map(([name, source]) => sourceView(name, source))),
  );

  const running = scene.start({ view, backend: chosenBackend, notify: (message) => setText(notice, message) });
  controls.append(
    backendSwitch(scene, (backend) => running.setBackend?.(backend)),
    ...running.controls,
  );
  const stopFrames = runFrames(running, ({ update, draw, interval }) => {
    const times = { "Per frame": formatTime(update + draw), FPS: (1000 / Math.max(interval, 1)).toFixed(0) };
    showReadouts(readouts, { ...running.readouts(), ...(running.draw && times) });
  });
  return () => {
    stopFrames();
    running.stop?.();
  };
}

function backendSwitch({ fixedBackend }: Scene, onChange: (backend: Backend) => void): HTMLElement {
  const control = choice("Backend", BACKEND_NAMES, fixedBackend ? fixedBackend.shown : chosenBackend, (backend) => {
    chosenBackend = backend;
    onChange(backend);
  });
  const reason = isWasmSupported() ? fixedBackend?.reason : NO_WASM;
  if (reason) {
    control.disabled = true;
    control.append(element("p", { className: "hint" }, reason));
  }
  return control;
}

function legendItem({ label, colour, mark }: LegendEntry): HTMLElement {
  const swatch = element("i", { className: mark });
  swatch.style.color = colour;
  return element("li", {}, swatch, label);
}

function showReadouts(list: HTMLElement, readouts: Record<string, string>): void {
  Object.entries(readouts).forEach(([label, value], i) => {
    const row = list.children[i] ?? list.appendChild(element("div", {}, element("dt"), element("dd")));
    setText(row.children[0], label);
    setText(row.children[1], value);
  });
}
