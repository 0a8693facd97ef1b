import type { Backend } from "gamestruct";

export interface LegendEntry {
  label: string;
  colour: string;
  mark: "dot" | "square" | "line" | "outline";
}

export interface Scene {
  name: string;
  summary: string;
  legend: LegendEntry[];
  /** The files that use the library, by name, to show under the scene. */
  sources: Record<string, string>;
  /** For a scene in which there is no backend to choose: what it runs on, and why. */
  fixedBackend?: { shown?: Backend; reason: string };
  start(host: SceneHost): RunningScene;
}

export interface SceneHost {
  /** Empty, and already laid out. */
  view: HTMLElement;
  backend: Backend;
  /** Shows a message beside the controls; "" takes it away. */
  notify(message: string): void;
}

export interface RunningScene {
  controls: HTMLElement[];
  /** Figures to show, by label. */
  readouts(): Record<string, string>;
  update?(seconds: number): void;
  draw?(): void;
  setBackend?(backend: Backend): void;
  stop?(): void;
}
