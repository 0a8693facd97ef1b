import type { Backend } from "gamestruct";
import type { ChosenFile } from "../input/dropped-files";

export interface LegendEntry {
  label: string;
  colour: string;
  mark: "dot" | "square" | "line" | "outline";
}

export interface Scene {
  name: string;
  summary: string;
  /** What to do, in a line. It stands under the scene while there is no other message. */
  prompt: string;
  legend: LegendEntry[];
  /** The files that use the library, to show with all that they import. */
  sources: string[];
  /** For a scene in which there is no backend to choose: what it runs on, and why. */
  fixedBackend?: { shown?: Backend; reason: string };
  /** The paths of the dropped files that its `openFiles` takes. */
  takesFiles?: RegExp;
  start(host: SceneHost): RunningScene;
}

export interface SceneHost {
  /** Empty, and already laid out. */
  view: HTMLElement;
  backend: Backend;
  /** Shows a message in place of the prompt; "" takes it away. */
  notify(message: string): void;
  /** Says why something was not done. It gives way to the message after a few seconds, or when that changes. */
  refuse(reason: string): void;
}

export interface RunningScene {
  controls: HTMLElement[];
  /** Figures to show, by label. */
  readouts(): Record<string, string>;
  update?(seconds: number): void;
  draw?(): void;
  setBackend?(backend: Backend): void;
  openFiles?(files: ChosenFile[]): void;
  /** The visitor has gone to another scene, and may come back. */
  leave?(): void;
}
