import { type Backend, isWasmSupported } from "gamestruct";
import type { ChosenFile } from "../input/dropped-files";
import { choice } from "./controls";
import { box, element, setText } from "./dom";
import { BACKEND_NAMES, formatTime } from "./format";
import { runFrames } from "./frame-loop";
import { Notice } from "./notice";
import { markOverflow } from "./overflow";
import type { LegendEntry, RunningScene, Scene } from "./scene";
import { sourceView } from "./source-view";

const NO_WASM = "WebAssembly cannot start on this page, so everything runs on TypeScript, with the same results.";

/** Carries over from scene to scene. */
let chosenBackend: Backend = isWasmSupported() ? "wasm" : "ts";

/** A scene and the page round it. It starts when it is first shown, and from then on is kept as it was left. */
export class ScenePage {
  readonly scene: Scene;
  /** For the address and the style sheets. */
  readonly id: string;
  readonly #readouts = element("dl", { className: "readouts" });
  readonly #notice: Notice;
  readonly #view = box("view");
  readonly #controls = box("controls");
  readonly #parts: HTMLElement[];
  #running: RunningScene | undefined;
  #backend = chosenBackend;

  constructor(scene: Scene) {
    this.scene = scene;
    this.id = scene.name.toLowerCase().replace(" ", "-");
    this.#notice = new Notice(scene.prompt);
    const intro = box("intro", element("h2", {}, scene.name), element("p", {}, scene.summary));
    const legend = element("ul", { className: "legend", ariaLabel: "Legend" }, ...scene.legend.map(legendItem));
    this.#parts = [
      box("board", this.#readouts, this.#view, this.#notice.element),
      box("panel", element("aside", {}, this.#controls), intro, legend, sourceView(scene.sources)),
    ];
    // A key also shows the focus on a canvas that was clicked.
    for (const type of ["focusin", "focusout", "keyup"]) this.#view.addEventListener(type, () => this.#offerKeyHelp());
  }

  /** Fills `main` and runs the scene. Returns how to leave it. */
  show(main: HTMLElement): () => void {
    main.className = this.id;
    main.replaceChildren(...this.#parts);
    this.#running ??= this.#start();
    const running = this.#running;
    this.#offerKeyHelp();
    if (!this.scene.fixedBackend && this.#backend !== chosenBackend) {
      this.#controls.querySelector<HTMLElement>(`[value="${chosenBackend}"]`)?.click();
    }
    const stopFrames = runFrames(running, ({ update, draw, interval }) => {
      const times = { "Per frame": formatTime(update + draw), FPS: (1000 / Math.max(interval, 1)).toFixed(0) };
      showReadouts(this.#readouts, { ...running.readouts(), ...(running.draw && times) });
      markOverflow(main);
    });
    return () => {
      stopFrames();
      running.leave?.();
    };
  }

  takes(files: ChosenFile[]): boolean {
    return files.every(({ path }) => this.scene.takesFiles?.test(path));
  }

  openFiles(files: ChosenFile[]): void {
    this.#running?.openFiles?.(files);
  }

  #offerKeyHelp(): void {
    this.#notice.offerHelp(this.#view.querySelector("canvas:focus-visible")?.ariaDescription ?? "");
  }

  #start(): RunningScene {
    this.#backend = chosenBackend;
    const running = this.scene.start({
      view: this.#view,
      backend: chosenBackend,
      notify: (message) => this.#notice.notify(message),
      refuse: (reason) => this.#notice.refuse(reason),
    });
    const backends = backendSwitch(this.scene, (backend) => {
      this.#backend = chosenBackend = backend;
      running.setBackend?.(backend);
    });
    this.#controls.append(backends, ...running.controls);
    return running;
  }
}

function backendSwitch({ fixedBackend }: Scene, onChange: (backend: Backend) => void): HTMLElement {
  const control = choice("Backend", BACKEND_NAMES, fixedBackend ? fixedBackend.shown : chosenBackend, onChange);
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
