import "./scene.css";
import { type Backend, isWasmSupported } from "gamestruct";
import { palette } from "../drawing/palette";
import { button } from "../page/controls";
import { box, element } from "../page/dom";
import { BACKEND_NAMES } from "../page/format";
import type { RunningScene, Scene, SceneHost } from "../page/scene";
import { Chart } from "./chart";
import type { Measurement, Reply, Request } from "./worker";
import { WORKLOADS } from "./workloads";

const CANCELLED = "The run was cancelled. What it had measured is kept.";
const LEFT = "The run was cancelled when you left, since another scene would have spoilt its times.";

export const benchmarkScene: Scene = {
  name: "Benchmark",
  summary:
    "The three kernels on both backends, timed here in your browser. Each gets a fresh Web Worker and the same input, and their answers are compared. A bar is the median time of a run, so shorter is faster.",
  prompt: "A run takes about ten seconds.",
  legend: [
    { label: BACKEND_NAMES.wasm, colour: palette.teal, mark: "square" },
    { label: BACKEND_NAMES.ts, colour: palette.blue, mark: "square" },
  ],
  sources: ["benchmark/workloads.ts"],
  fixedBackend: { reason: "The benchmark runs both, one after the other." },
  start,
};

function start({ view, notify }: SceneHost): RunningScene {
  const backends: Backend[] = isWasmSupported() ? ["wasm", "ts"] : ["ts"];
  const charts = Object.entries(WORKLOADS).map(([workload, { title, task }]) => ({
    workload: workload as Request["workload"],
    chart: new Chart(title, task),
  }));
  const progress = element("progress", { max: charts.length * backends.length, value: 0, ariaLabel: "Progress" });
  // Two buttons, so that the second half of a double click cannot undo the first.
  const runButton = button("Run the benchmark", () => run ?? runAll(), "primary");
  const cancelButton = button("Cancel", () => run?.abort(CANCELLED));
  let run: AbortController | undefined;
  let status = "Ready";

  /** Unlike `disabled`, this leaves a button its focus. */
  function setRun(controller: AbortController | undefined): void {
    run = controller;
    runButton.ariaDisabled = String(run !== undefined);
    cancelButton.ariaDisabled = String(run === undefined);
  }

  function measure(request: Request, signal: AbortSignal): Promise<Measurement> {
    const doneBefore = progress.value;
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    return new Promise<Measurement>((resolve, reject) => {
      signal.onabort = () => reject(signal.reason);
      worker.onerror = (event) => reject(new Error(event.message ?? "Its worker could not start."));
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if (typeof data === "number") progress.value = doneBefore + data;
        else resolve(data);
      };
      worker.postMessage(request);
    }).finally(() => worker.terminate());
  }

  async function runAll(): Promise<void> {
    const controller = new AbortController();
    const { signal } = controller;
    setRun(controller);
    progress.value = 0;
    notify("");
    try {
      for (const { workload, chart } of charts) {
        const measurements: Measurement[] = [];
        for (const backend of backends) {
          status = `${WORKLOADS[workload].title} on ${BACKEND_NAMES[backend]}…`;
          measurements.push(await measure({ workload, backend }, signal));
        }
        // The last run's bars stay until there are new ones for all of them.
        chart.show(measurements);
      }
      status = "Done";
    } catch (error) {
      status = signal.aborted ? "Cancelled" : "Failed";
      notify(signal.aborted ? signal.reason : `The benchmark stopped. ${(error as Error).message}`);
    }
    setRun(undefined);
  }

  setRun(undefined);
  view.append(box("run", runButton, cancelButton, progress), ...charts.map(({ chart }) => chart.element));
  return {
    controls: [],
    readouts: () => ({
      "Running on": backends.map((backend) => BACKEND_NAMES[backend]).join(" and "),
      Status: status,
    }),
    leave: () => run?.abort(LEFT),
  };
}
