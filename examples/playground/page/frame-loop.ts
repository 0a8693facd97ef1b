import type { RunningScene } from "./scene";

const REPORT_INTERVAL = 250;
/** After a stall the world slows down; it does not leap. */
const LONGEST_STEP = 0.05;

/** Means, in milliseconds. */
export interface FrameTimes {
  update: number;
  draw: number;
  interval: number;
}

/** Runs a scene, reporting its times after the first frame and then a few times a second. Returns how to stop it. */
export function runFrames(scene: RunningScene, report: (times: FrameTimes) => void): () => void {
  let totals = { update: 0, draw: 0, interval: 0, frames: 0 };
  let lastFrame = performance.now();
  let nextReport = 0;
  let request = requestAnimationFrame(frame);

  function frame(): void {
    const began = performance.now();
    scene.update?.(Math.min((began - lastFrame) / 1000, LONGEST_STEP));
    const updated = performance.now();
    scene.draw?.();
    totals.update += updated - began;
    totals.draw += performance.now() - updated;
    totals.interval += began - lastFrame;
    totals.frames++;
    lastFrame = began;
    if (began >= nextReport) {
      const { update, draw, interval, frames } = totals;
      report({ update: update / frames, draw: draw / frames, interval: interval / frames });
      totals = { update: 0, draw: 0, interval: 0, frames: 0 };
      nextReport = began + REPORT_INTERVAL;
    }
    request = requestAnimationFrame(frame);
  }

  return () => cancelAnimationFrame(request);
}
