import { parseArgs } from "node:util";
import { SUITES } from "../suites";
import type { Clock, Mode } from "./types";

export const USAGE = `Usage: npm run bench -- [SUITE…] [OPTION…]

Suites: ${Object.keys(SUITES).join(", ")}. Default: all.

  --quick        fewer scenes and samples, for a rough idea
  --toy          tiny inputs and no times: only checks that everything runs and our answers are right
  --scene TEXT   only scenes whose name contains TEXT; may be repeated
  --only A,B     only contenders whose name contains A or B; the others are shown from their last run
  --steady       on a shared machine: wait for the core to run at full speed before timing anything
  --rounds N     on a shared machine: run each scene's contenders in turn N times, and keep the middle one of each
  --cpu          on a busy machine: count processor time, for rough ratios. These results are kept apart
  --profile      write a CPU profile of each contender to build/profiles; the times are not kept
  --write        then put the latest figures of all suites into docs/benchmarks.md, its chart and the README
  --no-run       measure nothing: show, or write, the figures of earlier runs

GAMESTRUCT_DATA names a folder of real data to add. See docs/benchmarks.md.`;

export interface Options {
  suites: string[];
  mode: Mode;
  clock: Clock;
  wantsScene(name: string): boolean;
  wantsContender(name: string): boolean;
  steady: boolean;
  rounds: number;
  profile: boolean;
  write: boolean;
  run: boolean;
  help: boolean;
}

export function parseOptions(args: string[]): Options {
  const flag = { type: "boolean", default: false } as const;
  const texts = { type: "string", multiple: true } as const;
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      quick: flag,
      toy: flag,
      steady: flag,
      rounds: { type: "string", default: "1" },
      cpu: flag,
      profile: flag,
      write: flag,
      "no-run": flag,
      help: flag,
      scene: texts,
      only: texts,
    },
  });
  const unknown = positionals.find((name) => !Object.hasOwn(SUITES, name));
  if (unknown !== undefined) throw new Error(`There is no suite called "${unknown}".`);
  if (values.quick && values.toy) throw new Error("Choose one of --quick and --toy.");
  if (values.write && (values.toy || values.profile)) {
    throw new Error("The times of a --toy or --profile run are not fit for --write.");
  }
  if (!/^[1-9]\d*$/.test(values.rounds)) throw new Error(`--rounds takes a count, not "${values.rounds}".`);
  return {
    suites: positionals.length > 0 ? positionals : Object.keys(SUITES),
    mode: values.toy ? "toy" : values.quick ? "quick" : "full",
    clock: values.cpu ? "cpu" : "wall",
    wantsScene: containsAny(values.scene),
    wantsContender: containsAny(values.only?.flatMap((list) => list.split(","))),
    steady: values.steady,
    rounds: Number(values.rounds),
    profile: values.profile,
    write: values.write,
    run: !values["no-run"],
    help: values.help,
  };
}

function containsAny(parts = [""]): (name: string) => boolean {
  return (name) => parts.some((part) => name.toLowerCase().includes(part.trim().toLowerCase()));
}
