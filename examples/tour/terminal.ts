import type { Backend } from "gamestruct";
import { duration } from "../../bench/support/format";

function style(code: number): (text: string) => string {
  return (text) => (process.stdout.isTTY && process.stdout.hasColors() ? `\x1b[${code}m${text}\x1b[0m` : text);
}

export const bold = style(1);
export const faint = style(2);
export const bad = style(31);
export const good = style(32);
export const bright = style(36);

export function heading(title: string, subtitle: string): void {
  console.log(`\n${bold(title)}\n${faint(subtitle)}\n`);
}

export interface Timed<Answer> {
  name: string;
  answer: Answer;
  ms: number;
}

/** Times the last of `runs`, since the first ones mostly show the compiler at work. */
export function timed<Answer>(name: string, work: () => Answer, runs = 1): Timed<Answer> {
  for (let run = 1; run < runs; run++) work();
  const began = performance.now();
  const answer = work();
  return { name, answer, ms: performance.now() - began };
}

/** `prepare` sets a structure up on a backend, and returns the work to time. */
export function onBothBackends<Answer>(prepare: (backend: Backend) => () => Answer, runs: number): Timed<Answer>[] {
  return [timed("wasm", prepare("wasm"), runs), timed("TypeScript", prepare("ts"), runs)];
}

/** Prints a line for each run, and whether all gave exactly the same answer. */
export function compare<Answer>(runs: Timed<Answer>[], describe: (answer: Answer) => string): boolean {
  for (const { name, answer, ms } of runs) {
    console.log(`  ${name.padEnd(12)}${duration(ms).padStart(9)}   ${describe(answer)}`);
  }
  const agree = new Set(runs.map(({ answer }) => JSON.stringify(answer))).size === 1;
  console.log(`  ${agree ? good("✓ They agree.") : bad("✗ They differ.")}`);
  return agree;
}
