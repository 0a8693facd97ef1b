// On a shared machine, a core runs at about half speed for seconds on end, whenever its other hardware thread is busy.
// That would decide the ratios, so with --steady every contender waits for full speed before it is timed.

/** A probe this much slower than the best means that the core is shared. */
const SLOWED = 1.35;
const CHECK_EVERY_MS = 4;
/** For one contender. After that it is timed whatever the state of the core. */
const MAX_WAIT_MS = 2000;

const numbers = Int32Array.from({ length: 256 }, (_, i) => i * 7919);

/** Keeps every arithmetic unit busy for some microseconds, and hardly touches the cache. */
function churn(): void {
  let [a, b, c, d] = [0, 0, 0, 0];
  for (let round = 0; round < 100; round++) {
    for (let i = 0; i < 256; i += 4) {
      a = (a + numbers[i]) ^ round;
      b = (b + numbers[i + 1]) ^ round;
      c = (c + numbers[i + 2]) ^ round;
      d = (d + numbers[i + 3]) ^ round;
    }
  }
  numbers[0] = a ^ b ^ c ^ d;
}

function probeMs(): number {
  const began = performance.now();
  for (let i = 0; i < 8; i++) churn();
  return performance.now() - began;
}

/** The probe's time at full speed: its best over a few seconds. */
export function fullSpeedProbeMs(): number {
  let best = Infinity;
  for (const began = performance.now(); performance.now() - began < 3000; ) best = Math.min(best, probeMs());
  return best;
}

export class Gate {
  waitedMs = 0;
  readonly #limitMs: number;
  #checkedAt = 0;

  constructor(fullSpeedMs: number) {
    this.#limitMs = SLOWED * fullSpeedMs;
  }

  waitForFullSpeed(): void {
    const began = performance.now();
    if (began - this.#checkedAt < CHECK_EVERY_MS) return;
    const giveUpAt = began + MAX_WAIT_MS - this.waitedMs;
    for (let quick = 0; quick < 3 && performance.now() < giveUpAt; ) quick = probeMs() < this.#limitMs ? quick + 1 : 0;
    this.#checkedAt = performance.now();
    this.waitedMs += this.#checkedAt - began;
  }
}
